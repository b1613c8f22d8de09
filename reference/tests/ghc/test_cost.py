"""A small input is cheap or is refused, and a damaged count is the field that is blamed."""

import tracemalloc
from contextlib import contextmanager

import pytest

import profspec
from casegen.ghc import files
from casegen.ghc.packers.module import Module, Pointer
from casegen.patches import patched
from profspec.diff import diff
from profspec.documents import from_json
from profspec.errors import InvalidInputError
from profspec.ghc.codec import image
from profspec.ghc.document import Ipe, LiveCostCentre, LiveStack, Provenance, Snapshot
from profspec.ghc.operations.script import run_script
from profspec.ghc.variants import target_named
from profspec.values.scalars import Address, Int64, Name

LONG, COUNT = Name(b"x" * 2**19), 200
TARGET = target_named("x86_64")


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20
    finally:
        tracemalloc.stop()


def object_of_labels(step):
    module = Module("x86_64")
    text = module.string(LONG)
    for index in range(COUNT):
        label = text._replace(addend=text.addend + index * step)
        module.define(f"M_c{index}_cc", bytes(64), None, label, *[module.string(b"M")] * 2)
    return module.object()


def object_of_closures():
    module = Module("x86_64")
    for index in range(COUNT):
        module.define(f"M_{index}_closure", bytes(24), Pointer(str(LONG)), Pointer("CCS_DONT_CARE"))
    return module.object()


def memory_image():
    ids = [Int64(number) for number in range(COUNT)]
    centres = [LiveCostCentre(id=each, label=LONG) for each in ids]
    stacks = [LiveStack(id=x, cost_centre=x, parent=Int64(x - 1) if x else None) for x in ids]
    return profspec.encode(Snapshot(cost_centres=centres, stacks=stacks))


def ipe_image():
    entries = [Provenance(info=Address(1), table_name=LONG)] * COUNT
    return profspec.encode(Ipe(module=Name(b"M"), entries=entries, is_compressed=True))


@pytest.mark.parametrize(
    "make", [lambda: object_of_labels(0), object_of_closures, memory_image, ipe_image]
)
def test_a_name_that_many_records_share_is_held_once(make):
    data = make()
    with within(12):
        assert list(diff(profspec.decode(data), profspec.decode(data))) == []


def test_strings_that_overlap_cannot_outgrow_the_input():
    data = object_of_labels(1)
    with within(40):
        assert [each.rule for each in profspec.check(data)] == ["GHC-LIMIT"]


def small_node(**keys):
    entries = [{"info": 1, "table_name": "a"}, {"info": 2, "table_name": "b"}]
    return profspec.encode(from_json({"module": "M", "entries": entries, **keys}, Ipe))


def node_field(name):
    return image.HEADER.size + image.RANGE.size + TARGET.ipe_node.fields[name].offset


def test_a_frame_is_not_unpacked_to_a_size_far_beyond_the_input():
    data = patched(small_node(is_compressed=True), node_field("len_strings"), TARGET.word(2**28))
    assert [each.rule for each in profspec.check(data)] == ["GHC-LIMIT"]
    entries = [Provenance(info=Address(1), table_name=Name(LONG + b"%d" % x)) for x in range(40)]
    with pytest.raises(InvalidInputError, match="GHC-LIMIT"):
        profspec.encode(Ipe(module=Name(b"M"), entries=entries, is_compressed=True))


@pytest.mark.slow
def test_a_short_script_cannot_make_a_huge_tree():
    deep, wide = [f"d{x}" for x in range(200)], [f"w{x}" for x in range(40)]
    lines = [f"cc {x}" for x in deep + wide] + [f"scc {x} 0 1" for x in deep] + ["save 0"]
    lines += [f"set MAIN\nscc {x} 0 1\nscc {y} 0 1\nenter 0" for x in wide for y in wide]
    with pytest.raises(InvalidInputError, match="GHC-LIMIT"):
        run_script("\n".join(lines), TARGET)


@pytest.mark.parametrize("value", [77, 0x7FFF])
@pytest.mark.parametrize(
    ("data", "offset"),
    [
        (small_node(), image.HEADER.fields["num_ranges"].offset),
        (small_node(), image.HEADER.size + image.RANGE.fields["len_data"].offset + 1),
        *(
            (small_node(is_compressed=is_compressed), node_field(name))
            for is_compressed in (False, True)
            for name in ("num_entries", "len_entries", "len_strings")
        ),
        (files.sample("x86_64").object(), 60),
        (files.sample("i386").object(), 48),
    ],
    ids=lambda each: each if isinstance(each, int) else "",
)
def test_a_count_that_is_too_large_is_blamed(data, offset, value):
    (finding,) = profspec.check(patched(data, offset, value.to_bytes(2, "little")))
    assert 0 <= offset - finding.offset <= 1
