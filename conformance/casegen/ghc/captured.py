"""Cases from what GHC and its runtime really wrote and answered."""

import json
import re
from pathlib import Path

from casegen.builder import Cases
from casegen.ghc import oracle
from casegen.ghc.arithmetic import Report, words_after
from casegen.ghc.packing import CENTRE, CENTRE_KEYS, STACK, STACK_KEYS, document, unpack
from casegen.store import CASES
from profspec.files import read_input
from profspec.ghc.codec.image import write_image
from profspec.ghc.variants import target_named
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

UPSTREAM = Path(__file__).with_name("upstream")
OBJECTS = CASES / "ghc" / "captured"
_SIZES = {"x86_64": (64, 96), "i386": (36, 60), "armhf": (40, 64), "s390x": (64, 96)}
"""`sizeof` of a cost centre and of a stack."""
EMIT_RULES = {
    "static": "GHC-EMIT-STATIC",
    "dynamic": "GHC-EMIT-DYNAMIC",
    "create": "GHC-EMIT-CREATE",
    "record-create": "GHC-EMIT-RECORD-CREATE",
    "runtime-create": "GHC-EMIT-RUNTIME-CREATE",
    "enter": "GHC-EMIT-ENTER",
}
"""The rule of each action of `emit-header`."""
_GROWING = "GHC-PUSH GHC-PUSH-NEW GHC-PUSH-RECURSION GHC-ENTER-FUN-SHARED GHC-ENTER-FUN-APPEND"
_SCRIPT_RULES = {
    "enter-pairs": "GHC-ENTER-FUN-SHARED GHC-ENTER-FUN-APPEND GHC-ENTER-FUN",
    "labels": "GHC-REPORT-ORDER GHC-SCRIPT",
    "large-costs": "GHC-ALLOC GHC-REPORT-INHERIT",
    "prune-runs": "GHC-REPORT-PRUNE-EDGES GHC-REPORT-PRUNE",
    "slots": "GHC-SCRIPT GHC-SET-CCC",
    "enter": "GHC-ENTER-FUN GHC-ENTER-FUN-SHARED GHC-ENTER-FUN-APPEND",
    "inherit": "GHC-REPORT-INHERIT",
    "order": "GHC-REPORT-ORDER",
    "prune": "GHC-REPORT-PRUNE GHC-REPORT-PRUNE-EDGES",
    "prune-all": "GHC-REPORT-PRUNE",
    "pushed-caf": "GHC-ENTER-FUN-APPEND GHC-ENTER-FUN-SHARED GHC-ENTER-FUN",
    "random1": f"{_GROWING} GHC-REPORT-ORDER",
    "random2": f"{_GROWING} GHC-REPORT-PRUNE-EDGES",
    "recursion": "GHC-PUSH-RECURSION GHC-PUSH GHC-PUSH-NEW GHC-SET-CCC",
    "small-alloc": "GHC-ALLOC",
    "start": "GHC-START",
}


def load(name: str) -> Json:
    return json.loads(read_input(UPSTREAM / f"{name}.json.xz"))


def add(cases: Cases) -> None:
    for path in sorted(OBJECTS.glob("*.o.xz")):
        _object(cases, path)
    _z_encoding(cases)
    for path in sorted(UPSTREAM.glob("*-pj.expected.json.xz")):
        _live(cases, path.name.removesuffix(".expected.json.xz"))
    for path in sorted(UPSTREAM.glob("*-P.expected.json.xz")):
        _text_report(cases, path.name.removesuffix(".expected.json.xz"))
    for path in sorted(UPSTREAM.glob("headers-*")):
        _headers(cases, path.name.removesuffix(".expected.json.xz"))
    for name, rules in _SCRIPT_RULES.items():
        script, printed = (UPSTREAM / f"{name}.ops").read_text("utf-8"), load(f"{name}.expected")
        given = {"script": script, "report": "pa" if "-pa" in printed["rts_flags"] else "p"}
        about = f"The real runtime's run of a script: {script.splitlines()[0].lstrip('# ')}."
        answer, name = oracle.answer(script, printed), f"captured/{name}"
        cases.add(
            "run-stacks",
            name,
            about,
            rules,
            format="ghc-memory",
            variant="x86_64",
            expected=answer,
            input=given,
            origin="captured",
        )


def _object(cases: Cases, path: Path) -> None:
    name = path.name.removesuffix(".o.xz")
    said = load(f"{name}.expected")
    expected = oracle.object_document(said, read_input(path))
    addends = "GHC-REL" if said["word_size"] == 4 else "GHC-RELA"
    rules = (
        f"{addends} GHC-OBJECT-RECORDS GHC-OBJECT-ORDER GHC-OBJECT-FIND GHC-CAF GHC-STATIC-CLOSURE"
    )
    case = cases.add(
        "decode",
        f"captured/object/{name}",
        f"{said['source'].removeprefix('src/')} from GHC {said['ghc']}, flags {said['flags']}.",
        rules if said["cost_centres"] else "GHC-OBJECT-EMPTY",
        Data(file=f"captured/{path.name}"),
        expected=expected,
        origin="captured",
    )
    if re.fullmatch(r"basic-9.0.2-\w+|.*noprof", name):
        cases.also_identified(case, "GHC-IDENTIFY")


def _z_encoding(cases: Cases) -> None:
    def spelt(name: str, about: str, rules: str, pairs: dict[str, str]) -> None:
        fields: Json = {
            "input": {"names": list(pairs)},
            "expected": {"encoded": list(pairs.values())},
        }
        cases.add("z-encode", name, about, rules, format="ghc-object", origin="captured", **fields)

    pairs = {
        each["label"]: found[1]
        for each in load("names-9.0.2-x86_64.expected")["cost_centres"]
        if (found := re.fullmatch(r"\w+_ZZooziNames_(\w+)_(EXPR|HPC)\d*_cc", each["symbol"]))
    }
    pairs |= {"Zoo.Names": "ZZooziNames", "zoo-0.1": "zzoozm0zi1"}
    tuples = {key: value for key, value in pairs.items() if key.startswith("(")}
    about = "Labels, and what GHC 9.0.2 made of them in its symbols."
    spelt("captured/tuples", about, "GHC-Z-TUPLE", tuples)
    spelt("captured/names", about, "GHC-Z-ENCODE", {x: pairs[x] for x in pairs if x not in tuples})
    said = load("z-encode") | load("z-encode-lists")
    for name, what, rules in (
        ("valid/near-tuples", "Names at the edges of the rule", "GHC-Z-TUPLE"),
        ("valid/edges", "Names at the edges of the rule", "GHC-Z-ENCODE"),
        ("captured/ascii", "Each ASCII character, first and second", "GHC-Z-ENCODE"),
        ("captured/random", "Random names, many of them like tuples", "GHC-Z-TUPLE GHC-Z-ENCODE"),
        ("captured/brackets", "Each short name of brackets, commas and `#`", "GHC-Z-TUPLE"),
        ("captured/arities", "Tuples of both kinds with many arities", "GHC-Z-TUPLE"),
        ("captured/code-points", "Each leading digit, and look-alikes of ASCII", "GHC-Z-ENCODE"),
    ):
        about = f"{what}, as GHC's zEncodeString spells them."
        spelt(name, about, rules, said[name.partition("/")[2]])


def memory_bytes(*images: Json) -> dict[int, int]:
    """Each byte by its address. Later images lie over earlier ones."""
    return {
        each["addr"] + index: byte
        for image in images
        for each in image["ranges"]
        for index, byte in enumerate(bytes.fromhex(each["hex"]))
    }


def memory_runs(*images: Json) -> list[tuple[int, bytes]]:
    runs: list[tuple[int, bytearray]] = []
    for address, byte in sorted(memory_bytes(*images).items()):
        if not runs or runs[-1][0] + len(runs[-1][1]) != address:
            runs.append((address, bytearray()))
        runs[-1][1].append(byte)
    return [(address, bytes(data)) for address, data in runs]


def image_of(*images: Json) -> bytes:
    symbols, target = images[0]["symbols"], target_named(images[0]["arch"])
    ranges = memory_runs(*images)
    return write_image("stacks", target, symbols["CCS_MAIN"], symbols["CC_LIST"], ranges)


def _report_of(name: str) -> tuple[Json, Json]:
    """The -pj report of this program, corrected for s390x; and as it was, if that differs."""
    real = load(name.removesuffix("-P").removesuffix("-pj") + "-pj.pj")
    if "s390x" not in name:
        return real, None
    centres = [x | {"is_caf": x["src_loc"] == "<entire-module>"} for x in real["cost_centres"]]
    return real | {"cost_centres": centres}, {"is_caf": "false for every cost centre"}


def _centre(read_by_c: Json, report: Json, is_listed: bool = True) -> Json:
    (named,) = (each for each in report["cost_centres"] if each["id"] == read_by_c["ccID"])
    return {
        "id": str(named["id"]),
        **{key: named[key] for key in ("label", "module", "is_caf")},
        "srcloc": named["src_loc"],
        "is_listed": is_listed,
        **{key: str(read_by_c[key]) for key in ("mem_alloc", "time_ticks")},
    }


def _stacks(printed: Json) -> Json:
    ids = {each["ccsID"]: str(each["ccsID"]) for each in printed}
    return [oracle.live_stack(each, str(each["cc"]), ids) for each in printed]


def _live(cases: Cases, name: str) -> None:
    said, image = load(f"{name}.expected"), load(f"{name}.before.mem")
    (report, upstream), variant = _report_of(name), said["arch"]
    source = {"origin": "corrected" if upstream else "captured", "upstream": upstream}
    centres = [_centre(each, report) for each in said["before_cost_centres"]]
    case = cases.add(
        "decode",
        f"captured/memory/{name}",
        f"Basic.hs under GHC {said['ghc']}, just before its report.",
        f"{'GHC-CAF ' if upstream else ''}GHC-TREE GHC-INDEX-CELL GHC-CENTRES GHC-IMAGE",
        image_of(image),
        expected=document(
            "ghc-memory", variant, cost_centres=centres, stacks=_stacks(said["before_stacks"])
        ),
        **source,
    )
    cases.also_written(case, "GHC-WRITE")
    cases.also_identified(case, "GHC-IDENTIFY")
    about = "The memory just before the report, and the run's own -pj file."
    rules, answer = "GHC-JSON-REPORT GHC-REPORT-ORDER", oracle.flat_report(report)
    cases.like(
        case, op="json-report", name=f"captured/{name}", about=about, rules=rules, expected=answer
    )
    _single_records(cases, name, said, memory_bytes(image))


def _single_records(cases: Cases, name: str, said: Json, memory: dict[int, int]) -> None:
    variant, centres, stacks = said["arch"], said["before_cost_centres"], said["before_stacks"]
    centre_size, stack_size = _SIZES[variant]
    centre = next(each for each in centres[7:] if each["ccID"] > 100)
    keys = {"id": str(centre["ccID"]), "is_caf": True, "runtime_sees_caf": bool(centre["is_caf"])}
    keys["link"] = hex(centres[centres.index(centre) + 1]["addr"])
    data = bytes(memory[centre["addr"] + i] for i in range(centre_size))
    keys = _unpacked(variant, CENTRE, CENTRE_KEYS, data) | keys
    case = cases.add(
        "decode",
        f"captured/cost-centre/{name}",
        "A library module's CAF cost centre, once registered.",
        "GHC-CAF-RUNTIME GHC-CAF GHC-COST-CENTRE" + (" GHC-ARM-SIZE" if variant == "armhf" else ""),
        data,
        expected=document("ghc-cost-centre", variant, **keys),
        origin="captured",
    )
    cases.also_written(case, "GHC-WRITE")
    stack = max(stacks, key=lambda each: (each["depth"] > 2, each["mem_alloc"]))
    addresses = {each["ccsID"]: hex(each["addr"]) for each in stacks}
    keys = {key: str(stack[key]) for key in ("depth", "selected", *oracle.COUNTERS)}
    keys |= {"id": str(stack["ccsID"]), "parent": addresses[stack["prevStack"]]}
    keys["root"] = addresses[stack["root"]]
    keys["cost_centre"] = next(hex(x["addr"]) for x in centres if x["ccID"] == stack["cc"])
    data = bytes(memory[stack["addr"] + i] for i in range(stack_size))
    keys = _unpacked(variant, STACK, STACK_KEYS, data) | keys
    case = cases.add(
        "decode",
        f"captured/stack/{name}",
        "The stack that allocated most.",
        "GHC-STACK",
        data,
        expected=document("ghc-stack", variant, **keys),
        origin="captured",
    )
    cases.also_written(case, "GHC-WRITE")


def _unpacked(variant: str, codes: str, keys: str, data: bytes) -> Json:
    """Every field of a record, to fill in those that the C code did not print."""
    return dict(zip(keys.split(), map(str, unpack(variant, codes, data)), strict=True))


def _text_report(cases: Cases, name: str) -> None:
    said, before = load(f"{name}.expected"), load(f"{name}.before.mem")
    (report, _), variant, stacks = _report_of(name), said["arch"], _stacks(said["after_stacks"])
    listed = {each["ccID"] for each in said["after_cost_centres"]}
    unlisted = {each["cc"] for each in said["after_stacks"]} - listed
    centres = [_centre(each, report) for each in said["after_cost_centres"]]
    centres += [
        _centre(x, report, False) for x in said["before_cost_centres"] if x["ccID"] in unlisted
    ]
    case = cases.add(
        "decode",
        f"captured/memory/{name}-after",
        "After a text report, which has pruned the tree and cut CC_LIST short.",
        "GHC-CENTRES GHC-TREE",
        image_of(before, load(f"{name}.after.mem")),
        expected=document("ghc-memory", variant, cost_centres=centres, stacks=stacks),
        origin="captured",
    )
    cases.also_written(case, "GHC-WRITE")
    text = read_input(UPSTREAM / f"{name}.prof.xz").decode()
    (ticks,), (alloc,) = re.findall(r"\((\d+) ticks", text), re.findall(r"([\d,]+) bytes", text)
    rows = [line.split() for line in text.split("\n\n")[4].splitlines()]
    summary = [
        {"label": row[0], "module": row[1], "srcloc": row[2], "time_ticks": row[5]}
        | {"mem_alloc": str(int(row[6]) // said["word_size"])}
        for row in rows
    ]
    totals = {"total_ticks": ticks, "total_alloc": alloc.replace(",", "")}
    # A text report has no ids, so each row is completed by the one that `arithmetic` gives.
    centres = [_centre(each, report) for each in said["before_cost_centres"]]
    lists = {"cost_centres": centres, "stacks": _stacks(said["before_stacks"])}
    worked_out = Report(document("ghc-memory", variant, **lists), "p").text()["summary"]
    summary = [whole | row for whole, row in zip(worked_out, summary, strict=True)]
    cases.add(
        "run-report",
        f"captured/{name}",
        "The memory before a -P report; the report's head, and the stacks after it.",
        "GHC-REPORT-HIDDEN GHC-REPORT-SUMMARY GHC-REPORT-INHERIT GHC-REPORT-PRUNE GHC-REPORT-ORDER",
        image_of(before),
        format="ghc-memory",
        variant=variant,
        expected=totals | {"summary": summary, "stacks": stacks},
        input={"report": "p"},
        origin="captured",
    )


def header_histories(said: Json) -> list[tuple[Json, Json]]:
    """Each header that was seen, with the steps that the program had put its closure through."""
    steps: dict[str, list[Json]] = {}
    seen = []
    for item in said["timeline"]:
        name, event = item["name"], item["event"]
        history = steps.setdefault(name, [{"action": "static"}] if "static" in name else [])
        actions = {"create": ["dynamic"], "enter": ["enter"], "update": ["enter", "record-create"]}
        if event == "header":
            seen.append((item, list(history)))
        elif "static" not in name:
            history += [{"action": each, "era": item["era"]} for each in actions.get(event, [])]
        if (name, event) == ("pair", "create"):
            # `evaluate` runs the constructor's entry code as soon as it is built.
            history.append({"action": "enter", "era": item["era"]})
    return seen


def _headers(cases: Cases, name: str) -> None:
    said = load(f"{name}.expected")
    variant, flags = said["arch"], said["rts_flags"]
    histories = {(x["name"], x["word"]): (x, steps) for x, steps in header_histories(said)}
    for index, (item, steps) in enumerate(histories.values()):
        if item["name"] in ("pair", "staticCon", "staticFun"):
            continue
        pointers = {key: hex(item[key]) for key in ("info", "ccs")}
        title = f"{name}/{item['name']}-{index}"
        about = f"The header of `{item['name']}` in era {item['era']}, runtime flags {flags}."
        keys: Json
        keys, given, rules = pointers | {"word": hex(item["word"])}, {}, "GHC-HEADER"
        if "-hb" in flags and item["name"] != "staticCaf":
            born = [step["era"] for step in steps if step["action"] != "enter"][-1]
            used = steps[-1]["era"] if steps[-1]["action"] == "enter" else 0
            keys["biography"] = {"created": born, "is_used": bool(used), "last_used": used}
            given, rules = (
                {"options": {"heap_profile": "biography"}},
                "GHC-WORD-BIOGRAPHY GHC-HEADER",
            )
        case = cases.add(
            "decode",
            f"captured/header/{title}",
            about,
            rules,
            bytes.fromhex(item["hex"]),
            expected=document("ghc-header", variant, **keys),
            input=given,
            origin="captured",
        )
        cases.also_written(case, "GHC-WRITE")
        if "-hr" not in flags:
            cases.add(
                "emit-header",
                f"captured/{title}",
                about,
                EMIT_RULES[steps[-1]["action"]],
                format="ghc-header",
                variant=variant,
                expected={"hex": item["hex"], "words": [*map(hex, words_after(variant, 0, steps))]},
                input=pointers | {"steps": steps},
                origin="captured",
            )
    frame = said["timeline"][-1]
    updatee = int.from_bytes(
        bytes.fromhex(frame["hex"])[3 * said["word_size"] :], said["byte_order"]
    )
    keys = {"info": hex(frame["info"]), "ccs": hex(frame["ccs"]), "updatee": hex(updatee)}
    case = cases.add(
        "decode",
        f"captured/header/{name}/frame",
        "The outermost update frame of a running thread.",
        "GHC-UPDATE-FRAME",
        bytes.fromhex(frame["hex"]),
        expected=document("ghc-header", variant, **keys),
        origin="captured",
    )
    cases.also_written(case, "GHC-WRITE")
