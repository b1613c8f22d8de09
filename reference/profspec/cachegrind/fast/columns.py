"""Traces as numpy arrays, one for each field, and the checks of a user's arrays."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from profspec.cachegrind.document import KINDS, LARGEST_SIZE
from profspec.cachegrind.model.simulator import Access
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.rules import RuleId

_SLICE = 2**16


class Columns(NamedTuple):
    """Valid records. A kind is an index into `KINDS`."""

    kinds: NDArray[np.uint8]
    addresses: NDArray[np.uint64]
    sizes: NDArray[np.uint16]

    @classmethod
    def joined(cls, parts: Iterable["Columns"]) -> "Columns":
        none = np.empty(0, np.uint8), np.empty(0, np.uint64), np.empty(0, np.uint16)
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def cut(self, start: int, stop: int | None) -> "Columns":
        return Columns(self.kinds[start:stop], self.addresses[start:stop], self.sizes[start:stop])

    def records(self) -> Iterator[Access]:
        for start in range(0, len(self.kinds), _SLICE):
            columns = (column[start : start + _SLICE].tolist() for column in self)
            for kind, address, size in zip(*columns, strict=True):
                yield Access(KINDS[kind], address, size)


def checked(kinds: ArrayLike, addresses: ArrayLike, sizes: ArrayLike) -> Columns:
    """Check a user's arrays. One kind or one size stands for that of every record."""
    starts = _integers(addresses, "addresses")
    if starts.ndim != 1:
        raise UsageError(f"addresses has {starts.ndim} dimensions, expected 1")
    if len(starts) == 0:
        raise InvalidInputError(Finding("CG-TRACE-EMPTY", "the arrays hold no record"))
    codes, lengths = _kind_codes(kinds), _integers(sizes, "sizes")
    for name, column in (("kinds", codes), ("sizes", lengths)):
        if column.shape not in ((), starts.shape):
            raise UsageError(f"{name} has the shape {column.shape}, expected {starts.shape}")
    is_bad_size = (lengths < 1) | (lengths > LARGEST_SIZE)
    _refuse_any(is_bad_size, "sizes", "CG-TRACE-SIZE", f"expected 1 to {LARGEST_SIZE}")
    _refuse_any(starts < 0, "addresses", "CG-TRACE-RANGE", "expected no negative address")
    starts, lengths = starts.astype(np.uint64, copy=False), lengths.astype(np.uint16, copy=False)
    wraps = starts + (lengths - np.uint16(1)) < starts
    _refuse_any(wraps, "addresses", "CG-TRACE-RANGE", "expected every byte to lie below 2^64")
    return Columns(
        np.broadcast_to(codes, starts.shape), starts, np.broadcast_to(lengths, starts.shape)
    )


def _integers(values: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise UsageError(f"{name} has the type {array.dtype}, expected integers such as uint64")
    return array


def _kind_codes(kinds: ArrayLike) -> NDArray[np.uint8]:
    letters = np.asarray(kinds)
    if letters.dtype.kind not in "USO":
        raise UsageError(f"kinds has the type {letters.dtype}, expected the letters I, L, S and M")
    codes = np.full(letters.shape, len(KINDS), np.uint8)
    for code, kind in enumerate(KINDS):
        codes[letters == (kind.encode() if letters.dtype.kind == "S" else kind)] = code
    for index in np.flatnonzero(codes == len(KINDS))[:1]:
        raise UsageError(f"kinds[{index}] is {letters.flat[index]!s}, expected I, L, S or M")
    return codes


def _refuse_any(is_wrong: NDArray[np.bool_], name: str, rule: RuleId, expected: str) -> None:
    for index in np.flatnonzero(is_wrong)[:1]:
        raise InvalidInputError(Finding(rule, f"out of range, {expected}", path=f"{name}[{index}]"))
