"""Runs of a position-independent program, which is loaded at another address each time."""

import pytest
from msgspec.structs import replace

import profspec
from casegen.open64.upstream import captures
from profspec import registry
from profspec.diff import diff
from profspec.documents import to_json, to_text
from profspec.open64.merge import Merger
from profspec.open64.model.merging import merge

BASES = (0x5555_5555_4000, 0x55D0_C0A1_2000, 0x5634_0000_0000)


def built(units, variant="key"):
    document = {"format": "open64", "variant": variant, "units": units}
    return profspec.encode(profspec.read_document(to_text(document)))


def run(functions, calls, variant="key"):
    """Functions by name and address. The first makes the calls, each a target and a count."""
    units = [{"name": name, "address": hex(address)} for name, address in functions]
    site = {"values": [hex(target) for target in calls], "counters": list(calls.values())}
    units[0]["tables"] = {"icall": [site]}
    return built(units, variant)


def moved(name, distance):
    """A real run, as if loaded elsewhere. That changes the order of its PUs too."""
    document = captures()[name].document()
    for unit in document["units"]:
        unit["address"] = hex(int(unit["address"], 16) + distance)
        for site in unit["tables"]["icall"]:
            site["values"] = [hex(int(v, 16) and int(v, 16) + distance) for v in site["values"]]
    return built(sorted(document["units"], key=lambda unit: int(unit["address"], 16) % 1009))


def merged(*files):
    merger = Merger()
    for file in files:
        merger.add(file)
    data = merger.result()
    assert profspec.decode(data) == merge([*map(profspec.decode, files)])
    return data


def calls_in(data):
    """The first PU's calls, found as the compiler finds them: by exactly a PU's address."""
    units = profspec.decode(data).units
    names = {unit.address: unit.name.decode() for unit in units}
    assert len(names) == len(units)
    (site,) = units[0].tables.icall
    return {names.get(v, v): n for v, n in zip(site.values, site.counters, strict=True) if n}


def differences(left, right):
    changes = diff(*map(profspec.decode, (left, right)))
    return [(each.path, to_json(each.left), to_json(each.right)) for each in changes]


def test_real_runs_merge_alike_wherever_they_were_loaded():
    names = [f"opencc-tour-m64-O0-ph0-n{n}" for n in (3, 12, 200)]
    together = merged(*map(moved, names, BASES))
    assert differences(together, merged(*(captures()[name].data for name in names))) == []
    shown = "\n".join(registry.find_format("open64").views().show(together, None, {}))
    assert "tour.c/apply #0: tour.c/square " in shown
    assert "0x" not in shown


@pytest.mark.parametrize("variant", ["key", "nokey-be", "loongson"])
def test_a_target_keeps_all_its_calls(variant):
    runs = [run([("main", at), ("f2", at + 64)], {at + 64: 5}, variant) for at in BASES]
    assert calls_in(merged(*runs)) == {"f2": 15}


@pytest.mark.parametrize("variant", ["key", "sl-be"])
def test_functions_and_other_targets_that_share_an_address_stay_apart(variant):
    runs = [
        run([("main", 16), ("f", 32)], {32: 1, 48: 2, 1: 4}, variant),
        run([("main", 64), ("g", 32), ("h", 48), ("f", 80)], {32: 8, 48: 16, 80: 32}, variant),
    ]
    assert calls_in(merged(*runs)) == {"f": 33, "g": 8, "h": 16, 48: 2, 1: 4}


def test_a_32_bit_target_gets_its_functions_sign_extended_address():
    high = 0xFFFF_FFFF_0000_0000
    runs = [
        run([("main", high + at), ("f", high + at + 64)], {at + 64: 5})
        for at in (0xF700_0000, 0xF7A0_0000)
    ]
    assert calls_in(merged(*runs)) == {"f": 10}
    assert differences(*runs) == []


def test_functions_of_one_name_are_paired_by_the_order_of_their_addresses():
    def twins(at, order):
        low, high = ({"name": "f", "address": at + n, "checksum": n} for n in (0, 64))
        return built([low, high][::order])

    runs = twins(0x1000, 1), twins(0x9000, -1)
    assert differences(*runs) == []
    assert [unit["checksum"] for unit in to_json(profspec.decode(merged(*runs)))["units"]] == [
        0,
        64,
    ]


def test_moving_a_real_run_makes_no_difference():
    assert differences(*(moved("opencc-tour-m64-O0-ph0-n200", at) for at in BASES[:2])) == []


ONE, OTHER, _ = BASES
LIBRARY = 0x7F00_0000_0000


@pytest.mark.parametrize(
    ("base", "first", "second", "expected"),
    [
        (OTHER, ONE + 64, OTHER + 128, ("f", "g")),
        (OTHER, ONE + 64, ONE + 64, ("f", hex(ONE + 64))),
        (OTHER, ONE + 0x500, OTHER + 0x500, None),
        (OTHER, ONE + 0x500, OTHER + 0x1500, (hex(ONE + 0x500), hex(OTHER + 0x1500))),
        (OTHER, LIBRARY + 0x120, LIBRARY + 0x77120, None),
        (OTHER, LIBRARY + 0x120, LIBRARY + 0x77130, ("0x7f0000000120", "0x7f0000077130")),
        (ONE, LIBRARY, LIBRARY + 0x1000, ("0x7f0000000000", "0x7f0000001000")),
    ],
)
def test_diff_tells_another_target_from_a_moved_one(base, first, second, expected):
    left, right = (
        run([("main", at), ("f", at + 64), ("g", at + 128)], {target: 5})
        for at, target in ((ONE, first), (base, second))
    )
    path = '$.units["main"].tables.icall[0].values[0]'
    assert differences(left, right) == ([(path, *expected)] if expected else [])


def test_a_long_name_is_not_repeated_for_every_call_of_it():
    def calling(name):
        sites = [{"values": [64] * 10, "counters": [1] * 10}] * 100
        return profspec.decode(built([{"name": name, "address": 64, "tables": {"icall": sites}}]))

    left = calling("f" * 100_000)
    (found,) = diff(left, replace(left, units=[]))
    assert len(to_text(found.left)) < 500_000
    assert len(list(diff(left, calling("f" * 99_999 + "g")))) == 2
