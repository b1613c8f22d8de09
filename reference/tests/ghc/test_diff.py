"""`diff` passes over the ids, addresses and uniques of a build, and nothing else."""

import pytest

from profspec.diff import diff
from profspec.documents import from_json
from profspec.ghc.document import Ipe, Object, Snapshot


def paths(left, right):
    return [each.path for each in diff(left, right)]


def snapshot(*stacks, first=1):
    """Each stack is a path of one-letter labels. Ids follow the order of the arguments."""
    labels = list(dict.fromkeys("".join(path for path, _ in stacks)))
    ids = {path: number for number, (path, _) in enumerate(stacks, first)}
    centres = [{"id": i, "label": x, "module": "M"} for i, x in enumerate(labels, first)]
    records = [
        {"id": ids[path], "cost_centre": labels.index(path[-1]) + first}
        | {"parent": ids.get(path[:-1]), "scc_count": count}
        for path, count in stacks
    ]
    return from_json({"cost_centres": centres, "stacks": records}, Snapshot)


def test_stacks_are_matched_by_their_path_whatever_their_ids_and_order():
    one = snapshot(("m", 0), ("ma", 1), ("mb", 2), ("mba", 3))
    assert paths(one, snapshot(("m", 0), ("mb", 2), ("mba", 3), ("ma", 1), first=50)) == []
    other = snapshot(("m", 0), ("mb", 2), ("mba", 4), ("ma", 1), ("mab", 1))
    assert paths(one, other) == [
        '$.stacks["M.m > M.b > M.a"].scc_count',
        '$.stacks["M.m > M.a > M.b"]',
    ]


def test_deep_paths_that_end_alike_are_told_apart():
    def tree(order, counts):
        starts = [("m", 0)] + [(f"m{x}cdefg"[:n], 0) for x in order for n in range(2, 7)]
        return snapshot(*starts, *zip((f"m{x}cdefg" for x in order), counts, strict=True))

    assert paths(tree("ab", (1, 2)), tree("ba", (2, 1))) == []
    assert len(paths(tree("ab", (1, 2)), tree("ba", (1, 2)))) == 2


def node(*names, address=16, span="1:1"):
    entries = [{"info": address + i, "table_name": x, "span": span} for i, x in enumerate(names)]
    return from_json({"module": "M", "next": address, "entries": entries}, Ipe)


def test_provenance_is_compared_without_addresses_and_uniques():
    one = node("sat_s2zG_info", "block_cab_info", "$dIP_rSB_info", "my_rate_info")
    moved = node("sat_sxy_info", "block_c2An_info", "$dIP_r1a_info", "my_rate_info", address=99)
    assert paths(one, moved) == []
    assert len(paths(node("my_rate_info"), node("my_rank_info"))) == 2
    assert paths(node("f_info"), node("f_info", span="2:1")) == ['$.entries["f_info"].span']
    assert paths(node("f_info"), node("g_info", "f_info")) == ['$.entries["g_info"]']


@pytest.mark.parametrize("is_exported", [False, True])
def test_only_a_local_cafs_name_ends_in_a_unique(is_exported):
    def caf(ending, encoded):
        symbol = f"M_myzu{encoded}_CAF_cc"
        centre = {"symbol": symbol, "label": f"CAF:my_{ending}", "module": "M", "is_caf": True}
        stack = {"symbol": f"{symbol}_ccs", "cost_centre": symbol}
        closures = [{"symbol": "M_x_closure", "ccs": stack["symbol"]}] * is_exported
        lists = {"cost_centres": [centre], "stacks": [stack], "static_closures": closures}
        return from_json(lists, Object)

    assert bool(paths(caf("rate", "rate"), caf("r1zZ", "r1zzZZ"))) == is_exported
