"""Places name the values of any document, and edges say which of them are telling."""

from typing import Annotated

import msgspec
import pytest

from profspec import protocol, registry
from profspec.documents import Int32, Record
from profspec.values.edges import edges_of, moved_to
from profspec.values.places import places_in, root_of, values_in
from profspec.values.scalars import FOR_TOOLS, Address


class Leaf(Record, frozen=True, tag="leaf", tag_field="kind"):
    weight: Int32


class Link(Record, frozen=True, tag="link", tag_field="kind"):
    target: Address | None


class Tree(Record, frozen=True):
    items: list[Leaf | Link]
    children: "list[Tree]"
    note: Annotated[str, FOR_TOOLS] = ""


ROOT = root_of(Tree)
TREE = {
    "items": [{"kind": "leaf", "weight": 1}, {"kind": "link", "target": "0x2"}],
    "children": [{"items": [{"kind": "leaf", "weight": 3}], "children": [], "note": "x"}],
}


def test_a_tag_parts_places_and_a_tree_shares_them():
    names = ["children", "items", "items[]", "items[]<leaf>.weight", "items[]<link>.target"]
    assert sorted(place.name for place in places_in(ROOT)) == names
    found = {path: v for place, path, v in values_in(ROOT, TREE) if place.name == names[3]}
    assert found == {("items", 0, "weight"): 1, ("children", 0, "items", 0, "weight"): 3}


def test_a_value_of_another_shape_is_passed_over():
    odd = {"items": [{"kind": []}, {"kind": "other", "weight": 1}, 7], "children": None, "x": 1}
    assert {place.name for place, _, _ in values_in(ROOT, odd)} == {"items", "items[]", "children"}


def test_moving_to_an_edge_changes_only_the_places_that_have_it():
    moved = moved_to("is its least", ROOT, TREE, lambda place: True)
    assert moved["items"] == [{"kind": "leaf", "weight": -(2**31)}, TREE["items"][1]]
    assert moved["children"][0]["items"][0]["weight"] == -(2**31)
    assert moved_to("is its least", ROOT, TREE, lambda place: False) == TREE
    assert msgspec.json.encode(TREE).count(b"2147483648") == 0


@pytest.mark.parametrize("format", registry.formats().values(), ids=registry.formats())
def test_every_example_reaches_its_own_edge(format):
    kinds = [protocol.result_type(op, format) for op in protocol.operations_of(format)]
    edges = [edge for kind in kinds for p in places_in(root_of(kind)) for edge in edges_of(p)]
    assert edges
    assert [e.name for e in edges for example in e.examples if not e.is_reached_by(example)] == []
