"""From a document to a replay file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot import names
from profspec.hotspot.convert import convert, converted_geometry
from profspec.hotspot.history import places_in
from profspec.hotspot.history_writer import blank_orig, write_orig
from profspec.hotspot.lines import STATES, LineError, parse_line
from profspec.hotspot.nodes import Addresses, RecordWriter, Written, cannot_store
from profspec.hotspot.placing import pointers_in, with_answers
from profspec.hotspot.releases import LATEST_VERSION, RELEASES, Candidates, release_of
from profspec.hotspot.source import Source
from profspec.hotspot.upgrade import from_version_1
from profspec.hotspot.variants import Geometry, preset
from profspec.hotspot.writer import bare_cells
from profspec.values.scalars import Name
from profspec.values.wording import brief

_MOST_FREE_SLOTS = 2**20
"""In one document, beyond `_FREE_SLOTS_EACH` for each method. A few digits can ask for any."""
_FREE_SLOTS_EACH = 100


def encode(document: doc.Replay, variant: str | None = None) -> bytes:
    """The file that a document describes. Raises InvalidInputError rather than lose data."""
    document, candidates, geometry = _for_target(document, variant)
    source = Source(document.source, candidates, geometry)
    rows = [source.line_for(method) for method in document.methods]
    changed = {index: document.methods[index] for index, row in enumerate(rows) if row is None}
    most = _MOST_FREE_SLOTS + _FREE_SLOTS_EACH * len(changed)
    if (free_slots := sum(method.free_slots for method in changed.values())) > most:
        raise cannot_store("$.methods", f"found {free_slots:,} free slots; the limit is {most:,}")
    pointers = chain.from_iterable(map(pointers_in, document.methods))
    writer = RecordWriter(geometry, candidates, Addresses(pointers, geometry.len_cell, True))
    given = next((each.opaque for each in document.methods if each.opaque is not None), None)
    blank = blank_orig(candidates[0], geometry, given).hex()
    for index, method in changed.items():
        path = f"$.methods[{index}]"
        if method.opaque is None:
            method = replace(method, opaque=blank)
        elif len(method.opaque) != len(blank):
            message = f"found {len(method.opaque) // 2} bytes, expected the {len(blank) // 2} of"
            raise cannot_store(f"{path}.opaque", f"{message} this JDK and of the other methods")
        rows[index] = _line(method, writer, document.is_from_jhsdb, path)
    return source.rewritten(document, [row or b"" for row in rows])


def _for_target(
    document: doc.Replay, variant: str | None
) -> tuple[doc.Replay, Candidates, Geometry]:
    source = tuple(RELEASES[name] for name in document.candidates)
    if document.variant is not None:
        own = release_of(document.variant)
        source = tuple(each for each in source if each.variant == own.variant) or (own,)
    if not source and variant is None:
        raise refuse("$.variant", "found nothing, expected a variant such as jdk21; or --variant")
    target = source = source or (release_of(variant or ""),)
    geometry = preset(document.variant or variant or source[0].variant).adjusted(document.layout)
    if document.document_version == 1:
        document = from_version_1(document, source, geometry)
    if variant not in (None, document.variant):
        target = (release_of(variant or ""),)
        wanted = converted_geometry(document.layout, variant or "")
        is_undecided = document.variant is None and target[0] in source
        if not is_undecided or (document.candidates and wanted != geometry):
            methods = [
                convert(method, source, target[0], wanted, f"$.methods[{index}]")
                for index, method in enumerate(document.methods)
            ]
            document, geometry = replace(document, methods=methods, is_from_jhsdb=False), wanted
    if target != source or not document.candidates:
        version = document.version or LATEST_VERSION if target[0].has_version_line else None
        document = replace(document, version=version)
    if document.methods and len({(e.is_main_only, preset(e.variant).is_wide) for e in target}) > 1:
        raise cannot_store("$.candidates", "these JDKs write lines of different forms")
    cells = {preset(each.variant).has_nonprofiled_cell for each in target}
    if document.layout.nonprofiled_cells is None and len(cells) > 1 and _has_rows(document):
        raise cannot_store("$.variant", "these JDKs lay receivers out differently; choose one")
    return document, target, geometry


def _has_rows(document: doc.Replay) -> bool:
    return any(hasattr(each, "receivers") for body in document.methods for each in body.records)


def _line(method: doc.Method, writer: RecordWriter, is_from_jhsdb: bool, path: str) -> bytes:
    geometry, release = writer.geometry, writer.candidates[0]
    is_main_only = release.is_main_only or is_from_jhsdb
    if is_main_only:
        _require_main_only(method, path)
    else:
        for index, record in enumerate(method.records):
            if isinstance(record, doc.Bit):
                message = "in a replay line, tag 1 would end the main area; put it in `traps`"
                raise cannot_store(f"{path}.records[{index}]", message)
    areas = method.records, method.traps, method.free_slots, method.parameters, method.handlers
    is_empty = method.arg_info is None and not any(areas)
    written = writer.body(method, path, is_main_only or is_empty)
    if release.is_main_only and written.methods:
        raise cannot_store(path, "a JDK 8 line has no `methods` list, so it cannot name a method")
    places = places_in(
        bytes.fromhex(method.opaque or ""), writer.candidates, geometry, is_from_jhsdb
    )
    orig = write_orig(method, written.len_main, places, geometry, path)
    count = _invocations(method, geometry) if method.count is None else method.count
    data, size = bare_cells(written, geometry), geometry.len_cell
    cells = [
        int.from_bytes(data[i : i + size], geometry.byte_order) for i in range(0, len(data), size)
    ]
    middle = b"%d %d orig %d %b data %b" % (
        *(STATES.index(method.state), count, len(orig), " ".join(map(str, orig)).encode()),
        " ".join([str(len(cells)), *map(hex, cells)]).encode(),
    )
    row = _with_names(method, written, middle, not release.is_main_only, size, path)
    if is_from_jhsdb and not parse_line(row).is_from_jhsdb:
        message = "the records do not fit the object whose header jhsdb copied to `opaque`"
        raise cannot_store(path, f"{message}; drop `is_from_jhsdb` and each `opaque`")
    return row


def _invocations(method: doc.Method, geometry: Geometry) -> int:
    """C2 divides every count by this one, and ignores the profile if it is 0."""
    answers = (each.profile for each in with_answers(method.records, geometry))
    return next((each.execution_count for each in answers if each and each.execution_count), 1)


def _require_main_only(method: doc.Method, path: str) -> None:
    for key in ("traps", "parameters", "handlers", "arg_info"):
        if any(getattr(method, key) or ()):
            raise cannot_store(f"{path}.{key}", "a line of JDK 8 or jhsdb holds only the main area")


def _with_names(
    method: doc.Method, written: Written, middle: bytes, has_methods: bool, size: int, path: str
) -> bytes:
    """Names are as the JVM writes them, unless they would then be read wrong (HS-WRITE-NAMES)."""
    classes = {at // size: name for at, name in sorted(written.classes.items())}
    methods = {at // size: name for at, name in sorted(written.methods.items())}
    own = names.MethodName(method.holder, method.name, method.descriptor)
    if not (all(own) and names.is_descriptor(method.descriptor)):
        message = "expected a holder, a name, and a descriptor such as (I)V"
        raise cannot_store(path, f"found {brief(str(Name(b' '.join(own))))}, {message}")
    for is_careful in (False, True):
        words = [b"ciMethodData", _method(own, is_careful), middle, b"oops %d" % len(classes)]
        words += (b"%d %b" % (at, _class(name, is_careful)) for at, name in classes.items())
        if has_methods:
            words += _method_list(methods, is_careful, path)
        row = b" ".join(words)
        with suppress(LineError):
            line = parse_line(row.strip())
            found = (line.holder, line.name, line.descriptor), line.classes, line.methods or {}
            if found == (own, classes, methods):
                return row
    raise cannot_store(path, "a class's name is empty, or a name has too many words")


def _method_list(methods: dict[int, Name], is_careful: bool, path: str) -> Iterator[bytes]:
    yield b"methods %d" % len(methods)
    for index, name in methods.items():
        if (parts := names.split_method(name)) is None:
            message = "expected a holder, a name and a descriptor, as in 'a/B run ()V'"
            raise cannot_store(path, f"found the method {brief(str(name))}, {message}")
        yield b"%d %b" % (index, _method(parts, is_careful))


def _method(parts: names.MethodName, is_careful: bool) -> bytes:
    rest = (names.escape(part, is_careful) for part in parts[1:])
    return b" ".join([_class(parts.holder, is_careful), *rest])


def _class(name: bytes, is_careful: bool) -> bytes:
    words = name.split(b" ")
    if words[0] in names.HIDDEN_MARKS and words.count(b";") == 1 and words[-1] == b";":
        return b" " + names.escape(name)
    return names.escape(name, is_careful)
