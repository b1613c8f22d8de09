"""Small changes to a file: to one field if it is binary, and to a word or a line if it is text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from profspec.schema.spans import Span
from profspec_conformance.fuzz.dice import Dice

_BLANKS = [b" ", b" ", b"\t", b"\r", b"\n", b"\v", b"\f", b"\xc2\xa0", b"\xef\xbb\xbf"]
_MARKS = [*_BLANKS, b"\xff", b"0x", b"0X", *map(str.encode, '+-00,.#_@"\\\x7f\ufffd\U0001d11e')]
_NUMBER = re.compile(rb"(?<![0-9a-f])(?=[a-f]*[0-9])[0-9a-f]{1,30}(?![x0-9a-f])")
_TOKEN = re.compile(rb"\w+|\W")
_INDEX = re.compile(r"\[\d+\]")


class Field(NamedTuple):
    name: str
    at: int
    size: int


class Fields:
    """The fields of a valid binary file. They also serve for the damaged files made from it."""

    def __init__(self, data: bytes, spans: Iterable[Span]) -> None:
        self._data = data
        self._all = [Field(_INDEX.sub("", x.path), x.offset, x.size) for x in spans if x.size]
        # With no schema, equal words count as one field, so that padding gets little attention.
        self._all = self._all or [
            Field(data[at : at + 4].hex(), at, 4) for at in range(0, len(data), 4)
        ]
        self._by_name = defaultdict(list)
        for field in self._all:
            self._by_name[field.name].append(field)
        # Most numbers are small, so the right byte order is the one that makes them so.
        words = [data[at : at + size] for (_, at, size), *_ in self._by_name.values() if size <= 8]
        is_big = sum((word[:1] == b"\0") - (word[-1:] == b"\0") for word in words) > 0
        self._order: Literal["big", "little"] = "big" if is_big else "little"

    def damaged_in(self, data: bytes) -> list[Field]:
        if len(data) != len(self._data):
            return []
        return [x for x in self._all if self._read(data, x) != self._read(self._data, x)]

    def changed(self, data: bytes, damaged: list[Field], random: Dice) -> bytes:
        """With a field at a boundary, a defect eased or moved, or cut beside a field's end."""
        field, luck = random.choice(random.rare(self._by_name)), random.random()
        if luck < 0.06:
            end = random.choice((field.at + field.size, len(data))) + random.randint(-1, 1)
            return (data + b"\0")[:end]
        if damaged and luck < 0.3:
            return self._with_defect_moved(data, random.choice(damaged), random)
        if damaged and luck < 0.55:
            field = random.choice(damaged)
        if field.size > 8 or random.random() < 0.1:
            inside = random.choice((0, field.size - 1, random.randrange(field.size)))
            field = Field(field.name, field.at + inside, 1)
        return self._written(data, field, self._boundary(data, field, random))

    def _boundary(self, data: bytes, field: Field, random: Dice) -> int:
        own, top = self._read(data, field), 1 << 8 * field.size - 1
        other, namesake = random.choice(self._all), random.choice(self._by_name[field.name])
        exact = random.choice((other.at, len(data), len(data) - other.at)) + random.randint(-1, 1)
        tie = self._read(data, random.choice((other, namesake)))
        step = own + random.choice((-1, 1)) * random.choice((1, 1, 1, 2, 4, 8, 16))
        # With a high bit set, a count times a record's size wraps around to what it was.
        wrapping = own ^ random.choice((top, top >> random.randint(1, 3), 1 << 4 * field.size))
        small = random.randrange(20)
        return random.choice(
            (step, step, step, 0, -1, small, exact, tie, random.near(own), wrapping, wrapping)
        )

    def _with_defect_moved(self, data: bytes, damaged: Field, random: Dice) -> bytes:
        """The valid file, with the same damage in a field whose name ends alike."""
        ending = damaged.name.rpartition(".")[2]
        alike = {name: each for name, each in self._by_name.items() if name.endswith(ending)}
        field, wrong = random.choice(random.rare(alike)), self._read(data, damaged)
        shifted = self._read(self._data, field) + wrong - self._read(self._data, damaged)
        return self._written(self._data, field, random.choice((wrong, shifted)))

    def _read(self, data: bytes, field: Field) -> int:
        return int.from_bytes(data[field.at : field.at + field.size], self._order)

    def _written(self, data: bytes, field: Field, number: int) -> bytes:
        new = (number % (1 << 8 * field.size)).to_bytes(field.size, self._order)
        return data[: field.at] + new + data[field.at + field.size :]


def changed_text(text: bytes, donor: bytes, random: Dice) -> bytes:
    """With a number at a boundary, a word or a mark changed, lines moved, or the end cut off."""
    lines = text.splitlines(keepends=True) or [b""]
    others = donor.splitlines(keepends=True) or lines
    at, luck = random.randrange(len(lines)), random.random()
    line = lines[at]
    if luck < 0.35 and (numbers := list(_NUMBER.finditer(line))):
        found = random.choice(numbers)
        lines[at] = line[: found.start()] + _changed_number(found, random) + line[found.end() :]
    elif luck < 0.68:
        lines[at] = _changed_word(line, random.choice(random.choice((lines, others))), random)
    elif luck < 0.76:
        body, blank = line.rstrip(b"\n"), random.choice(_BLANKS)
        lines[at] = random.choice((blank + line, body + blank + line[len(body) :]))
    elif luck < 0.96:
        lines = random.rearranged(lines, others)
    else:
        lines[at:] = [line[: random.choice((-1, -2, random.randint(0, len(line))))]]
    return b"".join(lines)


def _changed_number(found: re.Match[bytes], random: Dice) -> bytes:
    digits, luck = found[0], random.random()
    if luck < 0.1:
        return digits.zfill(random.choice((len(digits) + 1, random.randrange(34))))
    is_hex = found.string[: found.start()].endswith(b"x") or not digits.isdigit() or luck < 0.25
    return (b"%x" if is_hex else b"%d") % random.near(int(digits, 16 if is_hex else 10))


def _changed_word(line: bytes, other: bytes, random: Dice) -> bytes:
    """The other line gives the words, so that a format's own words turn up in new places."""
    tokens, theirs = _TOKEN.findall(line) or [b""], _TOKEN.findall(other) or [b""]
    # A long line is mostly data, with its keywords near the start.
    index = random.randrange(min(len(tokens), random.choice((16, len(tokens)))))
    token, new = tokens[index], random.choice(random.choice((_MARKS, theirs)))
    same_column, cut = b"".join(theirs[index : index + 1]), random.randint(0, len(token))
    respelt = (token.swapcase(), token * 2, token[:cut] + token[cut + 1 :])
    added = (new + token, token + new, token[:cut] + new + token[cut:])
    tokens[index] = random.choice((b"", new, same_column, same_column, *respelt, *added))
    return b"".join(tokens)
