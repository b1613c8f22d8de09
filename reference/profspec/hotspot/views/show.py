"""What the JIT knew, for a person. Counts are whole cells here, not JVMCI's 32 bits."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import asdict

from profspec.errors import UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.replay.lines import ParsedFile, kind_of, trimmed
from profspec.hotspot.codec.replay.orig import is_jvmci_build
from profspec.hotspot.codec.replay.orig_writer import blank_orig
from profspec.hotspot.codec.replay.syntax import ProfileLine
from profspec.hotspot.model import java_text
from profspec.hotspot.releases import RELEASES, Releases
from profspec.hotspot.tools import hints, notes, objects
from profspec.hotspot.tools.detect_layout import Guess
from profspec.hotspot.tools.replay_files import open_replay, told_by, variant_hint
from profspec.hotspot.variants import Jvm, jvm_of, preset
from profspec.hotspot.views.selection import matching
from profspec.values.scalars import Name
from profspec.values.wording import brief
from profspec.views.tables import percent, table

_TableRow = tuple[object, object, str]
_FLAG_WORDS = {"null_seen": "null seen", "exception_seen": "exception seen"}


def show_object(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    return show_object_document(objects.decode(data, variant, options), options)


def show_object_document(document: doc.MethodData, options: Options) -> Iterator[str]:
    jvm = jvm_of(document.variant, document.layout)
    return _show_body(f"MethodData of {document.variant}", document, jvm, is_jvmci=False)


def show_replay(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    """Every method that can be read, and only then the file's first fault."""
    with hints.adding(partial(variant_hint, data, variant, options)):
        file, guess = open_replay(data, told_by(variant, options))
        valid = (line for line in file.checked if not first_fault(line.findings))
        methods = [file.method(line, with_answers=False) for line in valid]
        if methods:
            guess.require_width()
        if "method" in options and not matching(methods, str(options["method"])):
            file.require_valid()
        yield from _show_methods(methods, file.parsed, guess, options)
        file.require_valid()


def show_replay_document(document: doc.Replay, options: Options) -> Iterator[str]:
    releases = tuple(RELEASES[name] for name in document.candidates)
    jvm = Jvm(releases, preset(document.variant or releases[0].variant).adjusted(document.layout))
    unknown = frozenset(key for key, value in asdict(document.layout).items() if value is None)
    guess = Guess(jvm, document.other_widths, unknown)
    return _show_methods(document.methods, _outline(document, jvm), guess, options)


def _outline(document: doc.Replay, jvm: Jvm) -> ParsedFile:
    """As much of the document's file as the lines above the methods speak of."""
    file = ParsedFile(list(document.source))
    for line in map(trimmed, document.source):
        if kind_of(line) == b"compile":
            file.compiled = line.removeprefix(b"compile").strip()
    blank = blank_orig(jvm.releases[0], jvm.layout, None)
    for opaque, method in {each.opaque: each for each in document.methods}.items():
        orig = blank if opaque is None else bytes.fromhex(opaque)
        file.profiles.append(
            ProfileLine(
                number=0,
                holder=method.holder,
                name=method.name,
                descriptor=method.descriptor,
                state=method.state,
                mileage=0,
                orig=orig,
                cells=[],
                classes={},
                methods=None,
                is_from_jhsdb=document.is_from_jhsdb,
            )
        )
    return file


def _show_methods(
    methods: list[doc.Method], parsed: ParsedFile, guess: Guess, options: Options
) -> Iterator[str]:
    if (wanted := options.get("method")) is not None:
        total, methods = len(methods), matching(methods, str(wanted))
        if not methods:
            raise UsageError(f"none of the file's {total} profiles is of a method {brief(wanted)}")
    yield from notes.about_guess(parsed, guess)
    if parsed.compiled and wanted is None:
        # The method is followed by a bci, a compiler level and perhaps what was inlined.
        yield f"compiling {Name(parsed.compiled.partition(b' inline ')[0].rsplit(b' ', 2)[0])}"
    yield "" if parsed.profiles else "The file holds no profiles."
    for method in methods:
        name = java_text.signature(method.holder, method.name, method.descriptor)
        title = f"{name}: {method.state}, count {method.count:,}"
        is_jvmci = is_jvmci_build(len(parsed.profiles[0].orig), guess.jvm.layout)
        yield from _show_body(title, method, guess.jvm, is_jvmci)


def _show_body(title: str, body: doc.Body, jvm: Jvm, is_jvmci: bool) -> Iterator[str]:
    rows: list[_TableRow] = []
    for site in body.records:
        count, what, details = _site(site, jvm)
        rows.append((site.bci, count, "; ".join([what, *_marks(site)])))
        rows += (("", "", f"  {detail}") for detail in (*details, *_call_types(site)))
    for slot in body.traps:
        what = "no record of its own"
        if isinstance(slot, doc.SpeculativeSlot):
            what = f"failed type speculation in {_method(slot.method)}"
        rows.append((slot.bci, "", "; ".join([what, *_marks(slot)])))
    for handler in body.handlers:
        entered = "entered" if "exception_handler_entered" in handler.flags else "never entered"
        rows.append((handler.bci, "", f"exception handler, {entered}"))
    rows += (("", "", f"parameter {each.slot}: {_type(each)}") for each in body.parameters)
    rows += (("", "", line) for line in _history(body, jvm.releases, is_jvmci))
    # `table` puts thousands separators in numbers, which would look wrong in a bci.
    yield from table(title, ("bci", "count", "profile"), [(str(bci), *rest) for bci, *rest in rows])
    if not rows:
        yield from (title, "  nothing profiled", "")


def _site(site: doc.Site, jvm: Jvm) -> tuple[object, str, Sequence[str]]:
    """How often it ran, what it is, and lines of detail."""
    match site:
        case doc.Branch():
            total = site.taken + site.not_taken
            what = f"taken {percent(site.taken, total)}" if total else "never reached"
            return total, f"branch, {what}", ()
        case doc.Jump():
            return int(site.taken), "jump", ()
        case doc.MultiBranch():
            arms = {f"case #{i}": arm.count for i, arm in enumerate(site.cases)}
            arms["default"] = site.default.count
            total = sum(arms.values())
            shares = [_share(count, total, name) for name, count in arms.items() if count]
            return total, f"switch of {len(site.cases)} cases", shares
        case doc.ReceiverType() | doc.VirtualCall():
            return _receivers(site, jvm)
        case doc.Ret():
            used = (row for row in site.returns if row.bci is not None)
            shares = [_share(row.count, site.count, f"to {row.bci}") for row in used]
            return int(site.count), "ret", shares
        case doc.Counter():
            return int(site.count), "call", ()
    return "", "type check", ()


def _receivers(
    site: doc.ReceiverType | doc.VirtualCall, jvm: Jvm
) -> tuple[object, str, Sequence[str]]:
    rows = sorted((row for row in site.receivers if row.address), key=lambda row: -row.count)
    missed, remarks, width = max(int(site.count), 0), [], jvm.layout.type_profile_width
    # Up to JDK 21, a class that misses a type check's rows is usually counted nowhere.
    may_miss_unseen = False
    if isinstance(site, doc.ReceiverType):
        missed += site.nonprofiled_count or 0
        may_miss_unseen = any(release.counts_failed_checks for release in jvm.releases)
        if site.count < 0 and may_miss_unseen:
            remarks.append(f"failed {-site.count:,} times")
    total = sum(row.count for row in rows) + missed
    if len(rows) > 2 or (missed and rows and len(rows) == width):
        remarks.insert(0, "megamorphic")
    elif rows and len(rows) == width and may_miss_unseen:
        remarks.insert(0, f"{len(rows)} or more classes")
    elif rows:
        remarks.insert(0, "monomorphic" if len(rows) == 1 else "bimorphic")
    details = [_share(row.count, total, _class(row)) for row in rows]
    if missed and rows:
        details.append(_share(missed, total, "not recorded"))
    methods = getattr(site, "methods", ())
    details += (f"calls {_method(row)}: {row.count:,}" for row in methods if row.address)
    what = "type check" if isinstance(site, doc.ReceiverType) else "virtual call"
    return total, ", ".join([what, *remarks]), details


def _share(count: int, total: int, name: str) -> str:
    return f"{percent(count, total):>6} {name}"


def _class(pointer: doc.Pointer) -> str:
    if pointer.name is None:
        return f"unnamed {pointer.address or 0:#x}"
    return java_text.class_name(pointer.name)


def _method(pointer: doc.Pointer) -> str:
    return java_text.method_name(pointer.name) if pointer.name else _class(pointer)


def _type(entry: doc.TypeEntry) -> str:
    if not (entry.unknown or entry.address):
        return "only null" if entry.null_seen else "nothing seen"
    what = "several classes" if entry.unknown else _class(entry)
    return f"{what}, null seen" if entry.null_seen else what


def _call_types(site: doc.Site) -> Iterator[str]:
    if isinstance(site, doc.CallType | doc.VirtualCallType):
        yield from (f"argument {each.slot}: {_type(each)}" for each in site.arguments)
        if site.returned is not None:
            yield f"returns: {_type(site.returned)}"


def _marks(record: doc.Site | doc.Mark) -> Iterator[str]:
    for flag in record.flags:
        yield f"flag bit {flag}" if isinstance(flag, int) else _FLAG_WORDS.get(flag, flag)
    if trap := record.trap:
        reason = "several reasons" if trap.reason == "many" else trap.reason
        yield f"trap: {reason}, recompiled" if trap.recompiled else f"trap: {reason}"


def _history(body: doc.Body, releases: Releases, is_jvmci: bool) -> Iterator[str]:
    if body.counters and body.counters.decompiles:
        yield f"decompilations: {body.counters.decompiles:,}"
    for key, count in body.trap_history.items():
        reason = _numbered_reason(int(key), releases, is_jvmci) if key.isdigit() else key
        # The history has one byte for each reason, and stops counting when that is full.
        yield f"traps for {reason}: {'255 or more' if count == 255 else count}"


def _numbered_reason(number: int, releases: Releases, is_jvmci: bool) -> str:
    """The number, and what each JDK in question would mean by it."""
    meanings: dict[str, list[str]] = {}
    for release in releases:
        for name in filter(None, release.history(is_jvmci)[number : number + 1]):
            meanings.setdefault(name, []).append(release.title)
    known = "; ".join(f"{name} in JDK {', '.join(titles)}" for name, titles in meanings.items())
    return f"reason {number} ({known})" if known else f"reason {number}"
