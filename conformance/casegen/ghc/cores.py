"""The cases of `recover`. Real executables hold GHC's libraries, so these are made up."""

import base64
from functools import partial

from casegen.ghc import elves
from casegen.ghc.collect import VARIANTS, Cases, patched
from casegen.ghc.module import ENTRY
from casegen.ghc.program import BLOCK, HEAP, MAIN_ID, Node, Program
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


def given(cases: Cases, name: str, executable: bytes) -> Json:
    text = base64.b64encode(executable).decode()
    return {"executable": cases.store.json(f"recover/{name}.executable.json", text)}


def add_valid(
    cases: Cases,
    name: str,
    about: str,
    rules: str,
    program: Program,
    core: bytes,
    answer: Json = None,
) -> StoredCase:
    variant, kind = program.variant, "pie" if program.bias else "fixed"
    return cases.add(
        *("recover", "memory", variant, f"valid/{name}-{variant}", about, rules, core),
        answer or expected(program),
        input=given(cases, f"{kind}-{variant}", program.executable()),
    )


def add(cases: Cases) -> None:
    valid = partial(add_valid, cases)
    for variant in VARIANTS:
        program = Program(variant, NODES, BIAS).run()
        about = "A position-independent program, without the pages that it never wrote."
        pie = valid("pie-kernel", about, "CORE-BIAS CORE-MEMORY", program, program.core(False))
        program = Program(variant, NODES).run()
        fixed = valid(
            "whole", "A core with every page.", "CORE-MEMORY JSON-REPORT", program, program.core()
        )
    program = Program("x86_64", NODES).run()
    about = "The strings are only in the executable."
    kernel = valid("kernel", about, "CORE-MEMORY", program, program.core(False))
    program.poke(program.at("CC_LIST"), "W", program.at("CC_MAIN"))
    program.poke(program.at("CC_MAIN") + 32, "QQQQ", 1, 2, 0, 0)
    about = "A report has summed the cost centres, and cut CC_LIST to one."
    valid("list-cut", about, "CORE-CENTRES", program, program.core())
    for name, about, parent, kept in (
        (
            "sorting-main",
            "MAIN's table is being sorted, and its static children are detached.",
            0,
            [6],
        ),
        ("sorting-caf", "A table is being sorted; only the arena leads to two children.", 2, [3]),
        ("sorting-newest", "The report has begun, and the newest stack is detached.", 3, []),
    ):
        program = Program("i386", NODES, stride=BLOCK + 136).run()
        program.list_arena()
        program.poke(program.at("CC_MAIN") + 16, "Q", 1)
        program.link_table(parent, kept)
        valid(name, about, "CORE-DETACHED", program, program.core())
    program = Program("x86_64", NODES).run()
    program.poke(program.stack_at(3), "W", MAIN_ID)
    program.poke(program.stack_at(3) + 16, "W", 0xDEAD0000)
    program.poke(program.stack_at(3) + 32, "WW", 0, 77)
    program.poke(program.cell_at(4), "W", 0)
    program.poke(program.stack_at(4) + 24, "W", program.cell_at(9))
    program.poke(program.cell_at(9), "4W", 0, 0xDEAD0000, 0, 1)
    about = "A crash has spoilt an id, a parent, a root, a depth, a key and a back edge."
    valid("spoilt", about, "CORE-WALK", program, program.core())
    program = Program("x86_64", NODES).run()
    links = program.at("M_a_cc"), program.stack_at(0), 0, program.stack_at(0)
    program.poke(program.stack_at(len(NODES)), "7Q", MAIN_ID + len(NODES), *links, 1, 0xEEEE)
    program.poke(program.at("CCS_ID"), "Ii", MAIN_ID + len(NODES) + 1, -1)
    about = "A push has taken an id, and has not yet cleared or linked its stack."
    valid("mid-push", about, "CORE-DETACHED", program, program.core())
    _wrong_cores(cases, fixed, pie, kernel)
    program = Program("s390x", NODES).run()
    stripped = program.module.linked(table_type=elves.PROGBITS)
    del program.module.symbols["CC_LIST"]
    for name, rule, about, executable in (
        ("stripped", "STRIPPED", "The executable has no symbols.", stripped),
        ("not-profiled", "CORE-KIND", "The executable lacks CC_LIST.", program.executable()),
        (
            "object",
            "CORE-KIND",
            "The executable's type is that of an object.",
            patched(Program("s390x", NODES).executable(), 17, b"\1"),
        ),
    ):
        cases.damaged(fixed, name, about, rule, None, input=given(cases, name, executable))


def _wrong_cores(cases: Cases, fixed: StoredCase, pie: StoredCase, kernel: StoredCase) -> None:
    """`fixed` and `pie` are for s390x, and `kernel` for x86_64."""
    program = Program("s390x", NODES).run()
    core, moved = program.core(), Program("s390x", NODES, BIAS)
    no_id = patched(core, _SECOND_SEGMENT, bytes(4))
    unloaded = Program("s390x", NODES, BIAS)
    unloaded.data = unloaded.module.data
    for parent, name, rule, about, data in (
        (
            fixed,
            "not-a-core",
            "CORE-KIND",
            "The core's type is that of an executable.",
            patched(core, 17, b"\2"),
        ),
        (
            fixed,
            "build-id",
            "CORE-PROGRAM",
            "The build id differs.",
            core.replace(b"an-id", b"my-id"),
        ),
        (
            fixed,
            "label",
            "CORE-PROGRAM",
            "A label differs, and the build id is not in the core.",
            no_id.replace(b"unused", b"unseen"),
        ),
        (
            fixed,
            "entry",
            "CORE-PROGRAM",
            "The entry point differs.",
            program.core(entry=ENTRY + BLOCK),
        ),
        (fixed, "cut-short", "POINTER", "The core ends before its heap.", core[:-BLOCK]),
        (
            fixed,
            "before-start",
            "NOT-STARTED",
            "No constructor has run.",
            Program("s390x", NODES).core(),
        ),
        (
            pie,
            "before-relocation",
            "NOT-STARTED",
            "The loader has not yet relocated the program.",
            unloaded.core(False),
        ),
        (
            pie,
            "entry-unaligned",
            "CORE-PROGRAM",
            "The entry point is 8 bytes on.",
            moved.run().core(False, ENTRY + 8),
        ),
        (
            kernel,
            "machine",
            "CORE-PROGRAM",
            "The core is from i386.",
            Program("i386", NODES).run().core(False),
        ),
    ):
        cases.damaged(parent, name, about, rule, data)
    program = Program("x86_64", NODES)
    for name, rule, about, address, value in (
        (
            "registering",
            "NOT-STARTED",
            "CCS_LIST still starts with CCS_IDLE.",
            program.at("CCS_LIST"),
            program.at("CCS_IDLE"),
        ),
        (
            "main-elsewhere",
            "CORE-PROGRAM",
            "CCS_MAIN has another cost centre.",
            program.at("CCS_MAIN") + 8,
            program.at("M_a_cc"),
        ),
        (
            "string-elsewhere",
            "CORE-PROGRAM",
            "A label pointer is not the executable's.",
            program.at("M_a_cc") + 8,
            HEAP,
        ),
        (
            "cycle",
            "CYCLE",
            "A cell's `next` is itself.",
            program.cell_at(6) + 16,
            program.cell_at(6),
        ),
        (
            "wild",
            "POINTER",
            "An index table is not in the core.",
            program.stack_at(6) + 24,
            0xDEAD0000,
        ),
    ):
        program = Program("x86_64", NODES).run()
        program.poke(address, "W", value)
        cases.damaged(kernel, name, about, rule, program.core(False))
