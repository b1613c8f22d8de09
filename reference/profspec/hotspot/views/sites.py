"""What one record says of its site. Counts are whole cells here, not JVMCI's 32 bits."""

from operator import attrgetter
from typing import NamedTuple

from profspec.hotspot import document as doc
from profspec.hotspot.variants import Jvm
from profspec.hotspot.views import names
from profspec.views.tables import percent

WithReceivers = doc.ReceiverType | doc.VirtualCall


class Receivers(NamedTuple):
    """The classes that arrived at a virtual call or a type check."""

    rows: list[doc.Row]
    """Those in use, the commonest first."""
    missed: int
    """How often a class found every row taken."""
    classless: int
    """Counted though a row was free, as the interpreter counts a call of a final method."""
    total: int
    kind: str
    """As in `bimorphic`. Empty if no class was recorded."""

    def shares(self, bodies: names.Bodies) -> list[tuple[str, int]]:
        shares = [(names.pointed_class(row, bodies), int(row.count)) for row in self.rows]
        others = ("not recorded", self.missed), ("counted with no class", self.classless)
        return shares and shares + [each for each in others if each[1]]

    def in_short(self, bodies: names.Bodies) -> str:
        return names.without_packages(in_one_line(self.shares(bodies), self.total))


def receivers_at(site: WithReceivers, jvm: Jvm) -> Receivers:
    rows = [row for row in site.receivers if row.address]
    rows.sort(key=attrgetter("count"), reverse=True)
    missed, is_full = max(int(site.count), 0), len(rows) == jvm.layout.type_profile_width
    is_check = isinstance(site, doc.ReceiverType)
    if is_check:
        missed += site.nonprofiled_count or 0
    if not rows:
        return Receivers(rows, 0, missed, missed, "")
    if len(rows) > 2 or (missed and is_full):
        kind = "megamorphic"
    elif is_full and is_check and counts_failed_checks(jvm):
        # Up to JDK 21, a class that misses a type check's rows is usually counted nowhere.
        kind = f"{len(rows)} or more classes"
    else:
        kind = "monomorphic" if len(rows) == 1 else "bimorphic"
    total = sum([row.count for row in rows]) + missed
    return (
        Receivers(rows, missed, 0, total, kind)
        if is_full
        else Receivers(rows, 0, missed, total, kind)
    )


def counts_failed_checks(jvm: Jvm) -> bool:
    return any(release.counts_failed_checks for release in jvm.releases)


def ways_out(site: doc.Branch | doc.MultiBranch) -> dict[str, int]:
    if isinstance(site, doc.Branch):
        return {"taken": site.taken, "not taken": site.not_taken}
    cases: dict[str, int] = {f"case #{i}": arm.count for i, arm in enumerate(site.cases)}
    return cases | {"default": site.default.count}


def what_happens(body: doc.Body, site: WithReceivers | doc.Counter) -> str:
    """As in `virtual call of java.util.List.size()`."""
    if isinstance(site, doc.ReceiverType):
        return "type check"
    what = "call" if isinstance(site, doc.Counter) else "virtual call"
    callee = names.callee(body, site.bci)
    if callee and callee.startswith(b"invokedynamic "):
        return names.method_name(callee).replace(".", " ", 1)
    return f"{what} of {names.method_name(callee)}" if callee else what


def in_one_line(shares: list[tuple[str, int]], total: int) -> str:
    return ", ".join(f"{percent(count, total)} {name}" for name, count in shares)


def trap_reason(trap: doc.Trap) -> str:
    return "several reasons" if trap.reason == "many" else str(trap.reason)


def trap_count(count: int) -> str:
    """The history has one byte for each reason, and stops counting when that is full."""
    return "255 or more" if count == 255 else str(count)
