"""The cases of `recover`. These are made up; `newer` has excerpts of real ones."""

import base64
from functools import partial

from casegen.builder import Cases
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.module import ENTRY
from casegen.ghc.packers.program import BLOCK, HEAP, MAIN_ID, Node, Program
from casegen.ghc.packing import VARIANTS
from casegen.patches import patched
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

NODES = [
    Node("MAIN", words=1, ticks=2),
    Node("IDLE", ticks=30),
    Node("CAF1", words=400),
    Node("b", 2, entries=5, words=6000, ticks=7),
    Node("a", 2, entries=5),
    Node("c", 2, entries=9, ticks=100),
    Node("empty", 0),
    Node("a", 3, entries=1, words=20),
]
_REPORTED = [(0, 0), (2, 1), (5, 2), (4, 2), (3, 2), (7, 3), (1, 1), (6, 1)]
"""Each node's index and depth, in the report's order."""
BIAS = 0x10003000
_SECOND_SEGMENT = 64 + 56
"""Where a 64-bit core has the type of the segment that holds the build id."""


def expected(program: Program) -> Json:
    ids, word = {label: str(i) for i, label in enumerate(program.labels, 1)}, program.module.word
    return {
        "total_ticks": "139",
        "total_alloc": str(6421 * word),
        "cost_centres": [
            {"id": ids[x], "label": x, "module": "M", "src_loc": "M.hs:1", "is_caf": x == "CAF1"}
            for x in reversed(ids)
        ],
        "nodes": [
            {"depth": depth, "id": ids[node.label], "entries": str(node.entries)}
            | {"alloc": str(node.words * word), "ticks": str(node.ticks)}
            for node, depth in ((NODES[index], depth) for index, depth in _REPORTED)
        ],
    }


def given(executable: bytes) -> Json:
    return {"executable": base64.b64encode(executable).decode()}


def add_valid(
    cases: Cases,
    name: str,
    about: str,
    rules: str,
    program: Program,
    core: bytes,
    answer: Json = None,
) -> StoredCase:
    # Many cases share an executable, so it is kept in one file.
    stem = f"recover/{'pie' if program.bias else 'fixed'}-{program.variant}.executable"
    shared = cases.store.json(f"{stem}.json", given(program.executable())["executable"])
    name, answer = f"valid/{name}-{program.variant}", answer or expected(program)
    fields = {"format": "ghc-memory", "variant": program.variant, "input": {"executable": shared}}
    return cases.add("recover", name, about, rules, core, expected=answer, **fields)


def add(cases: Cases) -> None:
    valid = partial(add_valid, cases)
    for variant in VARIANTS:
        program = Program(variant, NODES, BIAS).run()
        about = "A position-independent program, without the pages that it never wrote."
        pie = valid(
            "pie-kernel", about, "GHC-CORE-BIAS GHC-CORE-MEMORY", program, program.core(False)
        )
        program = Program(variant, NODES).run()
        fixed = valid(
            "whole",
            "A core with every page.",
            "GHC-CORE-MEMORY GHC-JSON-REPORT",
            program,
            program.core(),
        )
    program = Program("x86_64", NODES).run()
    about = "The strings are only in the executable."
    kernel = valid("kernel", about, "GHC-CORE-MEMORY", program, program.core(False))
    program.poke(program.at("CC_LIST"), "W", program.at("CC_MAIN"))
    program.poke(program.at("CC_MAIN") + 32, "QQQQ", 1, 2, 0, 0)
    about = "A report has summed the cost centres, and cut CC_LIST to one."
    valid("list-cut", about, "GHC-CORE-CENTRES", program, program.core())

    def sorting(name: str, about: str, parent: int, kept: list[int]) -> None:
        program = Program("i386", NODES, stride=BLOCK + 136).run()
        program.list_arena()
        program.poke(program.at("CC_MAIN") + 16, "Q", 1)
        program.link_table(parent, kept)
        valid(name, about, "GHC-CORE-DETACHED", program, program.core())

    about = "MAIN's table is being sorted, and its static children are detached."
    sorting("sorting-main", about, 0, [6])
    sorting("sorting-caf", "A table is being sorted; only the arena leads to two children.", 2, [3])
    sorting("sorting-newest", "The report has begun, and the newest stack is detached.", 3, [])
    program = Program("x86_64", NODES).run()
    program.poke(program.stack_at(3), "W", MAIN_ID)
    program.poke(program.stack_at(3) + 16, "W", 0xDEAD0000)
    program.poke(program.stack_at(3) + 32, "WW", 0, 77)
    program.poke(program.cell_at(4), "W", 0)
    program.poke(program.stack_at(4) + 24, "W", program.cell_at(9))
    program.poke(program.cell_at(9), "4W", 0, 0xDEAD0000, 0, 1)
    about = "A crash has spoilt an id, a parent, a root, a depth, a key and a back edge."
    valid("spoilt", about, "GHC-CORE-WALK", program, program.core())
    program = Program("x86_64", NODES).run()
    links = program.at("M_a_cc"), program.stack_at(0), 0, program.stack_at(0)
    program.poke(program.stack_at(len(NODES)), "7Q", MAIN_ID + len(NODES), *links, 1, 0xEEEE)
    program.poke(program.at("CCS_ID"), "Ii", MAIN_ID + len(NODES) + 1, -1)
    about = "A push has taken an id, and has not yet cleared or linked its stack."
    valid("mid-push", about, "GHC-CORE-DETACHED", program, program.core())
    _wrong_cores(cases, fixed, pie, kernel)
    program = Program("s390x", NODES).run()
    stripped = program.module.linked(table_type=elf_files.PROGBITS)
    as_object = patched(program.executable(), 17, b"\1")
    del program.module.symbols["CC_LIST"]
    about = "The executable has no symbols."
    cases.damaged(fixed, "invalid/memory/stripped", about, "GHC-STRIPPED", input=given(stripped))
    about = "The executable lacks CC_LIST."
    cases.damaged(
        fixed,
        "invalid/memory/not-profiled",
        about,
        "GHC-CORE-KIND",
        input=given(program.executable()),
    )
    about = "The executable's type is that of an object."
    cases.damaged(fixed, "invalid/memory/object", about, "GHC-CORE-KIND", input=given(as_object))


def _wrong_cores(cases: Cases, fixed: StoredCase, pie: StoredCase, kernel: StoredCase) -> None:
    """`fixed` and `pie` are for s390x, and `kernel` for x86_64."""
    program = Program("s390x", NODES).run()
    core, moved = program.core(), Program("s390x", NODES, BIAS)
    no_id = patched(core, _SECOND_SEGMENT, bytes(4))
    unloaded = Program("s390x", NODES, BIAS)
    unloaded.data = unloaded.module.data

    def damaged(parent: StoredCase, name: str, about: str, rule: str, data: bytes) -> None:
        cases.damaged(parent, f"invalid/memory/{name}", about, rule, data)

    about = "The core's type is that of an executable."
    damaged(fixed, "not-a-core", about, "GHC-CORE-KIND", patched(core, 17, b"\2"))
    about = "The build id differs."
    damaged(fixed, "build-id", about, "GHC-CORE-PROGRAM", core.replace(b"an-id", b"my-id"))
    about = "A label differs, and the build id is not in the core."
    damaged(fixed, "label", about, "GHC-CORE-PROGRAM", no_id.replace(b"unused", b"unseen"))
    about = "The entry point differs."
    damaged(fixed, "entry", about, "GHC-CORE-PROGRAM", program.core(entry=ENTRY + BLOCK))
    damaged(fixed, "cut-short", "The core ends before its heap.", "GHC-POINTER", core[:-BLOCK])
    about = "No constructor has run."
    damaged(fixed, "before-start", about, "GHC-NOT-STARTED", Program("s390x", NODES).core())
    about = "The loader has not yet relocated the program."
    damaged(pie, "before-relocation", about, "GHC-NOT-STARTED", unloaded.core(False))
    about = "The entry point is 8 bytes on."
    damaged(pie, "entry-unaligned", about, "GHC-CORE-PROGRAM", moved.run().core(False, ENTRY + 8))
    about = "The core is from i386."
    damaged(kernel, "machine", about, "GHC-CORE-PROGRAM", Program("i386", NODES).run().core(False))
    program = Program("x86_64", NODES)
    at, cell = program.at, program.cell_at(6)

    def poked(name: str, about: str, rule: str, address: int, value: int) -> None:
        program = Program("x86_64", NODES).run()
        program.poke(address, "W", value)
        damaged(kernel, name, about, rule, program.core(False))

    about = "CCS_LIST still starts with CCS_IDLE."
    poked("registering", about, "GHC-NOT-STARTED", at("CCS_LIST"), at("CCS_IDLE"))
    about = "CCS_MAIN has another cost centre."
    poked("main-elsewhere", about, "GHC-CORE-PROGRAM", at("CCS_MAIN") + 8, at("M_a_cc"))
    about = "A label pointer is not the executable's."
    poked("string-elsewhere", about, "GHC-CORE-PROGRAM", at("M_a_cc") + 8, HEAP)
    about = "A cell's `next` is itself."
    poked("cycle", about, "GHC-CYCLE", cell + 16, cell)
    about = "An index table is not in the core."
    poked("wild", about, "GHC-POINTER", program.stack_at(6) + 24, 0xDEAD0000)
