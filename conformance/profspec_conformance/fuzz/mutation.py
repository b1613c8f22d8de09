"""Small changes that aim at other people's mistakes: widths, signs, ties and exact bounds."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import getitem
from random import Random
from typing import Literal, TypeVar

from msgspec import inspect

from profspec.schema.spans import Span
from profspec.values.edges import edges_of
from profspec.values.places import Path, Place, values_in
from profspec.values.scalars import Json, UInt64

T = TypeVar("T")
_WIDTHS = (7, 8, 15, 16, 24, 31, 31, 32, 32, 32, 53, 63, 63, 64, 64)
_REALS = (0.0, -1.0, 0.1, 0.5, 1.0, 3.0, 1e-40, 2.0**24, 2.0**31, 2.0**53, 2.0**63, 2.0**64, 3e38)
_MARKS = [b"", b"", b"\r", b"\t", b"\n", b"\xff", b"0x", *(bytes([c]) for c in b" +-0,.#xG")]
_NUMBER = re.compile(rb"(?<![0-9a-f])(?=[a-f]*[0-9])[0-9a-f]{1,30}(?![x0-9a-f])")
_TOKEN = re.compile(rb"\w+|\W")


class Dice(Random):
    """Favours what it has picked least, so that a field which few inputs have gets its share."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._picked: Counter[str] = Counter()

    def rare(self, by_name: Mapping[str, T]) -> T:
        name = min(self.choices(list(by_name), k=12), key=self._picked.__getitem__)
        self._picked[name] += 1
        return by_name[name]


class Values:
    """A document or an operation's input, with its values by place."""

    def __init__(self, root: Place, whole: Json) -> None:
        self._whole = whole
        self._places: dict[str, list[tuple[Place, Path, Json]]] = defaultdict(list)
        for found in values_in(root, whole):
            if found[0].name not in ("format", "variant", "document_version"):
                self._places[found[0].name].append(found)

    def moved(self, donor: "Values", random: Dice, move_file: Callable[[str], str]) -> Json:
        whole, count = self._whole, random.choice((1, 1, 2, 3, 6)) if self._places else 0
        groups = [random.rare(self._places) for _ in range(count)]
        chosen = [x for group in groups for x in random.choices(group, k=random.choice((1, 1, 3)))]
        # The deepest go first, since a change to a list moves its items.
        for place, path, _ in sorted(chosen, key=lambda each: -len(each[1])):
            value = reduce(getitem, path, whole)
            alike = random.choice((self, donor))._places.get(place.name, self._places[place.name])
            if isinstance(place.type, inspect.BytesType) and value:
                new = move_file(value)
            else:
                new = _moved(place, value, random.choice(alike)[2], random)
            whole = _with(whole, path, new)
        return whole


class Fields:
    """A binary file, with its fields by name."""

    def __init__(self, data: bytes, spans: Iterable[Span]) -> None:
        by_name = defaultdict(list)
        for span in spans:
            by_name[re.sub(r"\[\d+\]", "", span.path)].append((span.offset, span.size))
        self._data = data
        self._fields = by_name or {"": [(at, 4) for at in range(0, len(data), 4)]}
        # Most numbers are small, so the right byte order is the one that makes them so.
        words = [data[at : at + size] for (at, size), *_ in self._fields.values() if size <= 8]
        is_big = sum((word[:1] == b"\0") - (word[-1:] == b"\0") for word in words) > 0
        self._order: Literal["big", "little"] = "big" if is_big else "little"

    def changed(self, random: Dice) -> bytes:
        """With one field at a boundary, or cut at or beside a field's end."""
        data, (at, size) = self._data, random.choice(random.rare(self._fields))
        if random.random() < 0.1:
            end = random.choice((at + size, at + size, len(data))) + random.randint(-1, 1)
            return (data + b"\0")[:end]
        if size > 8 or random.random() < 0.05:
            at, size = at + random.choice((0, size - 1, random.randrange(size))), 1
        own, top = int.from_bytes(data[at : at + size], self._order), 1 << 8 * size - 1
        other = random.choice(random.choice(list(self._fields.values())))[0]
        exact = random.choice((other, len(data), len(data) - other)) + random.randint(-1, 1)
        # With a high bit set, a count times a record's size wraps around to what it was.
        wrapping = (own ^ bit for bit in (top, top >> random.randint(1, 3), 1 << 4 * size))
        number = random.choice((own - 1, own + 1, 0, -1, exact, _near(own, random), *wrapping))
        return data[:at] + (number % (2 * top)).to_bytes(size, self._order) + data[at + size :]


def changed_text(text: bytes, donor: bytes, random: Random) -> bytes:
    """With a number at a boundary, a word or a mark changed, lines moved, or the end cut off."""
    lines = text.splitlines(keepends=True) or [b""]
    other = random.choice(random.choice((lines, donor.splitlines(keepends=True) or lines)))
    at, luck = random.randrange(len(lines)), random.random()
    line = lines[at]
    if luck < 0.55 and (numbers := list(_NUMBER.finditer(line))):
        found = random.choice(numbers)
        is_hex = line[: found.start()].endswith(b"x") or not found[0].isdigit() or luck < 0.12
        number = _near(int(found[0], 16 if is_hex else 10), random)
        new = (b"%x" if is_hex else b"%d") % number
        lines[at] = line[: found.start()] + new + line[found.end() :]
    elif luck < 0.85:
        tokens, theirs = _TOKEN.findall(line) or [b""], _TOKEN.findall(other)
        index, mark = random.randrange(len(tokens)), random.choice(_MARKS)
        token, same_column = tokens[index], b"".join(theirs[index : index + 1])
        tokens[index] = random.choice((mark, mark + token, token.swapcase(), *[same_column] * 2))
        lines[at] = b"".join(tokens)
    elif luck < 0.96:
        lines = _rearranged(lines, [other], random)
    else:
        lines[at:] = [line[: random.choice((-1, -2, random.randint(0, len(line))))]]
    return b"".join(lines)


def _near(number: int, random: Random) -> int:
    """A neighbour of the number or of a power of two, or one that a narrow type takes for it."""
    power, step = 1 << random.choice(_WIDTHS), random.choice((-1, -1, 0, 0, 1))
    small = random.choice((0, 1, random.randrange(40), (1 << random.randrange(13)) + step))
    bit = 1 << random.randrange(random.choice((4, 32, 64)))
    edges = (power + step, power + step, -power + step, number + power, number + power, -number)
    return random.choice((*edges, number + 1, number - 1, number ^ bit, small, small))


def _moved(place: Place, value: Json, other: Json, random: Random) -> Json:
    """`other` is from the same place. Taking it makes a tie, or brings in another input's items."""
    luck, base = random.random(), random.choice((value, value, other))
    match place.type, base:
        case _ if luck < 0.2:
            return other
        case inspect.CollectionType(), list():
            return _rearranged(value or [], other or [], random)
        case inspect.IntType(ge=least, le=most), int() if luck < 0.7:
            return _within(range(least or 0, (most or 2**31 - 1) + 1), _near(base, random))
        case inspect.CustomType(cls=cls), str() | int() if issubclass(cls, UInt64) and luck < 0.7:
            return cls(_within(cls.bounds, _near(cls.from_json(base), random))).to_json()
        case inspect.CustomType(cls=cls), float() | int() if not issubclass(cls, UInt64):
            return random.choice((*_REALS, base + 1, base / 3))
        case inspect.StrType(), str():
            return changed_text(base.encode(), (other or "").encode(), random).decode(
                errors="ignore"
            )
    return random.choice([x for edge in edges_of(place) for x in edge.examples] or [other])


def _within(bounds: range, number: int) -> int:
    return bounds.start + (number - bounds.start) % (bounds.stop - bounds.start)


def _rearranged(items: list[T], others: list[T], random: Random) -> list[T]:
    at, every = random.randint(0, len(items)), items + others
    added = random.choices(every, k=3) if every else []
    return random.choice(
        (
            items[:at] + added[: random.randint(1, 2)] + items[at:],
            items[:at] + items[at + 1 :],
            random.sample(items, len(items)),
            added,
        )
    )


def _with(whole: Json, path: Path, new: Json) -> Json:
    if not path:
        return new
    copy = whole.copy()
    copy[path[0]] = _with(whole[path[0]], path[1:], new)
    return copy
