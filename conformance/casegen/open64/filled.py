"""Cases for how value tables fill: the driver's events, and what the real runtime made of them."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.open64.upstream import Capture, captures, record
from profspec.values.scalars import Json

_TABLES = ("value", "icall", "cg_value", "stride")
# One capture for each runtime and word size; the rest repeat these.
_FULL = ("whirl-key-lp64-tnv", "whirl-sl-ilp32-tnv", "whirl-nokey-lp64-oldrt-tnv")
_CG = ("cg-key-lp64-all", "cg-key-ilp32-all")
_LARGE_COUNTS = ("whirl-key-lp64-large", "whirl-sl-ilp32-large")


def sites(capture: Capture) -> Iterator[tuple[str, str, Json, Json]]:
    """For each site of a value table: a name, the operation, its input and upstream's record."""
    units = capture.document()["units"]
    for index, pu in enumerate(capture.answer["pus"]):
        events = capture.fed_unit(pu)["events"]
        for table in _TABLES:
            for site, fields in enumerate(pu.get(table, [])):
                own = [event[2:] for event in events if event[:2] == [table, site]]
                name = f"{capture.name}/pu-{index}-{table.replace('_', '-')}-{site}"
                if table == "value":
                    hits = [[str(value), times] for value, times in own]
                    yield name, "fill-value", {"hits": hits}, units[index]["tables"][table][site]
                    continue
                if table == "stride":
                    own = [[start + k * step, 1] for start, step, n in own for k in range(n)]
                hits = [[str(value % 2**64), times] for value, times in own]
                request = {"table": table, "runtime": capture.fed["runtime"], "site": site}
                yield name, "fill-top", request | {"hits": hits}, record("cg_value", fields)


def add(cases: Cases) -> None:
    for capture in (captures()[name] for name in _FULL + _CG + _LARGE_COUNTS):
        for name, op, request, expected in sites(capture):
            rules = "O64-FILL-VALUE" if op == "fill-value" else "O64-FILL-TOP O64-FILL-TOP-MOVE"
            if request.get("table") == "stride":
                rules = f"O64-FILL-STRIDE {rules}"
            total = sum(times for _, times in request["hits"])
            about = f"{total} hits at one site, in {capture.fed['runtime']}."
            rounded = _rounded_by_upstream(capture, expected)
            origin = "corrected" if rounded else "captured"
            answer = {"origin": origin, "expected": expected, "upstream": rounded}
            cases.add(op, name, about, rules, variant=capture.variant, input=request, **answer)
    _wide_value_in_sl(cases)


def _wide_value_in_sl(cases: Cases) -> None:
    hits = [[str(2**32 + 5), 1], ["6", 0], ["5", 1]]
    request = {"table": "icall", "runtime": "libinstr2", "site": 1, "hits": hits}
    unused = dict.fromkeys(["clear_counter", "sample_counter", "stride_steps"], "0")
    expected: Json = unused | {"id": 1, "flag": 0, "address": "0x0", "zero_std_counter": "0"}
    expected |= {"exec_counter": "2", "values": ["5"] + ["0"] * 9, "counters": ["2"] + ["0"] * 9}
    about = "SL keeps the low 32 bits of a value, and a value seen 0 times is no hit."
    fields = {"variant": "sl", "input": request, "expected": expected}
    cases.add("fill-top", "valid/sl-wide-value", about, "O64-FILL-TOP", **fields)


def _rounded_by_upstream(capture: Capture, exact: Json) -> Json:
    """What upstream's SL reader gave in place of this value record, if that differs."""
    ours, theirs = (
        [site for unit in document["units"] for site in unit["tables"].get("value", [])]
        for document in (capture.document(), capture.upstream_document())
    )
    return next((b for a, b in zip(ours, theirs, strict=True) if a == exact != b), None)
