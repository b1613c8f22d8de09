"""The fast readers and writers of images take ordinary input, and refuse all that the plain do."""

from itertools import pairwise, product

import msgspec
import pytest
from msgspec.structs import replace

import profspec
from casegen.patches import patched
from profspec import InvalidInputError, registry
from profspec.documents import from_json
from profspec.ghc import ipe
from profspec.ghc.codec import image
from profspec.ghc.codec.ipe_reader import NodeReader
from profspec.ghc.codec.memory import reader, writer
from profspec.ghc.document import IndexCell, Snapshot
from profspec.ghc.variants import NAMES, target_named
from profspec.values.scalars import Int64, Name, UInt64
from profspec_conformance.suite.cases import bundled_folder, load_cases

each_format = pytest.mark.parametrize("name", ["ghc-memory", "ghc-ipe"])


@pytest.fixture
def without_fallback(monkeypatch):
    monkeypatch.setattr(reader, "decode", None)
    monkeypatch.setattr(writer, "encode", None)
    monkeypatch.setattr(NodeReader, "entries", None)
    monkeypatch.setattr(ipe, "tables_of", None)


def outcome(action, *arguments):
    try:
        return action(*arguments)
    except InvalidInputError as error:
        return error.finding


def engines(name):
    format = registry.find_format(name)
    return format.fast_codec(), format.codec()


def in_pieces(data, name, size):
    """The same image, with its one range cut into many."""
    opened = image.read_image(data, name, None)
    ((start, end, _, _),) = opened.extents
    cuts = pairwise([*range(start, end, size), end])
    ranges = [(low, opened.memory.peek(low, high - low)) for low, high in cuts]
    roots = opened.start.value, opened.cc_list.value
    return image.write_image(opened.content, opened.memory.target, *roots, ranges)


@each_format
@pytest.mark.parametrize("variant", NAMES)
def test_a_generated_file_takes_the_fast_path_whole_or_in_pieces(name, variant, without_fallback):
    fixture = profspec.generate(name, 1, variant)
    assert profspec.decode(fixture.data) == fixture.expected
    assert profspec.decode(in_pieces(fixture.data, name, 37)) == fixture.expected


@pytest.mark.parametrize(
    ("layout", "is_compressed"), [("9.6", False), *product(["9.10.1", "9.12"], [False, True])]
)
def test_each_kind_of_node_takes_the_fast_path(layout, is_compressed, without_fallback):
    node = profspec.generate("ghc-ipe", 1).expected
    node = replace(node, layout=layout, is_compressed=is_compressed, unit=Name(b""))
    assert profspec.decode(profspec.encode(node)) == node


def test_the_memory_of_real_programs_takes_the_fast_path(without_fallback):
    cases = [
        each
        for each in load_cases([bundled_folder() / "ghc"])
        if each.name.startswith("ghc/decode/captured/") and each.stored.format == "ghc-memory"
    ]
    assert cases
    for case in cases:
        document = profspec.decode(case.data())
        assert profspec.decode(profspec.encode(document)) == document


@each_format
def test_a_file_in_pieces_is_explained_as_a_whole_one_is(name):
    def fields(data):
        spans = registry.find_format(name).views().explain(data, None, {})
        inner = [x for x in spans if not x.path.startswith(("header", "ranges"))]
        assert all(data[x.offset] == whole[offsets[x.path]] for x in inner)
        return {msgspec.structs.replace(x, offset=0) for x in inner}

    whole = profspec.generate(name, 1).data
    offsets = {
        x.path: x.offset for x in registry.find_format(name).views().explain(whole, None, {})
    }
    assert fields(in_pieces(whole, name, 37)) == fields(whole)


@pytest.fixture(scope="module")
def tree():
    """Two branches, one below a CAF, that share cost centres. One has a back edge."""
    centres = [{"id": n, "label": x, "is_caf": x == "c"} for n, x in enumerate("mcab")]
    places = [(0, None), (1, 0), (2, 1), (3, 2), (3, 0), (2, 4)]
    stacks = [{"id": n, "cost_centre": c, "parent": p} for n, (c, p) in enumerate(places)]
    stacks[3]["index_table"] = [{"stack": 2, "is_back_edge": True}]
    written = from_json({"cost_centres": centres, "stacks": stacks}, Snapshot)
    return profspec.decode(profspec.encode(written, "i386"))


def test_a_tree_with_any_pointer_turned_to_another_record_is_read_alike(tree):
    fast, plain = engines("ghc-memory")
    data, target = plain.encode(tree, None), target_named("i386")
    plan = writer.plan_for(target, len(tree.cost_centres), len(tree.stacks), num_cells=6)
    first = image.HEADER.size + image.RANGE.size
    for at in range(first, first + plan.strings - plan.cc_list, 4):
        stored = target.number(data[at : at + 4])
        kinds = [x for x in (plan.centres, plan.stacks, plan.cells) if stored in x]
        for value in 0, 1, plan.stacks[0], plan.cells[0], *(kinds[0] if kinds else ()):
            question = patched(data, at, target.word(value)), None, {}
            assert outcome(fast.decode, *question) == outcome(plain.decode, *question), (at, value)


def changed(document, key, changes):
    """The document with each of the changes to each record of a list, and without each record."""
    records = getattr(document, key)
    for at, record in enumerate(records):
        for instead in [], [record] * 2, *([replace(record, **each)] for each in changes(record)):
            yield replace(document, **{key: [*records[:at], *instead, *records[at + 1 :]]})


def test_any_change_to_one_record_of_a_tree_is_written_alike(tree):
    ids = [Int64(number) for number in range(7)]
    cells = [IndexCell(stack=x, is_back_edge=y) for x in ids for y in (False, True)]

    def of_stack(stack):
        yield from ({key: x} for key in ("id", "cost_centre") for x in [*ids, Int64(2**40)])
        yield from ({key: x} for key in ("parent", "root", "depth") for x in [*ids, None])
        yield from ({"index_table": [*stack.index_table, cell]} for cell in cells)
        yield from ({"index_table": x} for x in (None, [], stack.index_table[::-1]))
        yield {"time_ticks": UInt64(2**40)}

    def of_centre(centre):
        return *({"id": x} for x in ids), {"is_listed": False}, {"label": Name(b"a\0")}

    fast, plain = engines("ghc-memory")
    for each in *changed(tree, "stacks", of_stack), *changed(tree, "cost_centres", of_centre):
        assert outcome(fast.encode, each, None) == outcome(plain.encode, each, None), each
