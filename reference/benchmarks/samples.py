"""The files on which `commands.py` times every format: generated ones, and real captures."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import profspec
from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Format
from profspec_conformance.suite.cases import load_cases


@dataclass(frozen=True)
class Sample:
    format: str
    variant: str | None
    data: bytes
    other: bytes
    """An unrelated file of the same kind, so that `diff` finds differences throughout."""

    @property
    def names(self) -> dict[str, str]:
        """The format and variant, if a user would have to give them."""
        try:
            profspec.decode(self.data)
            profspec.decode(self.other)
        except (InvalidInputError, UsageError):
            return {"format": self.format} | ({"variant": self.variant} if self.variant else {})
        return {}


def generated(format: Format[Any], seed: int, size: int | None) -> Iterator[Sample]:
    """A sample of that size, or as near as the format allows. There is none if it is only read."""
    if not format.writable:
        return
    for halvings in count():
        try:
            wanted = size and size >> halvings
            one, other = (profspec.generate(format.name, seed + n, size=wanted) for n in (0, 1))
        except UsageError:
            continue
        yield Sample(format.name, getattr(one.expected, "variant", None), one.data, other.data)
        return


def captured(format: Format[Any]) -> Iterator[Sample]:
    """The largest real file among the conformance cases, and the next of its variant."""
    real = [
        (data, case.stored.variant)
        for case in load_cases()
        if case.stored.format == format.name
        and case.stored.origin == "captured"
        and case.stored.op != "recover"  # Its bytes are an executable.
        and not case.stored.rejected
        and "options" not in case.stored.input
        and (data := case.data())
    ]
    if real:
        data, variant = max(real, key=lambda each: len(each[0]))
        others = [each for each, its_variant in real if its_variant == variant and each != data]
        yield Sample(format.name, variant, data, max(others, key=len, default=data))
