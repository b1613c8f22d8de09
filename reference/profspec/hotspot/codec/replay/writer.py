"""From a document to a replay file."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import Addresses, pointers_in
from profspec.hotspot.codec.records.cell_writer import cannot_store
from profspec.hotspot.codec.records.convert import convert, converted_jvm
from profspec.hotspot.codec.records.engine import PLAIN, Engine
from profspec.hotspot.codec.records.positions import with_answers
from profspec.hotspot.codec.records.writer import RecordWriter, Written
from profspec.hotspot.codec.replay.check import can_write, wrong_form
from profspec.hotspot.codec.replay.escapes import escape, is_plain_word
from profspec.hotspot.codec.replay.guesses import Guesser
from profspec.hotspot.codec.replay.orig import fields_in, may_hold_counters
from profspec.hotspot.codec.replay.orig_writer import blank_orig, without_counters, write_orig
from profspec.hotspot.codec.replay.source import Source
from profspec.hotspot.codec.replay.syntax import (
    STATES,
    LineError,
    ProfileLine,
    parse_line,
    with_numbers,
)
from profspec.hotspot.codec.replay.upgrade import from_version_1
from profspec.hotspot.model.names import HIDDEN_MARKS, MethodName, is_descriptor, split_method
from profspec.hotspot.releases import LATEST_VERSION, RELEASES, Release, release_of
from profspec.hotspot.variants import Jvm, RecordLayout, preset
from profspec.rules import RuleId
from profspec.values.scalars import Name
from profspec.values.wording import brief

_MOST_FREE_SLOTS = 2**20
"""A few digits in a document can ask for any number of free slots. This many are written, and
`_FREE_SLOTS_EACH` more for each method."""
_FREE_SLOTS_EACH = 100
_DECIMALS = [b"%d" % value for value in range(256)]


def encode(
    document: doc.Replay,
    variant: str | None = None,
    guesser: Guesser | None = None,
    engine: Engine = PLAIN,
) -> bytes:
    """The file that a document describes. Raises InvalidInputError rather than lose data.

    If `source` was read with guesses, it has to be read with them again. A new line needs none.
    """
    is_converted = variant not in (None, document.variant)
    document, jvm = _for_target(document, variant)
    if (document.version or 0) > LATEST_VERSION:
        message = f"found {document.version}, but no known JDK writes more than {LATEST_VERSION}"
        raise refuse("$.version", message, "HS-REPLAY-VERSION")
    source = Source(document.source, jvm, guesser, engine)
    lines = [source.line_for(method, document.is_from_jhsdb) for method in document.methods]
    changed = {index: document.methods[index] for index, line in enumerate(lines) if line is None}
    most = _MOST_FREE_SLOTS + _FREE_SLOTS_EACH * len(changed)
    if (free_slots := sum(method.free_slots for method in changed.values())) > most:
        raise cannot_store("$.methods", f"found {free_slots:,} free slots; the limit is {most:,}")
    pointers = chain.from_iterable(map(pointers_in, document.methods))
    addresses = Addresses(pointers, jvm.layout.len_cell, may_move=is_converted)
    writer = RecordWriter(jvm, addresses, engine)
    blank = _blank_opaque(document.methods, jvm)
    for index, method in changed.items():
        if method.opaque is None:
            method = replace(method, opaque=blank)
        lines[index] = _line(method, jvm, writer, document, f"$.methods[{index}]")
    return source.rewritten(document, [line or b"" for line in lines])


def _blank_opaque(methods: list[doc.Method], jvm: Jvm) -> str:
    """The `opaque` for a method that has none. Refuses any other of a different length."""
    given = next((each.opaque for each in methods if each.opaque is not None), None)
    blank = blank_orig(jvm.releases[0], jvm.layout, given).hex()
    for index, method in enumerate(methods):
        if method.opaque is not None and len(method.opaque) != len(blank):
            message = f"found {len(method.opaque) // 2} bytes, expected the {len(blank) // 2} of"
            rule: RuleId = "HS-WRITE-RANGE" if method.opaque == given else "HS-REPLAY-ONE-JVM"
            path = f"$.methods[{index}].opaque"
            raise refuse(path, f"{message} this JDK and of the other methods", rule)
    return blank


def with_version_of(release: Release, document: doc.Replay) -> doc.Replay:
    """The document with a `version` if the release writes one, and otherwise with none."""
    version = document.version or LATEST_VERSION
    return replace(document, version=version if release.has_version_line else None)


def _for_target(document: doc.Replay, variant: str | None) -> tuple[doc.Replay, Jvm]:
    """The JVM to write for, and the document as it would be of that JVM."""
    target = source = _own_jvm(document, variant)
    if document.document_version == 1:
        document = from_version_1(document, source)
    if variant is not None and variant != document.variant:
        document, target = _converted(document, source, variant)
    releases = target.releases
    if releases != source.releases:
        document = with_version_of(releases[0], document)
    forms = {(each.is_main_only, preset(each.variant).is_wide) for each in releases}
    if document.methods and len(forms) > 1:
        raise cannot_store("$.candidates", "these JDKs write lines of different forms")
    cells = {preset(each.variant).has_nonprofiled_cell for each in releases}
    if document.layout.nonprofiled_cells is None and len(cells) > 1 and _has_rows(document):
        raise cannot_store("$.variant", "these JDKs lay receivers out differently; choose one")
    return document, target


def _own_jvm(document: doc.Replay, variant: str | None) -> Jvm:
    """The JVM that the document says it is of. One that says nothing is of the variant given."""
    releases = tuple(RELEASES[name] for name in document.candidates)
    if document.variant is not None:
        releases = tuple(r for r in releases if r.variant == release_of(document.variant).variant)
    variant = document.variant or variant or (releases[0].variant if releases else None)
    if variant is None:
        raise refuse("$.variant", "found nothing, expected a variant such as jdk21; or --variant")
    return Jvm(releases or (release_of(variant),), preset(variant).adjusted(document.layout))


def _converted(document: doc.Replay, source: Jvm, variant: str) -> tuple[doc.Replay, Jvm]:
    target = converted_jvm(document.layout, variant)
    # A variant that only picks one of the document's own candidates changes no profile.
    only_picks = document.variant is None and target.releases[0] in source.releases
    if only_picks and (not document.candidates or target.layout == source.layout):
        return document, Jvm(target.releases, source.layout)
    methods = [
        convert(method, source.releases, target, f"$.methods[{index}]")
        for index, method in enumerate(document.methods)
    ]
    return replace(document, methods=methods, is_from_jhsdb=False), target


def _has_rows(document: doc.Replay) -> bool:
    return any(hasattr(each, "receivers") for body in document.methods for each in body.records)


def _line(
    method: doc.Method, jvm: Jvm, writer: RecordWriter, document: doc.Replay, path: str
) -> bytes:
    layout, release, is_from_jhsdb = jvm.layout, jvm.releases[0], document.is_from_jhsdb
    is_main_only = release.is_main_only or is_from_jhsdb
    if is_main_only:
        _require_main_only(method, path)
    else:
        for index, record in enumerate(method.records):
            if type(record) is doc.Bit:
                message = "in a replay line, tag 1 would end the main area; put it in `traps`"
                raise cannot_store(f"{path}.records[{index}]", message)
    areas = method.records, method.traps, method.free_slots, method.parameters, method.handlers
    is_empty = method.arg_info is None and not any(areas)
    written = writer.body(method, path, is_main_only or is_empty)
    if release.is_main_only and written.methods:
        raise cannot_store(path, "a JDK 8 line has no `methods` list, so it cannot name a method")
    opaque = bytes.fromhex(method.opaque or "")
    fields = fields_in(opaque, jvm, is_from_jhsdb)
    if not (fields.counters or may_hold_counters(opaque, jvm)):
        method = without_counters(method, path)
    orig = write_orig(method, written.len_main, fields, layout, path)
    count = _invocations(method, layout) if method.count is None else method.count
    cells = layout.unpack(written.data)
    wanted = _profile_line(method, count, written, jvm)
    start, end = _with_names(wanted, path)
    read = with_numbers(wanted, orig, cells)
    if is_from_jhsdb and not read.is_from_jhsdb:
        message = "the records do not fit the object whose header jhsdb copied to `opaque`"
        raise cannot_store(path, f"{message}; drop `is_from_jhsdb` and each `opaque`")
    if read.is_from_jhsdb and not is_from_jhsdb:
        message = "it holds sizes by which a reader would take the line for one of jhsdb; drop it"
        is_mixed = not cells and len(document.methods) > 1
        rule: RuleId = "HS-REPLAY-ONE-JVM" if is_mixed else "HS-WRITE-RANGE"
        raise refuse(f"{path}.opaque", message, rule)
    if not any(can_write(each, read) for each in jvm.releases):
        raise refuse(f"{path}.opaque", wrong_form(read, "this JDK").message, "HS-REPLAY-FORM")
    in_orig = b" ".join([_DECIMALS[byte] for byte in orig])
    in_data = " ".join([str(len(cells)), *map(hex, cells)]).encode()
    return b"%b orig %d %b data %b %b" % (start, len(orig), in_orig, in_data, end)


def _invocations(method: doc.Method, layout: RecordLayout) -> int:
    """A count for a method that has none. The C2 compiler ignores a profile whose count is 0."""
    answers = (each.profile for each in with_answers(method.records, layout))
    return next((each.execution_count for each in answers if each and each.execution_count), 1)


def _require_main_only(method: doc.Method, path: str) -> None:
    for key in ("traps", "parameters", "handlers", "arg_info"):
        if any(getattr(method, key) or ()):
            raise cannot_store(f"{path}.{key}", "a line of JDK 8 or jhsdb holds only the main area")


def _profile_line(method: doc.Method, count: int, written: Written, jvm: Jvm) -> ProfileLine:
    """What a reader has to find in the line, were it written with no `orig` and no cells."""
    size = jvm.layout.len_cell
    methods = {at // size: name for at, name in sorted(written.methods.items())}
    return ProfileLine(
        number=1,
        holder=method.holder,
        name=method.name,
        descriptor=method.descriptor,
        state=method.state,
        mileage=count,
        orig=b"",
        cells=[],
        classes={at // size: name for at, name in sorted(written.classes.items())},
        methods=None if jvm.releases[0].is_main_only else methods,
        is_from_jhsdb=False,
    )


def _with_names(line: ProfileLine, path: str) -> tuple[bytes, bytes]:
    """The line's text before `orig`, and after its cells (HS-WRITE-NAMES).

    Names are first written as the JVM writes them. If the line then reads back with other names,
    they are written again with each as one word.
    """
    own, state = MethodName(line.holder, line.name, line.descriptor), STATES.index(line.state)
    if not (all(own) and is_descriptor(line.descriptor)):
        message = "expected a holder, a name, and a descriptor such as (I)V"
        raise _bad_name(path, f"found {brief(str(Name(b' '.join(own))))}, {message}")
    for is_one_word in (False, True):
        start = b"ciMethodData %b %d %d" % (_method(own, is_one_word), state, line.mileage)
        words = [b"oops %d" % len(line.classes)]
        words += [b"%d %b" % (at, _class(name, is_one_word)) for at, name in line.classes.items()]
        if line.methods is not None:
            words += _method_list(line.methods, is_one_word, path)
        end = b" ".join(words)
        if _is_plain(line) or _read_back(start, end) == line:
            return start, end
    raise _bad_name(path, "a class's name is empty, or a name has too many words")


def _is_plain(line: ProfileLine) -> bool:
    """Whether the line is sure to read back, as nothing in it could be taken for anything else."""
    words: list[bytes] = [line.holder, line.name, line.descriptor, *line.classes.values()]
    for method in (line.methods or {}).values():
        words += method.split(b" ")
    return line.mileage.bit_length() < 32 and all(map(is_plain_word, words))


def _read_back(start: bytes, end: bytes) -> ProfileLine | None:
    try:
        return parse_line(b"%b orig 0 data 0 %b" % (start, end.rstrip()), 1)
    except LineError:
        return None


def _bad_name(path: str, message: str) -> InvalidInputError:
    return refuse(path, message, "HS-WRITE-NAMES")


def _method_list(methods: dict[int, Name], is_one_word: bool, path: str) -> Iterator[bytes]:
    yield b"methods %d" % len(methods)
    for index, name in methods.items():
        if (parts := split_method(name)) is None:
            message = "expected a holder, a name and a descriptor, as in 'a/B run ()V'"
            raise _bad_name(path, f"found the method {brief(str(name))}, {message}")
        yield b"%d %b" % (index, _method(parts, is_one_word))


def _method(parts: MethodName, is_one_word: bool) -> bytes:
    name, descriptor = escape(parts.name, is_one_word), escape(parts.descriptor, is_one_word)
    return b" ".join([_class(parts.holder, is_one_word), name, descriptor])


@lru_cache(maxsize=4096)
def _class(name: bytes, is_one_word: bool) -> bytes:
    words = name.split(b" ")
    is_hidden = words[0] in HIDDEN_MARKS and words.count(b";") == 1 and words[-1] == b";"
    if is_hidden and not is_one_word:
        return b" " + escape(name)
    return escape(name, is_one_word)
