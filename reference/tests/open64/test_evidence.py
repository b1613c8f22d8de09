"""What the rules say was measured, measured again on the captures.

Nothing here calls the reference: the tests look at the real runtimes' bytes, at what they were fed,
and at what upstream's reader returned.
"""

import math
import re
import struct
from itertools import pairwise

import pytest

from casegen.open64.upstream import captures

ALL = list(captures().values())
WHIRL = [each for each in ALL if each.answer["family"] == "whirl"]
CG = [each for each in ALL if each.answer["family"] == "cg"]
COMPILED = [each for each in ALL if each.fed is None]
# Each table's stem in upstream's PU header, and the size of a record: usually, and in SL.
TABLES = {
    "invoke": ("inv", 8, 8),
    "branch": ("br", 16, 16),
    "loop": ("loop", 48, 48),
    "short_circuit": ("scircuit", 24, 24),
    "call": ("call", 24, 24),
    "icall": ("icall", 216, 112),
    "value": ("value", 176, 132),
    "value_fp_bin": ("value_fp_bin", 40, 40),
    "edge": ("edge", 8, 8),
    "cg_value": ("value", 216, 112),
    "stride": ("stride", 216, 112),
    "cache": ("cache", 48, 48),
}


def branch_of(capture):
    return capture.variant.removesuffix("-be")


def word(capture, at):
    return int.from_bytes(
        capture.data[at : at + 4], "big" if "-be" in capture.variant else "little"
    )


def records(table):
    found = [record for each in ALL for pu in each.answer["pus"] for record in pu.get(table, [])]
    assert found
    return found


def regions(capture):
    """The start and end of every region that is not empty, in file order."""
    header = capture.answer["header"]
    found = [
        (0, 48),
        (header["fb_pu_hdr_offset"], header["fb_pu_hdr_num"] * header["fb_pu_hdr_ent_size"]),
        (header["fb_str_table_offset"], header["fb_str_table_size"]),
    ]
    for pu in capture.answer["pus"]:
        at, base = pu["header"], header["fb_profile_offset"] + pu["header"]["pu_file_offset"]
        for table, (stem, *sizes) in TABLES.items():
            if sites := pu.get(table):
                size = sizes[branch_of(capture) == "sl"]
                found.append((base + at[f"pu_{stem}_offset"], len(sites) * size))
        for table, stem in (("switch", "switch"), ("compgoto", "cgoto")):
            lengths = [len(site["freq_targets"]) for site in pu.get(table, [])]
            found.append((base + at[f"pu_{stem}_offset"], 8 * sum(lengths)))
            found.append((base + at[f"pu_{stem}_target_offset"], 4 * len(lengths)))
    return sorted((start, start + size) for start, size in found if size)


def frequencies(value):
    """Every `[type, value]` in some of an answer."""
    match value:
        case [int(), float()]:
            yield value
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from frequencies(item)


@pytest.mark.confirms("O64-HEADER-SIZE", "O64-MAGIC", "O64-VERSION", "O64-PU-HEADER-SIZE")
def test_the_file_header():
    assert {each.data[:5] for each in WHIRL} == {b"\x7fINS\0"}
    assert {each.data[:16] for each in CG} == {b"0123456789abcde\0"}
    assert {word(each, 16) for each in ALL} == {2}
    sizes = {(branch_of(each), word(each, 28)) for each in ALL}
    assert sizes == {("key", 152), ("loongson", 152), ("sl", 148), ("nokey", 128)}
    assert {len(each.data) for each in WHIRL if not each.answer["pus"]} == {48}
    assert {regions(each)[1][0] for each in ALL if each.answer["pus"]} == {48}


@pytest.mark.confirms("O64-PHASE")
def test_the_compiler_writes_the_phase_that_it_was_given():
    phases = {(int(re.search(r"-ph(\d)", each.name)[1]), word(each, 44)) for each in COMPILED}
    assert phases == {(0, 0), (1, 1), (2, 2), (3, 3)}


@pytest.mark.confirms("O64-PU-BOUNDS", "O64-STRING-BOUNDS", "O64-TABLE-BOUNDS", "O64-OVERLAP")
def test_regions_lie_in_the_file_and_apart():
    for capture in ALL:
        found = regions(capture)
        assert {start - end for (_, end), (start, _) in pairwise(found)} <= {0, 4}, capture.name
        assert found[-1][1] <= len(capture.data), capture.name


@pytest.mark.confirms("O64-CG-END")
def test_only_a_cg_file_has_a_byte_after_its_last_region():
    assert {each.data[regions(each)[-1][1] :] for each in CG} == {b"\0"}
    assert {each.data[regions(each)[-1][1] :] for each in WHIRL} == {b""}


@pytest.mark.confirms("O64-STRIDE-BASE")
def test_the_base_of_a_cg_unit_is_zero():
    assert {each.answer["header"]["fb_profile_offset"] for each in CG} == {0}
    assert {pu["header"]["pu_file_offset"] for each in CG for pu in each.answer["pus"]} == {0}


@pytest.mark.confirms("O64-FREE-LAYOUT")
def test_the_families_differ_in_order_and_alignment():
    for capture in (each for each in ALL if each.answer["pus"]):
        has_headers_first = capture.answer["header"]["fb_pu_hdr_offset"] == 48
        assert has_headers_first == (capture in CG), capture.name
    assert {start % 4 for each in WHIRL for start, _ in regions(each)} == {0}
    assert {start % 4 for each in CG for start, _ in regions(each)} > {0}


@pytest.mark.confirms("O64-EMPTY-REGION")
def test_an_empty_region_may_start_where_the_file_ends():
    empty = [each for each in WHIRL if not each.answer["pus"]]
    assert {(word(each, 24), word(each, 36), len(each.data)) for each in empty} == {(48, 48, 48)}


@pytest.mark.confirms("O64-NAME-BOUNDS", "O64-NAME-OVERLAP", "O64-LOOKUP")
def test_each_name_has_its_own_bytes_and_terminator_even_if_it_is_there_twice():
    for capture in ALL:
        header, strings = capture.answer["header"], b""
        for pu in capture.answer["pus"]:
            assert pu["header"]["pu_name_index"] == len(strings), capture.name
            strings += pu["name"].encode() + b"\0"
        assert (
            capture.data[header["fb_str_table_offset"] :][: header["fb_str_table_size"]] == strings
        )
    assert captures()["whirl-key-ilp32-odd"].data.count(b"dup.c/same\0") == 2


@pytest.mark.confirms("O64-FREQ-VALUE")
def test_counts_are_finite_and_not_negative():
    counts = [n for each in ALL for kind, n in frequencies(each.answer["pus"]) if kind >= 0]
    assert min(counts) == 0
    assert all(math.isfinite(count) and count.is_integer() for count in counts)


@pytest.mark.confirms("O64-SWITCH-LENGTH")
def test_a_switch_has_a_target_for_each_case_and_one_for_the_default():
    extra = {
        len(site["freq_targets"]) - len(cases)
        for each in WHIRL
        for pu in (each.answer["pus"] if each.fed and not each.name.endswith("big") else ())
        for site, cases in zip(
            pu["switch"], each.fed_unit(pu)["sites"].get("switch", []), strict=True
        )
    }
    assert extra == {1}
    assert all(site["freq_targets"] for site in records("compgoto"))


@pytest.mark.confirms("O64-VALUE-COUNT")
def test_a_value_record_uses_from_none_to_all_of_its_slots():
    used = [record["num_values"] for record in records("value")]
    assert (min(used), max(used)) == (0, 10)


@pytest.mark.confirms("O64-MERGE-CHECKSUM")
def test_a_checksum_is_the_number_of_sites_whatever_the_run():
    seen = {}
    for capture in COMPILED:
        for pu in capture.answer["pus"]:
            sites = sum(len(pu[table]) for table in pu.keys() - {"name", "header", "icall"})
            assert pu["header"]["pu_checksum"] == sites
            assert seen.setdefault((capture.name.rpartition("-n")[0], pu["name"]), sites) == sites


@pytest.mark.confirms("O64-WRITE-MARKERS")
def test_key_runtimes_write_the_markers_and_loongson_ones_do_not():
    found = {
        (branch_of(each), each.answer["family"], (word(each, at + 132), word(each, at + 136)))
        for each in ALL
        for at in range(word(each, 24), word(each, 24) + 152 * word(each, 32), 152)
        if word(each, 28) == 152
    }
    key = {("key", family, (444, 666)) for family in ("whirl", "cg")}
    assert {each for each in found if each[0] == "key" or each[2] == (444, 666)} == key
    assert {family for branch, family, _ in found - key} == {"whirl", "cg"}


@pytest.mark.confirms("O64-WRITE-ZERO")
def test_garbage_differs_between_runs_and_holds_pointers():
    runs = [each for each in COMPILED if each.name.startswith("opencc-tour-m64-O0")]
    leftovers = {struct.unpack_from("<Q", each.data, 8)[0] for each in runs}
    assert len(leftovers) == len(runs) == 3
    assert all(2**40 < leftover < 2**47 for leftover in leftovers), [*map(hex, leftovers)]
