"""Small changes to a document or an operation's input, each guided by the type of its place."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import getitem

from msgspec import inspect

from profspec.values.edges import edges_of
from profspec.values.places import Path, Place, values_in
from profspec.values.scalars import Json, Name, UInt64
from profspec_conformance.fuzz.changed_bytes import changed_text
from profspec_conformance.fuzz.dice import Dice

_POWERS = (2.0**power for power in (-149, 24, 31, 53, 63, 64, 127))
_REALS = (0.0, -1.0, 0.1, 0.5, 1.0, 3.0, 3.4028234e38, *_POWERS)


class Values:
    """A document or an operation's input, with its values by place."""

    def __init__(self, root: Place, whole: Json) -> None:
        self._whole = whole
        self._places: dict[str, list[tuple[Place, Path, Json]]] = defaultdict(list)
        for found in values_in(root, whole):
            if found[0].name not in ("format", "variant", "document_version"):
                self._places[found[0].name].append(found)

    def moved(self, donor: "Values", random: Dice, move_file: Callable[[str], str]) -> Json:
        whole, count = self._whole, random.choice((1, 1, 1, 2, 4)) if self._places else 0
        groups = [random.rare(self._places) for _ in range(count)]
        chosen = [x for group in groups for x in random.choices(group, k=random.choice((1, 1, 3)))]
        # The deepest go first, since a change to a list moves its items.
        for path, place in sorted({x[1]: x[0] for x in chosen}.items(), key=lambda x: -len(x[0])):
            value = reduce(getitem, path, whole)
            alike = random.choice((self, donor))._places.get(place.name, self._places[place.name])
            if isinstance(place.type, inspect.BytesType) and value:
                new = move_file(value)
            elif random.random() < 0.1:
                new = self._tie(place, random)
            else:
                new = _moved(place, value, random.choice(alike)[2], random)
            whole = _with(whole, path, new)
        return whole

    def _tie(self, place: Place, random: Dice) -> Json:
        """A value from any place of the same type."""
        groups = [group for group in self._places.values() if group[0][0].type == place.type]
        return random.choice(random.choice(groups))[2]


def _moved(place: Place, value: Json, other: Json, random: Dice) -> Json:
    """`other` is from the same place. Taking it makes a tie, or brings in another input's items."""
    luck, base = random.random(), random.choice((value, value, other))
    kind = place.type.cls if isinstance(place.type, inspect.CustomType) else type(place.type)
    match place.type, base:
        case _ if luck < 0.2 and other != value:
            return other
        case inspect.CollectionType(), list():
            return random.rearranged(value or [], other or [])
        case inspect.DictType(), dict():
            return dict(random.rearranged([*(value or {}).items()], [*(other or {}).items()]))
        case inspect.IntType(ge=least, le=most), int() if luck < 0.8:
            return _within(range(least or 0, (most or 2**31 - 1) + 1), random.near(base))
        case _, str() | int() if issubclass(kind, UInt64):
            if luck < 0.8:
                return kind(_within(kind.bounds, random.near(kind.from_json(base)))).to_json()
        case _, str() if issubclass(kind, inspect.StrType) or (kind is Name and luck < 0.8):
            donor = other.encode() if isinstance(other, str) else b""
            return changed_text(base.encode(), donor, random).decode(errors="ignore")
        case inspect.CustomType(), float() | int():
            return random.choice((*_REALS, base + 1, base / 3, -base))
        case inspect.CustomType(), {"value": _}:
            return base | {"value": random.choice((*_REALS, "NaN", "Infinity"))}
    return random.choice([x for edge in edges_of(place) for x in edge.examples] or [other])


def _within(bounds: range, number: int) -> int:
    return bounds.start + (number - bounds.start) % (bounds.stop - bounds.start)


def _with(whole: Json, path: Path, new: Json) -> Json:
    if not path:
        return new
    copy = whole.copy()
    copy[path[0]] = _with(whole[path[0]], path[1:], new)
    return copy
