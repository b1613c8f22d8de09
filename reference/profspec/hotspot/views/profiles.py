"""One method's profile, as a table with a row for each record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from profspec.hotspot import document as doc
from profspec.hotspot.variants import Jvm
from profspec.hotspot.views import names, sites
from profspec.views.tables import percent, table

_Row = tuple[int | None, object, str]
"""A bci, a count and words. A row of detail has only words."""
_Site = tuple[object, str, Sequence[str]]
"""How often it ran, what it is, and lines of detail."""
_FLAG_WORDS = {"null_seen": "null seen", "exception_seen": "exception seen"}


@dataclass(frozen=True)
class Profiles:
    """Prints the profiles of one JVM."""

    jvm: Jvm
    is_jvmci: bool = False
    bodies: names.Bodies = field(default_factory=dict)

    def of_method(self, method: doc.Method) -> Iterator[str]:
        title = f"{names.signature(method)}: {method.state}, count {method.count:,}"
        if method.code and method.code.source_file:
            title += f", in {method.code.source_file}"
        return self.of_body(title, method, method.code.lines if method.code else {})

    def of_body(self, title: str, body: doc.Body, lines: dict[int, int]) -> Iterator[str]:
        if not (rows := self._rows(body)):
            return iter((title, "  nothing profiled", ""))
        # `table` puts thousands separators in numbers, which would look wrong in a bci or a line.
        if lines:
            with_lines = [
                ("", "", n, text) if bci is None else (str(bci), str(lines.get(bci, "")), n, text)
                for bci, n, text in rows
            ]
            return table(title, ("bci", "line", "count", "profile"), with_lines)
        plain = [("" if bci is None else str(bci), n, text) for bci, n, text in rows]
        return table(title, ("bci", "count", "profile"), plain)

    def _rows(self, body: doc.Body) -> list[_Row]:
        rows: list[_Row] = []
        for site in body.records:
            count, what, details = self._site(body, site)
            rows.append((site.bci, count, _marked(what, site) if site.flags or site.trap else what))
            if isinstance(site, (doc.CallType, doc.VirtualCallType)):
                details = [*details, *self._call_types(site)]
            if details:
                rows += [(None, "", f"  {detail}") for detail in details]
        for slot in body.traps:
            what = "no record of its own"
            if isinstance(slot, doc.SpeculativeSlot):
                what = f"failed type speculation in {names.pointed_method(slot.method)}"
            rows.append((slot.bci, "", _marked(what, slot)))
        for handler in body.handlers:
            entered = "entered" if "exception_handler_entered" in handler.flags else "never entered"
            rows.append((handler.bci, "", f"exception handler, {entered}"))
        rows += [(None, "", f"parameter {x.slot}: {self._type(x)}") for x in body.parameters]
        return rows + [(None, "", line) for line in self._history(body)]

    def _site(self, body: doc.Body, site: doc.Site) -> _Site:
        match site:
            case doc.Branch():
                total = site.taken + site.not_taken
                what = f"taken {percent(site.taken, total)}" if total else "never reached"
                return total, f"branch, {what}", ()
            case doc.ReceiverType() | doc.VirtualCall():
                return self._receivers(body, site)
            case doc.Counter():
                return int(site.count), sites.what_happens(body, site), ()
            case doc.Jump():
                return int(site.taken), "jump", ()
            case doc.MultiBranch():
                total = sum((arms := sites.ways_out(site)).values())
                shares = [_share(count, total, name) for name, count in arms.items() if count]
                return total, f"switch of {len(site.cases)} cases", shares
            case doc.Ret():
                used = (row for row in site.returns if row.bci is not None)
                shares = [_share(row.count, site.count, f"to {row.bci}") for row in used]
                return int(site.count), "ret", shares
        return "", "type check", ()

    def _receivers(self, body: doc.Body, site: sites.WithReceivers) -> _Site:
        seen, what = sites.receivers_at(site, self.jvm), sites.what_happens(body, site)
        if seen.kind:
            what += f", {seen.kind}"
        if site.count < 0 and sites.counts_failed_checks(self.jvm):
            what += f", failed {-site.count:,} times"
        details = [_share(count, seen.total, name) for name, count in seen.shares(self.bodies)]
        if isinstance(site, doc.VirtualCall) and site.methods:
            called = (row for row in site.methods if row.address)
            details += (f"calls {names.pointed_method(row)}: {row.count:,}" for row in called)
        return seen.total, what, details

    def _type(self, entry: doc.TypeEntry) -> str:
        if not (entry.unknown or entry.address):
            return "only null" if entry.null_seen else "nothing seen"
        what = "several classes" if entry.unknown else names.pointed_class(entry, self.bodies)
        return f"{what}, null seen" if entry.null_seen else what

    def _call_types(self, site: doc.CallType | doc.VirtualCallType) -> Iterator[str]:
        yield from (f"argument {each.slot}: {self._type(each)}" for each in site.arguments)
        if site.returned is not None:
            yield f"returns: {self._type(site.returned)}"

    def _history(self, body: doc.Body) -> Iterator[str]:
        if body.counters and body.counters.decompiles:
            yield f"decompilations: {body.counters.decompiles:,}"
        for key, count in body.trap_history.items():
            reason = self._numbered_reason(int(key)) if key.isdigit() else key
            yield f"traps for {reason}: {sites.trap_count(count)}"

    def _numbered_reason(self, number: int) -> str:
        """The number, and what each JDK in question would mean by it."""
        meanings: dict[str, list[str]] = {}
        for release in self.jvm.releases:
            for name in filter(None, release.history(self.is_jvmci)[number : number + 1]):
                meanings.setdefault(name, []).append(release.title)
        known = "; ".join(f"{name} in JDK {', '.join(jdks)}" for name, jdks in meanings.items())
        return f"reason {number} ({known})" if known else f"reason {number}"


def _share(count: int, total: int, name: str) -> str:
    return f"{percent(count, total):>6} {name}"


def _marked(what: str, record: doc.Site | doc.Mark) -> str:
    marks = [f"flag bit {x}" if isinstance(x, int) else _FLAG_WORDS.get(x, x) for x in record.flags]
    if trap := record.trap:
        marks.append(f"trap: {sites.trap_reason(trap)}{', recompiled' if trap.recompiled else ''}")
    return "; ".join([what, *marks])
