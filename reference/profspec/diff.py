"""Where two documents differ in meaning, whatever their variants.

Lists are matched in one of three ways, as the format says: by the keys that identify an item, as
sequences in which items may have been inserted or removed, or else index by index.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any

import msgspec

from profspec import registry
from profspec.documents import Document, to_json
from profspec.formats import Views
from profspec.values.compare import ABSENT, Difference, describe
from profspec.values.scalars import Json, Scalar

_ALIGNMENT_BUDGET = 2**34
"""Aligning two sequences costs their length times the edits. Past this, it is not tried."""
_Pairs = Iterator[tuple[int | None, int | None]]
"""The index of an item on the left, and of its match on the right."""


def diff(left: Document, right: Document) -> Iterator[Difference]:
    """`expected` is the left value and `actual` the right. An absent key equals an empty one."""
    if left.format != right.format:
        return iter([Difference("$.format", left.format, right.format)])
    views = registry.find_format(left.format).views()
    return _Comparison(views).values("$", views.for_diff(left), views.for_diff(right))


class _Comparison:
    def __init__(self, views: Views[Any]) -> None:
        self._ignored = {"variant", *views.layout_keys}
        self._identity_keys, self._sequence_keys = views.identity_keys, views.sequence_keys

    def values(self, path: str, ours: Any, theirs: Any, key: str = "") -> Iterator[Difference]:
        if ours == theirs:
            return
        left, right = _opened(ours), _opened(theirs)
        if left == right or all(side in (ABSENT, None, []) for side in (left, right)):
            return
        if isinstance(left, dict) and isinstance(right, dict):
            for name in left | right:
                if name not in self._ignored:
                    sides = left.get(name, ABSENT), right.get(name, ABSENT)
                    yield from self.values(f"{path}.{name}", *sides, name)
        elif isinstance(left, list) and isinstance(right, list):
            yield from self.lists(path, left, right, key)
        else:
            yield Difference(path, _plain(ours), _plain(theirs))

    def lists(self, path: str, left: list[Any], right: list[Any], key: str) -> Iterator[Difference]:
        if key in self._identity_keys:
            ours, theirs = (_by_identity(side, self._identity_keys[key]) for side in (left, right))
            for identity in ours | theirs:
                sides = ours.get(identity, ABSENT), theirs.get(identity, ABSENT)
                if sides[0] != sides[1]:
                    yield from self.values(f"{path}[{_label(*identity)}]", *sides)
            return
        match = _aligned if key in self._sequence_keys else _by_index
        for i, j in match(left, right):
            sides = ABSENT if i is None else left[i], ABSENT if j is None else right[j]
            yield from self.values(f"{path}[{j if i is None else i}]", *sides)


def _plain(value: object) -> Json:
    return value if value is ABSENT else to_json(value)


def _opened(value: Any) -> Any:
    """One level of a typed value as JSON, so that long names which items share are not copied."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | {key: getattr(value, name) for key, name in _names(type(value)).items()}
    if isinstance(value, Scalar):
        return value.to_json()
    return list(value) if isinstance(value, tuple) else value


@cache
def _names(kind: type[msgspec.Struct]) -> dict[str, str]:
    """A record's attribute for each key."""
    return {field.encode_name: field.name for field in msgspec.structs.fields(kind)}


def _by_identity(items: list[Any], keys: Sequence[str]) -> dict[tuple[Any, int], Any]:
    """Items by the values of their keys, and by how many so far have had those values."""
    seen: Counter[Hashable] = Counter()
    found = {}
    for item in items:
        values = tuple(getattr(item, key, None) for key in keys)
        seen[values] += 1
        found[values, seen[values]] = item
    return found


def _label(values: tuple[Any, ...], occurrence: int) -> str:
    label = " ".join(describe(to_json(value), width=300) for value in values)
    return label if occurrence == 1 else f"{label} #{occurrence}"


def _by_index(left: Sequence[Any], right: Sequence[Any]) -> _Pairs:
    return zip_longest(range(len(left)), range(len(right)))


def _aligned(left: list[Hashable], right: list[Hashable]) -> _Pairs:
    """The items that the shortest edit from left to right removes, inserts or replaces."""
    from rapidfuzz.distance import Levenshtein

    numbers: dict[Hashable, int] = {}
    ours, theirs = (
        [numbers.setdefault(item, len(numbers)) for item in side] for side in (left, right)
    )
    most = _ALIGNMENT_BUDGET // max(len(ours), len(theirs))
    edits = Levenshtein.distance(ours, theirs, score_cutoff=most, score_hint=1)
    if edits > most:
        yield from _by_index(left, right)
        return
    for edit in Levenshtein.editops(ours, theirs, score_hint=edits):
        yield (
            None if edit.tag == "insert" else edit.src_pos,
            None if edit.tag == "delete" else edit.dest_pos,
        )
