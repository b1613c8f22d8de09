"""A listed cover point and its case, stated together."""

import re
from collections.abc import Iterable
from itertools import cycle, product
from typing import NamedTuple, TypeVar, cast

from casegen.builder import Cases
from casegen.cover import Point
from profspec.rules import RuleId
from profspec.values.scalars import Json

T = TypeVar("T")
U = TypeVar("U")
POSITIONS = ("first", "middle", "last")
WHITE_SPACE = {"a space": " ", "a tab": "\t", "VT": "\v", "FF": "\f"}


class Probe(NamedTuple):
    rule: str
    format: str
    op: str
    clause: str
    """What the case shows. It names both the point and the case."""
    text: str | None = None
    """The file. A byte that is not UTF-8 is a lone surrogate: U+DCFF stands for 0xFF."""
    given: Json = None
    expected: Json = None
    parent: "Probe | None" = None
    """The valid case that this one differs from, if this one is to be rejected."""
    parts: tuple[str, ...] = ()
    about: str = ""
    """What a case holds if its clause only numbers it. Such a case stands for no point."""
    folder: str = "points"

    @property
    def point(self) -> Point:
        return Point(cast(RuleId, self.rule), f"{self.format} {self.op}: {self.clause}")

    @property
    def name(self) -> str:
        words = re.findall("[a-z0-9]+", self.clause.lower().replace("'", ""))
        rule = self.rule.removeprefix("CG-").lower()
        return f"{self.folder}/{self.format}/{rule}/{'-'.join(words)}"

    def broken(
        self, rule: str, clause: str, text: str | None = None, given: Json = None
    ) -> "Probe":
        """This question with another file or input, which has to be rejected."""
        question = self._replace(text=text, given=given or self.given)
        return question._replace(rule=rule, clause=clause, expected=None, parent=self, about="")

    def add_to(self, cases: Cases) -> None:
        heading = self.name, self.about or f"{self.clause[0].upper()}{self.clause[1:]}.", self.rule
        points = [] if self.about else [self.point]
        fields: Json = {"input": self.given or {}, "points": points, "parts": [*self.parts]}
        if not self.parent:
            fields |= {"format": self.format, "expected": self.expected}
            cases.add(self.op, *heading, self._data(), **fields)
            return
        if self.text is None:
            fields["origin"] = "constructed"
        cases.damaged(cases[f"{self.op}/{self.parent.name}"], *heading, self._data(), **fields)

    def _data(self) -> bytes | str | None:
        if self.text and not self.text.isascii() and re.search("[\udc80-\udcff]", self.text):
            return raw(self.text)
        return self.text


def raw(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def in_turn(places: Iterable[T], items: Iterable[U]) -> Iterable[tuple[T, U]]:
    """Each item with one of the places, where the two together would be too many cases."""
    return zip(cycle(places), items)


def rankings() -> Iterable[tuple[int, ...]]:
    """Each way to rank three items from 0 up, with ties. A wrong minimum shows in only some."""
    every = product(range(3), repeat=3)
    return (ranks for ranks in every if max(ranks) == len(set(ranks)) - 1)


def placed(position: str, item: T, others: list[T]) -> list[T]:
    """The others, with the item at one of `POSITIONS` among them."""
    at = {"first": 0, "middle": len(others) // 2, "last": len(others)}[position]
    return [*others[:at], item, *others[at:]]
