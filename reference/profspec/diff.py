"""Where two documents differ in meaning, whatever their variants."""

from collections import Counter
from collections.abc import Iterator, Sequence

from profspec import registry
from profspec.compare import ABSENT, Difference, describe
from profspec.documents import Document, to_json
from profspec.scalars import Json


def diff(left: Document, right: Document) -> Iterator[Difference]:
    """`expected` is the left value and `actual` the right. An absent key equals an empty one."""
    if left.format != right.format:
        return iter([Difference("$.format", left.format, right.format)])
    format = registry.find_format(left.format)
    comparison = _Comparison({"variant", *format.layout_keys}, dict(format.identity_keys))
    return comparison.values("$", to_json(left), to_json(right))


class _Comparison:
    def __init__(self, ignored: set[str], identity_keys: dict[str, tuple[str, ...]]) -> None:
        self._ignored, self._identity_keys = ignored, identity_keys

    def values(self, path: str, ours: Json, theirs: Json, key: str = "") -> Iterator[Difference]:
        if ours == theirs or all(side in (ABSENT, None, []) for side in (ours, theirs)):
            return
        if isinstance(ours, dict) and isinstance(theirs, dict):
            for name in ours | theirs:
                if name not in self._ignored:
                    sides = ours.get(name, ABSENT), theirs.get(name, ABSENT)
                    yield from self.values(f"{path}.{name}", *sides, name)
        elif isinstance(ours, list) and isinstance(theirs, list):
            left, right = (
                _labelled(side, self._identity_keys.get(key, ())) for side in (ours, theirs)
            )
            for label in left | right:
                sides = left.get(label, ABSENT), right.get(label, ABSENT)
                yield from self.values(f"{path}[{label}]", *sides)
        else:
            yield Difference(path, ours, theirs)


def _labelled(items: list[Json], keys: Sequence[str]) -> dict[str, Json]:
    """The items by what identifies them: their keys if they have any, otherwise their index."""
    if not keys:
        return {str(index): item for index, item in enumerate(items)}
    seen: Counter[str] = Counter()
    labelled = {}
    for item in items:
        label = " ".join(describe(item.get(key), width=10_000) for key in keys)
        seen[label] += 1
        labelled[label if seen[label] == 1 else f"{label} #{seen[label]}"] = item
    return labelled
