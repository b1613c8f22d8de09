"""The outline of an explanation, from the paths and labels of its spans."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from profspec.schema.spans import Span


@dataclass
class Item:
    """What the first step of a path names, as `pus[3]` in `pus[3].branches[0].taken`."""

    path: str
    first: int
    """The number of its first span."""
    label: str = ""
    lists: dict[str, int] = field(default_factory=dict)
    """Its lists, as `branches`, each with the number of its first span."""


def place_of(span: Span) -> tuple[str, str]:
    """The item that holds a span, and the list within it. Either may be empty."""
    item, _, rest = span.path.partition(".")
    name, is_list, _ = rest.partition(".")[0].partition("[")
    return item if rest else "", name if is_list else ""


def outline(spans: Iterable[Span]) -> dict[str, Item]:
    """The items by path. Those of one list stand together and in order, wherever they lie."""
    items: dict[str, Item] = {}
    for number, span in enumerate(spans):
        path, list_name = place_of(span)
        if not path:
            continue
        if path not in items:
            items[path] = Item(path, number)
        if span.label:
            items[path].label = f"{items[path].label} {span.label}".strip()
        if list_name:
            items[path].lists.setdefault(list_name, number)
    kinds: dict[str, list[Item]] = {}
    for path, item in items.items():
        kinds.setdefault(path.partition("[")[0], []).append(item)
    return {
        item.path: item
        for kind in kinds.values()
        for item in sorted(kind, key=lambda each: (len(each.path), each.path))
    }
