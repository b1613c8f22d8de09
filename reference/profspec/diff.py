"""Where two documents differ in meaning, whatever their variants.

Lists are matched in one of three ways, as the format says: by the keys that identify an item, as
sequences in which items may have been inserted or removed, or else index by index. Two large
files may differ in every value, so equal parts are passed over by loops that run in C.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, repeat
from operator import ne
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

from profspec import registry
from profspec.documents import Document, shown_values
from profspec.formats import Options, Views
from profspec.values.compare import ABSENT
from profspec.values.scalars import Address, Int64, Scalar, UInt64
from profspec.views.changes import Change, change_lines

_ALIGNMENT_BUDGET = 2**34
"""Aligning two sequences costs their length times the edits. Past this, it is not tried."""
_LONGEST_LABEL = 300
_LABELS_AT_ONCE = 256
_LEAVES = frozenset([bool, int, str, UInt64, Int64, Address])
"""Such a value has nothing inside it, and differs from whatever it does not equal."""
_EMPTY: tuple[object, ...] = (ABSENT, None, [], ())


def diff(left: Document, right: Document) -> Iterator[Change]:
    """An absent key equals an empty one."""
    if left.format != right.format:
        return iter([Change("$.format", left.format, right.format)])
    views = registry.find_any_format(left.format).views()
    return _Comparison(views).wholes(views.for_diff(left), views.for_diff(right))


class Side(NamedTuple):
    """As much of a document as `diff_lines` needs, so that the rest can be freed early."""

    format: str
    content: Any
    """The document if its format looks at both together, and otherwise its `for_diff` form."""


def side_of(document: Document) -> Side:
    views = registry.find_any_format(document.format).views()
    return Side(document.format, document if _needs_both(views) else views.for_diff(document))


def _needs_both(views: Views[Any]) -> bool:
    defaults: Views[Any] = Views(show=views.show)
    return (views.before_diff, views.headline) != (defaults.before_diff, defaults.headline)


def diff_lines(ours: Side, theirs: Side, options: Options) -> Iterator[str]:
    """The format's headline and a line for each change, or nothing if the documents are equal."""
    if ours.format != theirs.format:
        return change_lines(iter([Change("$.format", ours.format, theirs.format)]))
    views = registry.find_any_format(ours.format).views()
    if not _needs_both(views):
        return change_lines(_Comparison(views).wholes(ours.content, theirs.content))
    left, right = views.before_diff(ours.content, theirs.content, options)
    changes = diff(left, right)
    if (first := next(changes, None)) is None:
        return iter(())
    headline = list(views.headline(left, right, options))
    if headline and views.is_headline_alone:
        return iter(headline)
    gap = [""] if headline and headline[-1] else []
    return chain(headline, gap, change_lines(chain([first], changes)))


class _Comparison:
    def __init__(self, views: Views[Any]) -> None:
        self._ignored = {"variant", *views.layout_keys}
        self._identity_keys, self._sequence_keys = views.identity_keys, views.sequence_keys

    def wholes(self, ours: object, theirs: object) -> Iterator[Change]:
        return iter(self.values("$", ours, theirs))

    def values(self, path: str, ours: Any, theirs: Any, key: str = "") -> Iterable[Change]:
        if type(ours) is type(theirs) and isinstance(ours, msgspec.Struct):
            return self.members(path, ours.__struct_encode_fields__, astuple(ours), astuple(theirs))
        if ours is ABSENT or theirs is ABSENT:
            is_empty = ours in _EMPTY and theirs in _EMPTY
            return () if is_empty else (Change(path, ours, theirs),)
        left, right = _opened(ours), _opened(theirs)
        if isinstance(left, dict) and isinstance(right, dict):
            keys = [*left | right]
            lefts, rights = ([*map(side.get, keys, repeat(ABSENT))] for side in (left, right))
            return self.members(path, keys, lefts, rights)
        if isinstance(left, list) and isinstance(right, list):
            return self.lists(path, left, right, key)
        if left == right or (left in _EMPTY and right in _EMPTY):
            return ()
        return (Change(path, ours, theirs),)

    def members(
        self, path: str, keys: Sequence[str], lefts: Sequence[Any], rights: Sequence[Any]
    ) -> Iterator[Change]:
        for key, ours, theirs in zip(keys, lefts, rights):  # noqa: B905 (`strict` is slow)
            if ours == theirs or key in self._ignored:
                continue
            if type(ours) in _LEAVES:
                yield Change(f"{path}.{key}", ours, theirs)
            else:
                yield from self.values(f"{path}.{key}", ours, theirs, key)

    def lists(self, path: str, left: list[Any], right: list[Any], key: str) -> Iterator[Change]:
        if key in self._identity_keys:
            pairs = _by_identity(left, right, self._identity_keys[key])
        else:
            pairs = _aligned(left, right) if key in self._sequence_keys else _by_index(left, right)
        for label, ours, theirs in pairs:
            if type(ours) in _LEAVES:
                yield Change(f"{path}[{label}]", ours, theirs)
            else:
                yield from self.values(f"{path}[{label}]", ours, theirs)


def _opened(value: Any) -> Any:
    """One level of a typed value as JSON, so that long names which items share are not copied."""
    if isinstance(value, Scalar):
        return value.to_json()
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
    return list(value) if isinstance(value, tuple) else value


_Pairs = Iterator[tuple[int | str, Any, Any]]
"""The unequal items of two lists: what stands for them in a path, the left one, the right one."""


def _by_index(left: list[Any], right: list[Any], start: int = 0, start_b: int = 0) -> _Pairs:
    """`start` and `start_b` are where the two lists begin, if they are slices."""
    unequal = map(ne, left, right)
    yield from compress(zip(count(start), left, right), unequal)
    shared = min(len(left), len(right))
    yield from zip(count(start + shared), left[shared:], repeat(ABSENT))
    yield from zip(count(start_b + shared), repeat(ABSENT), right[shared:])


def _aligned(left: list[Hashable], right: list[Hashable]) -> _Pairs:
    """The items that the shortest edit from left to right removes, inserts or replaces."""
    from rapidfuzz.distance import Levenshtein

    ours, theirs = list(map(hash, left)), list(map(hash, right))
    most = _ALIGNMENT_BUDGET // max(len(ours), len(theirs), 1)
    # Each item that the other side lacks takes an edit, which may already be too many.
    edits = len(ours) - sum(map(set(theirs).__contains__, ours))
    if edits <= most:
        edits = Levenshtein.distance(ours, theirs, score_cutoff=most, score_hint=max(edits, 1))
    if edits > most:
        yield from _by_index(left, right)
        return
    # Stretches that are aligned as equal are compared too, since two items may share a hash.
    for edit in Levenshtein.opcodes(ours, theirs, score_hint=edits):
        sides = left[edit.src_start : edit.src_end], right[edit.dest_start : edit.dest_end]
        yield from _by_index(*sides, edit.src_start, edit.dest_start)


def _by_identity(left: list[Any], right: list[Any], keys: Sequence[str]) -> _Pairs:
    ours, theirs = _identified(left, keys), _identified(right, keys)
    pairs = chain(
        zip(ours, ours.values(), map(theirs.get, ours, repeat(ABSENT)), strict=False),
        ((identity, ABSENT, item) for identity, item in theirs.items() if identity not in ours),
    )
    unequal = (pair for pair in pairs if pair[1] != pair[2])
    while some := list(islice(unequal, _LABELS_AT_ONCE)):
        identities, lefts, rights = zip(*some, strict=True)
        yield from zip(_labels(identities, keys), lefts, rights, strict=True)


def _labels(identities: Sequence[tuple[Any, ...]], keys: Sequence[str]) -> list[str]:
    """As in `"main.c" "parse" line 9 #2`. A number follows its key, lest it pass for an index."""
    columns = (shown_values(column, _LONGEST_LABEL) for column in zip(*identities, strict=False))
    named = (
        [f"{key} {text}" if text[0] in "-0123456789" else text for text in column]
        for key, column in zip(keys, columns, strict=False)
    )
    labels = map(" ".join, zip(*named, strict=True))
    return [
        f"{label} #{identity[-1]}" if len(identity) > len(keys) else label
        for label, identity in zip(labels, identities, strict=True)
    ]


def _identified(items: list[Any], keys: Sequence[str]) -> dict[tuple[Any, ...], Any]:
    """Items by the values of their keys. From the second with the same values, its number too."""
    columns = [map(getattr, items, repeat(key), repeat(None)) for key in keys]
    identities = list(zip(*columns, strict=True))
    found = dict(zip(identities, items, strict=True))
    if len(found) == len(items):
        return found
    seen: Counter[Hashable] = Counter()
    found = {}
    for identity, item in zip(identities, items, strict=True):
        seen[identity] += 1
        found[identity if seen[identity] == 1 else (*identity, seen[identity])] = item
    return found
