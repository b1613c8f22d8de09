"""A user's document, made as whole as a dump for `show` and `diff`.

One that a tool wrote is whole already, and stays as it is, with whatever no file could hold. Any
other is built and read back, and the reader is told what the document knows and the bytes do not.
"""

from contextlib import suppress

from msgspec.structs import asdict, replace

from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo import writer
from profspec.hotspot.codec.records.addresses import Addresses, pointers_in
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.options import stated_layout, stated_names
from profspec.hotspot.releases import RELEASES, release_of
from profspec.hotspot.tools import objects, replay_files
from profspec.values.scalars import Address, Name


def of_object(document: doc.MethodData, variant: str | None, options: Options) -> doc.MethodData:
    if document.variant and document.counters and _is_whole(document) and "names" not in options:
        return document
    layout = stated_layout({**options, **_stated(document.layout)})
    return _with_names(replace(document, layout=layout), variant, stated_names(options))


def of_replay(document: doc.Replay, variant: str | None, options: Options) -> doc.Replay:
    families = {RELEASES[name].variant for name in document.candidates}
    is_narrowed = (variant and families != {release_of(variant).variant}) or (
        "jdk" in options and len(document.candidates) > 1
    )
    is_whole = document.document_version == 2 and all(
        each.count is not None and (each.counters or each.opaque is not None) and _is_whole(each)
        for each in document.methods
    )
    if families and is_whole and not is_narrowed:
        return document
    document = replace(document, layout=stated_layout({**options, **_stated(document.layout)}))
    data = replay_files.encode(document, variant)
    if is_narrowed or not families:
        whole = replay_files.decode(data, variant, {**options, **_stated(document.layout)}, True)
    else:
        whole = _read_like(document, data)
    return _with_jvm_of(document, whole) if document.jvm else whole


def sharing_names(
    left: doc.MethodData, right: doc.MethodData
) -> tuple[doc.MethodData, doc.MethodData]:
    """An object has only addresses, so it takes the names that a document gives the same ones."""

    def named(one: doc.MethodData, other: doc.MethodData) -> doc.MethodData:
        names = _names(other)
        is_helped = any(each.name is None and each.address in names for each in pointers_in(one))
        return _with_names(one, one.variant, names) if is_helped else one

    return named(left, right), named(right, left)


def sharing_jvm(left: doc.Replay, right: doc.Replay) -> tuple[doc.Replay, doc.Replay]:
    """If both are of one file, what only one of them knows of its JVM holds for the other."""

    def settled(one: doc.Replay, other: doc.Replay) -> doc.Replay:
        knows_less = {*other.candidates} < {*one.candidates} or (
            one.other_widths and not other.other_widths
        )
        if knows_less and one.source and one.source == other.source:
            with suppress(InvalidInputError, UsageError):
                return _read_like(other, replay_files.encode(one))
        return one

    return settled(left, right), settled(right, left)


def _with_jvm_of(document: doc.Replay, read: doc.Replay) -> doc.Replay:
    """Put back what was read from a JVM, and has no place in a file."""
    pairs = zip(read.methods, document.methods, strict=True)
    methods = [replace(method, code=original.code) for method, original in pairs]
    return replace(read, methods=methods, jvm=document.jvm, source=[])


def _is_whole(body: doc.Body) -> bool:
    """Nobody writes a record's position by hand."""
    has_addresses = all(each.address is not None or not each.name for each in pointers_in(body))
    return has_addresses and all(each.position is not None for each in body.records)


def _stated(layout: doc.Layout) -> Options:
    return {key: value for key, value in asdict(layout).items() if value is not None}


def _names(document: doc.MethodData) -> dict[int, Name]:
    """By the address that a writer gives each."""
    pointers = list(pointers_in(document))
    addresses = Addresses(pointers, len_cell=8, may_move=False)
    return {addresses.of(each): each.name for each in pointers if each.name is not None}


def _with_names(
    document: doc.MethodData, variant: str | None, further: dict[int, Name]
) -> doc.MethodData:
    data = writer.encode(document, variant, FAST)
    names = {Address(at).to_json(): name for at, name in (further | _names(document)).items()}
    return objects.decode(data, variant, {**_stated(document.layout), "names": names})


def _read_like(document: doc.Replay, data: bytes) -> doc.Replay:
    """Read a file as one of the JVM that a document names."""
    first, *others = (RELEASES[name] for name in document.candidates)
    variant, told = document.variant or first.variant, _stated(document.layout)
    if not others:
        return replay_files.decode(data, variant, {**told, "jdk": first.jdks[0]}, True)
    # A variant would pick its own release from those that share it.
    return replay_files.decode(data, None, told, True)
