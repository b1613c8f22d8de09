"""What the JIT knew, for a person. Counts are whole cells here, not JVMCI's 32 bits."""

from collections.abc import Iterator, Sequence

from profspec.errors import UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot import text
from profspec.hotspot.check import is_fault
from profspec.hotspot.history import is_jvmci_build
from profspec.hotspot.identify import describe
from profspec.hotspot.releases import Candidates, release_of
from profspec.hotspot.replay_reader import open_replay
from profspec.values.scalars import Name
from profspec.values.wording import brief
from profspec.views.tables import percent, table

Row = tuple[object, object, str]
_FLAG_WORDS = {"null_seen": "null seen", "exception_seen": "exception seen"}


def show_object(document: doc.MethodData) -> Iterator[str]:
    candidates = (release_of(document.variant or ""),)
    title = f"MethodData of {document.variant}"
    width = document.layout.type_profile_width or 0
    return _show_body(title, document, candidates, width, is_jvmci=False)


def show_replay(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    """Every method that can be read, and only then the file's first fault."""
    file = open_replay(data, variant, options)
    valid = (line for line in file.text.lines if not any(map(is_fault, file.fit.findings(line))))
    methods = [file.method(line) for line in valid]
    if methods:
        file.fit.require_width()
    if (wanted := options.get("method")) is not None:
        total, methods = len(methods), _matching(methods, str(wanted))
        if not methods:
            file.require_valid()
            raise UsageError(f"none of the file's {total} profiles is of a method {brief(wanted)}")
    yield from describe(file, data)
    if file.text.compiled and wanted is None:
        yield f"compiling {Name(file.text.compiled.partition(b' inline ')[0].rsplit(b' ', 2)[0])}"
    yield "" if file.text.lines else "The file holds no profiles."
    for method in methods:
        name = text.signature(method.holder, method.name, method.descriptor)
        title = f"{name}: {method.state}, count {method.count:,}"
        candidates, geometry = file.fit.candidates, file.fit.geometry
        is_jvmci = is_jvmci_build(len(file.text.lines[0].orig), geometry)
        yield from _show_body(title, method, candidates, geometry.type_profile_width, is_jvmci)
    file.require_valid()


def _matching(methods: list[doc.Method], wanted: str) -> list[doc.Method]:
    """By whole names from the right, as in `hashCode` or `String.hashCode`; else by any part."""

    def plain(name: str) -> str:
        return name.replace("::", ".").replace("/", ".").replace(" ", ".")

    query = plain(wanted.strip())
    spellings = [
        [
            plain(f".{each.holder}.{each.name}{suffix}")
            for suffix in ("", str(each.descriptor), f" {each.descriptor}")
        ]
        + [plain("." + text.signature(each.holder, each.name, each.descriptor))]
        for each in methods
    ]
    pairs = list(zip(methods, spellings, strict=True))
    exact = [each for each, names in pairs if any(name.endswith(f".{query}") for name in names)]
    return exact or [each for each, names in pairs if query.lower() in names[0].lower()]


def _show_body(
    title: str, body: doc.Body, candidates: Candidates, width: int, is_jvmci: bool
) -> Iterator[str]:
    rows: list[Row] = []
    for site in body.records:
        count, what, details = _site(site, candidates, width)
        rows.append((site.bci, count, "; ".join([what, *_marks(site)])))
        rows += (("", "", f"  {detail}") for detail in (*details, *_call_types(site)))
    for slot in body.traps:
        what = "no record of its own"
        if isinstance(slot, doc.SpeculativeSlot):
            method = slot.method
            compiled = text.method_name(method.name) if method.name else _class(method)
            what = f"failed type speculation in {compiled}"
        rows.append((slot.bci, "", "; ".join([what, *_marks(slot)])))
    for handler in body.handlers:
        is_entered = "exception_handler_entered" in handler.flags
        rows.append(
            (handler.bci, "", f"exception handler, {'' if is_entered else 'never '}entered")
        )
    rows += (("", "", f"parameter {each.slot}: {_type(each)}") for each in body.parameters)
    rows += (("", "", line) for line in _history(body, candidates, is_jvmci))
    # A bci is a name, so it takes no thousands separator.
    yield from table(title, ("bci", "count", "profile"), [(str(bci), *rest) for bci, *rest in rows])
    if not rows:
        yield from (title, "  nothing profiled", "")


def _site(site: doc.Site, candidates: Candidates, width: int) -> tuple[object, str, Sequence[str]]:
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
            return _receivers(site, candidates, width)
        case doc.Ret():
            used = (row for row in site.returns if row.bci is not None)
            return (
                int(site.count),
                "ret",
                [_share(r.count, site.count, f"to {r.bci}") for r in used],
            )
        case doc.Counter():
            return int(site.count), "call", ()
    return "", "type check", ()


def _receivers(
    site: doc.ReceiverType | doc.VirtualCall, candidates: Candidates, width: int
) -> tuple[object, str, Sequence[str]]:
    rows = sorted((row for row in site.receivers if row.address), key=lambda row: -row.count)
    missed, notes = max(int(site.count), 0), []
    # Up to JDK 21, a class that misses a type check's rows is usually counted nowhere.
    may_miss_unseen = False
    if isinstance(site, doc.ReceiverType):
        missed += site.nonprofiled_count or 0
        may_miss_unseen = any(release.counts_failed_checks for release in candidates)
        if site.count < 0 and may_miss_unseen:
            notes.append(f"failed {-site.count:,} times")
    total = sum(row.count for row in rows) + missed
    if len(rows) > 2 or (missed and rows and len(rows) == width):
        notes.insert(0, "megamorphic")
    elif rows and len(rows) == width and may_miss_unseen:
        notes.insert(0, f"{len(rows)} or more classes")
    elif rows:
        notes.insert(0, "monomorphic" if len(rows) == 1 else "bimorphic")
    details = [_share(row.count, total, _class(row)) for row in rows]
    if missed and rows:
        details.append(_share(missed, total, "not recorded"))
    methods = [row for row in getattr(site, "methods", ()) if row.address]
    for row in methods:
        details.append(
            f"calls {text.method_name(row.name) if row.name else _class(row)}: {row.count:,}"
        )
    what = "type check" if isinstance(site, doc.ReceiverType) else "virtual call"
    return total, ", ".join([what, *notes]), details


def _share(count: int, total: int, name: str) -> str:
    return f"{percent(count, total):>6} {name}"


def _class(pointer: doc.Pointer) -> str:
    if pointer.name is None:
        return f"unnamed {pointer.address or 0:#x}"
    return text.class_name(pointer.name)


def _type(entry: doc.TypeEntry) -> str:
    if not (entry.unknown or entry.address):
        return "only null" if entry.null_seen else "nothing seen"
    what = "several classes" if entry.unknown else _class(entry)
    return what + ", null seen" * entry.null_seen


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
        yield f"trap: {reason}" + ", recompiled" * trap.recompiled


def _history(body: doc.Body, candidates: Candidates, is_jvmci: bool) -> Iterator[str]:
    if body.counters and body.counters.decompiles:
        yield f"decompilations: {body.counters.decompiles:,}"
    for key, count in body.trap_history.items():
        reason = _numbered_reason(int(key), candidates, is_jvmci) if key.isdigit() else key
        yield f"traps for {reason}: {count}" + " or more" * (count == 255)


def _numbered_reason(number: int, candidates: Candidates, is_jvmci: bool) -> str:
    """The number, and what each JDK in question would mean by it."""
    meanings: dict[str, list[str]] = {}
    for release in candidates:
        for name in filter(None, release.history(is_jvmci)[number : number + 1]):
            meanings.setdefault(name, []).append(release.title)
    known = "; ".join(f"{name} in JDK {', '.join(titles)}" for name, titles in meanings.items())
    return f"reason {number} ({known})" if known else f"reason {number}"
