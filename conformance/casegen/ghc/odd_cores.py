"""Cases of `recover` whose cores are laid out unusually, or were taken during the report."""

from casegen.builder import Cases
from casegen.ghc.cores import BIAS, NODES, add_valid, expected
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Segment
from casegen.ghc.packers.module import ENTRY, HEADERS_AT, RODATA_AT
from casegen.ghc.packers.program import BLOCK, HEAP, MAIN_ID, Program
from casegen.patches import patched

_NOTES, _BUILD_ID, _STRINGS, _DATA = range(4)
"""Places in `Program.segments`."""
_EMPTY = 6
"""The node that has no costs."""


def add(cases: Cases) -> None:
    _layouts(cases)
    _searches(cases)
    _detached(cases)
    _pruned(cases)
    _unsound_totals(cases)


def _core(program: Program, segments: list[Segment], is_extended: bool = False) -> bytes:
    return elf_files.elf(
        program.variant, elf_files.CORE, segments=segments, is_extended=is_extended
    )


def _layouts(cases: Cases) -> None:
    program = Program("x86_64", NODES, BIAS).run()
    segments = program.segments()
    first = elf_files.note("x86_64", b"CORE", 1, b"twelve bytes", 8)
    second = elf_files.note("x86_64", b"CORE", 6, program.vector()[:-16], 8)
    cut = elf_files.note("x86_64", b"CORE", 6, program.vector(ENTRY + BLOCK))[:-1]
    segments[_NOTES] = Segment(elf_files.NOTES, 0, first + second, align=8)
    segments.insert(_DATA, Segment(elf_files.NOTES, 0, cut))
    about = "Section 0 counts the segments; notes are aligned to 8, and a later one is cut."
    add_valid(
        cases, "many-segments", about, "GHC-CORE-BIAS", program, _core(program, segments, True)
    )

    program = Program("i386", NODES).run()
    segments, answer = program.segments(), expected(program)
    at = RODATA_AT + program.module.rodata.index(b"unused")
    segments[_STRINGS:_DATA] = [
        Segment(elf_files.LOAD, at + i, x) for i, x in ((1, b"N"), (4, b"E"))
    ]
    answer["cost_centres"][-1]["label"] = "uNusEd"
    about = "The core has two bytes of a label, which differ from the executable's."
    parent = add_valid(
        cases, "string-in-both", about, "GHC-CORE-MEMORY", program, _core(program, segments), answer
    )
    segments = program.segments()
    del segments[_DATA]
    about = "The core lacks the program's variables."
    cases.damaged(
        parent, "invalid/memory/no-data", about, "GHC-CORE-PROGRAM", _core(program, segments)
    )
    segments = program.segments()
    segments.append(segments.pop(_DATA))
    data = _core(program, segments)[: -len(program.data)]
    cases.damaged(
        parent,
        "invalid/memory/data-cut",
        "The core ends before the variables.",
        "GHC-POINTER",
        data,
    )
    about = "Program headers are said to take 33 bytes."
    cases.damaged(
        parent,
        "invalid/memory/segment-row-size",
        about,
        "GHC-ELF",
        patched(program.core(), 42, b"\x21"),
    )

    program = Program("armhf", NODES).run()
    segments = program.segments()
    segments[_BUILD_ID] = segments[_BUILD_ID]._replace(data=program.module.note()[:-1])
    segments.append(segments.pop(_NOTES))
    about = "The core lacks the build id's last byte, and ends with its notes, as gdb's do."
    parent = add_valid(
        cases, "part-of-id", about, "GHC-CORE-PROGRAM", program, _core(program, segments)
    )
    data = _core(program, segments).replace(b"unused\0", b"unused!")
    cases.damaged(
        parent,
        "invalid/memory/label-longer",
        "A label lacks its terminator.",
        "GHC-CORE-PROGRAM",
        data,
    )


def _searches(cases: Cases) -> None:
    for name, about, bias, entry, table in (
        ("no-vector", "The core has no auxiliary vector.", BIAS, None, 0),
        ("loader", "AT_ENTRY is a page on, and AT_PHDR two.", BIAS, BLOCK, 2 * BLOCK),
        ("loader-fixed", "The vector is a page on, but the program cannot move.", 0, BLOCK, BLOCK),
    ):
        program = Program("x86_64", NODES, bias).run()
        segments = program.segments()
        vector = b"" if entry is None else program.vector(ENTRY + entry, HEADERS_AT + table)
        segments[_NOTES] = Segment(elf_files.NOTES, 0, elf_files.note("x86_64", b"CORE", 6, vector))
        front = program.executable()[: 64 + 4 * 56]
        segments.append(Segment(elf_files.LOAD, HEADERS_AT + bias - BLOCK, front[:-1] + b"!"))
        segments.append(Segment(elf_files.LOAD, HEADERS_AT + bias, front))
        add_valid(cases, name, about, "GHC-CORE-SEARCH", program, _core(program, segments))
    program = Program("s390x", NODES).run()
    about = "The core has neither a vector nor the headers of the fixed program."
    add_valid(
        cases, "bare", about, "GHC-CORE-SEARCH", program, _core(program, program.segments()[1:])
    )


def _detached(cases: Cases) -> None:
    program = Program("x86_64", NODES).run()
    program.poke(program.at("CC_MAIN") + 40, "W", 1)
    program.poke(program.at("CCS_ID"), "I", MAIN_ID + len(NODES) + 1)
    program.link_table(2, [3])
    program.link_table(3, [])
    centre, caf, main = program.at("M_a_cc"), program.stack_at(2), program.stack_at(0)
    for index, (number, parent, root, depth) in enumerate(
        [
            (4, HEAP, caf, 2),
            (4, caf, caf, 3),
            (4, caf, main, 2),
            (3, caf, caf, 2),
            (4, program.stack_at(_EMPTY), main, 2),
            (len(NODES) + 1, caf, caf, 2),
        ],
        len(NODES),
    ):
        # Below the real stacks, so that a reader that goes by address meets these first.
        address = HEAP + 128 * index
        program.poke(address, "7Q", MAIN_ID + number, centre, parent, 0, root, depth, 99)
    program.list_arena(first=0)
    about = "Ticks show that the report has begun. Six things in the arena only look like stacks."
    add_valid(cases, "arena-decoys", about, "GHC-CORE-DETACHED", program, program.core())

    program = Program("s390x", NODES).run()
    program.link_table(2, [3])
    core, answer = program.core().replace(b"\0b\0M\0", b"\0a\0M\0"), expected(program)
    next(each for each in answer["cost_centres"] if each["label"] == "b")["label"] = "a"
    about = "The arena is freed. Two detached stacks lie beside a cell; one ties with its sibling."
    add_valid(cases, "arena-freed", about, "GHC-CORE-DETACHED", program, core, answer)


def _pruned(cases: Cases) -> None:
    for name, flags, is_kept in (
        ("pruned", [b"-pj", b"-P"], False),
        ("pruned-no-flags", [], False),
        ("unpruned-json", [b"-p", b"-pj", b"-pofile", b"-N2"], True),
        ("unpruned-all", [b"-Pa"], True),
    ):
        program = Program("armhf", NODES).run()
        program.set_flags(*flags)
        program.link_table(0, [2, 1])
        answer = expected(program)
        answer["nodes"] = answer["nodes"] if is_kept else answer["nodes"][:-1]
        about = f"A stack with no costs is detached; the flags are {[x.decode() for x in flags]}."
        add_valid(cases, name, about, "GHC-CORE-PRUNED", program, program.core(), answer)


def _unsound_totals(cases: Cases) -> None:
    program = Program("i386", NODES, stride=BLOCK + 136).run()
    program.list_arena()
    program.poke(program.at("CC_MAIN") + 16, "Q", 1)
    program.link_table(3, [])
    about = "The one detached stack is in the last block of the core."
    parent = add_valid(cases, "detached-last", about, "GHC-CORE-DETACHED", program, program.core())
    cut = program.core()[: program.stack_at(7) - HEAP - len(program.heap)]
    cases.damaged(
        parent,
        "invalid/memory/detached-cut",
        "The core ends before that stack.",
        "GHC-CORE-LOST",
        cut,
    )
    program.poke(program.stack_at(3) + 40, "Q", 2**62)
    about = "A stack has allocated 2^64 bytes."
    cases.damaged(
        parent, "invalid/memory/alloc-overflows", about, "GHC-CORE-OVERFLOW", program.core()
    )
