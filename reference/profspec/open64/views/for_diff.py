"""A document as `diff` compares it: with functions in place of the addresses of one run."""

from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from profspec.open64 import document as doc
from profspec.open64.model.addresses import callee_finder, unique_names
from profspec.values.scalars import Address, Json, Name, Scalar

_PAGE = 4096
_SAME_MODULE = 2**31
"""Code in one executable or library is closer together than this."""
_LONGEST_LABEL = 200


class _Unprofiled(Scalar):
    """A call target that is no PU, such as a function of the C library.

    No name tells whether two runs called the same one. They are taken to have, if its address
    stayed, or moved as its caller did, or moved as a shared library can.
    """

    __slots__ = ("address", "caller")

    def __init__(self, address: int, caller: int) -> None:
        self.address, self.caller = address, caller

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Unprofiled):
            return False
        moved, caller_moved = other.address - self.address, other.caller - self.caller
        if moved in (0, caller_moved):
            return True
        # A library lies far from the caller, and moves by its own whole number of pages.
        is_elsewhere = min(abs(one.address - one.caller) for one in (self, other)) >= _SAME_MODULE
        return caller_moved != 0 and is_elsewhere and moved % _PAGE == 0

    def __hash__(self) -> int:
        return 0

    def to_json(self) -> Json:
        return hex(self.address)


def for_diff(feedback: doc.Feedback) -> doc.Feedback:
    """The document without its PUs' addresses, and with each call target named by its PU."""
    units = feedback.units
    addresses = [unit.address or 0 for unit in units]
    labels = [_label(key) for key in unique_names([unit.name for unit in units], addresses)]
    callee_of = callee_finder(addresses)

    def named(target: Address, caller: int) -> Any:
        if (callee := callee_of(target)) is not None:
            return labels[callee]
        return _Unprofiled(target, caller) if target else target

    def comparable(unit: doc.Unit, label: Name) -> doc.Unit:
        sites = [
            replace(site, values=[named(target, unit.address or 0) for target in site.values])
            for site in unit.tables.icall or ()
        ]
        return replace(unit, name=label, address=None, tables=replace(unit.tables, icall=sites))

    return replace(feedback, units=list(map(comparable, units, labels)))


def _label(key: bytes) -> Name:
    """A PU's name as `diff` prints it. Every call of the PU repeats it, so it is kept short."""
    name, _, earlier = key.partition(b"\0")
    if len(name) > _LONGEST_LABEL:
        start = name[:_LONGEST_LABEL].decode(errors="ignore")
        name = f"{start}… ({sha256(name).hexdigest()[:16]})".encode()
    return Name(name + b" #%d" % (int(earlier) + 1) if earlier else name)
