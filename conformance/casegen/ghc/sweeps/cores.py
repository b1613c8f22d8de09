"""`recover`: the walk in a core, the bias, and each test of the right program."""

from collections.abc import Iterator
from functools import partial

from casegen.ghc.arithmetic import Report
from casegen.ghc.cores import BIAS, NODES, expected, given
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import LOAD, NOTES, Segment, Symbol, note
from casegen.ghc.packers.linkable import Headers
from casegen.ghc.packers.module import DATA, DATA_AT, ENTRY, NOTE_AT, RODATA_AT, Module
from casegen.ghc.packers.pieces import STRINGS, Pieces, high_base, tree_pieces
from casegen.ghc.packers.program import BLOCK, HEAP, MAIN_ID, Node, Program
from casegen.ghc.packing import VARIANTS, pack, word_bits
from casegen.ghc.sweeps import memory, reports, trees
from casegen.ghc.sweeps.sweep import Probe, Sweep, high_bits
from casegen.patches import patched
from profspec.rules import RuleId
from profspec.values.scalars import Json

_NOTES, _BUILD_ID, _STRINGS, _DATA = range(4)
"""Places in `Program.segments`."""


def _core(variant: str, segments: list[Segment]) -> bytes:
    return elf_files.elf(variant, elf_files.CORE, segments=segments)


def walks(variant: str) -> Iterator[Probe]:
    """Any tree, in the core of a program that has little but `CC_LIST` and `CCS_MAIN`."""
    module, base = Module(variant), high_base(variant)
    # With no next id, no stack is missing, whatever ids the tree has.
    module.define("CCS_ID", bytes(8))
    module.define("CC_LIST", bytes(module.word))
    module.define("CCS_MAIN", bytes(96))
    executable = given(module.linked(is_pie=True))
    vector = note(variant, b"CORE", 6, pack(variant, "4W", 9, ENTRY + base - DATA_AT, 0, 0))

    def probe(rule: RuleId, what: str, pieces: Pieces, tree: Json = None) -> Probe:
        loads = [Segment(LOAD, at, data) for at, data in pieces.ranges()]
        core = _core(variant, [Segment(NOTES, 0, vector), *loads[::-1]])
        return Probe(rule, what, core, tree and Report(tree, "pa").json(), executable)

    def laid_out(tree: Json) -> Pieces:
        return tree_pieces(tree, base + module.symbols["CC_LIST"].value)

    for _, what, tree in (
        *reports.lone_edges(variant),
        ("", "ids and names at edges", trees.at_edges(variant, has_costs=False)),
        ("", "ids that are nearly alike", trees.with_alike_ids(variant)),
    ):
        yield probe("GHC-JSON-REPORT", what, laid_out(tree), tree)
    small = trees.small(variant)
    spoilt = laid_out(small).set("stack 1", parent=1, depth=7, root=0, id=0)
    for name in spoilt.values:
        if name.startswith("stack") and name != "stack 1":
            spoilt.set(name, id=0, parent=0, depth=2 ** word_bits(variant) - 1, root=1)
        elif name.startswith("cell"):
            spoilt.set(name, cost_centre=1)
    spoilt.set("cell 3.0", stack=0).set("cell 3.2", stack="stack 7")
    yield probe("GHC-CORE-WALK", "every field that may be is spoilt", spoilt, small)
    yield probe("GHC-CORE-BIAS", "a bias with its top bit set", laid_out(small), small)
    for rule, what, pieces in memory.walk_defects(partial(laid_out, small)):
        # No rule says what a core means by a segment that ends the address space.
        if "wraps" not in what:
            yield probe(rule, what, pieces)
    for key, cost in {"time_ticks": 2**63, "mem_alloc": 2**63 // module.word}.items():
        if key == "mem_alloc" or module.word == 8:
            pieces = laid_out(small).set("stack 2", **{key: cost}).set("stack 4", **{key: cost})
            yield probe("GHC-CORE-OVERFLOW", f"the {key} add up to 2^64", pieces)


class Crash(Program):
    """The program of the other cores, with its segments open to change."""

    def __init__(self, variant: str, bias: int = BIAS, has_id: bool = True) -> None:
        super().__init__(variant, NODES, bias)
        self.run()
        self.has_id, self.answer = has_id, expected(self)

    def loads(self) -> list[Segment]:
        segments = self.segments()
        if not self.has_id:
            segments[_BUILD_ID] = segments[_BUILD_ID]._replace(data=b"")
        return segments

    def valid(self, rule: RuleId, what: str, segments: list[Segment] | None = None) -> Probe:
        core = _core(self.variant, segments or self.loads())
        return Probe(rule, what, core, self.answer, given(self.executable()))

    def refused(self, rule: RuleId, what: str, segments: list[Segment] | None = None) -> Probe:
        return self.valid(rule, what, segments)._replace(expected=None)

    def field(self, symbol: str, index: int) -> int:
        return self.at(symbol) + index * self.module.word


def _vectors(variant: str) -> Iterator[Probe]:
    yield Crash(variant, -0x200000).valid("GHC-CORE-BIAS", "a negative bias")
    crash = Crash(variant)
    segments, wrong = crash.loads(), crash.vector(ENTRY + BLOCK)
    pairs = [6, 9, ENTRY, 3, 9, ENTRY + BIAS, 9 + 2 ** (word_bits(variant) // 2), ENTRY, 0, 0]
    others = [note(variant, b"CORE", 1, wrong + b"odd"), note(variant, b"COREX", 6, wrong)]
    others += [note(variant, b"GNU", 6, wrong), note(variant, b"CORE", 6 + 2**16, wrong)]
    notes = b"".join([*others, note(variant, b"CORE", 6, pack(variant, "10W", *pairs)), *others])
    segments[_NOTES:_BUILD_ID] = [Segment(NOTES, 0, others[0]), Segment(NOTES, 0, notes, align=16)]
    yield crash.valid("GHC-CORE-BIAS", "notes and pairs that only look like AT_ENTRY", segments)


def _layers(variant: str) -> Iterator[Probe]:
    crash = Crash(variant)
    segments = crash.loads()
    strings = segments[_STRINGS]
    # What follows these bytes in the file is not the rest of the strings.
    segments[_STRINGS] = strings._replace(data=strings.data[:5])
    segments.insert(_DATA, Segment(7, strings.address, b"\xee" * len(strings.data)))
    yield crash.valid("GHC-CORE-MEMORY", "p_filesz ends inside a string", segments)
    segments = [*crash.loads(), Segment(LOAD, 0x1000, bytes(16))]
    whole = crash.valid("GHC-CORE-MEMORY", "a segment that is not needed is cut", segments)
    yield whole._replace(data=_core(variant, segments)[:-9])
    segments = crash.loads()
    segments.append(segments.pop(_STRINGS))
    yield crash.valid("GHC-CORE-MEMORY", "the strings end the core", segments)
    cut = crash.refused("GHC-POINTER", "the core is cut before the strings")
    yield cut._replace(data=_core(variant, segments)[: -len(strings.data)])

    for number in (-5, 2 ** (word_bits(variant) // 2)):
        crash = Crash(variant)
        crash.poke(crash.at("M_unregistered_cc"), "w", number)
        centre = {"id": str(number), "label": "unregistered", "module": "M", "src_loc": "M.hs:2"}
        place = 0 if number > 0 else len(crash.labels)
        crash.answer["cost_centres"].insert(place, centre | {"is_caf": False})
        yield crash.valid("GHC-CORE-CENTRES", f"only a symbol leads to the id {abs(number)}")
    crash.poke(crash.at("M_unregistered_cc"), "w", 1)
    yield crash.refused("GHC-ID", "a centre that only a symbol leads to has a taken id")


def _programs(variant: str) -> Iterator[Probe]:
    """Tests 5 to 7 reject a core that has no build id, and pass one that has."""
    for has_id in (True, False):
        yield Crash(variant, has_id=has_id).valid("GHC-CORE-PROGRAM", f"build id: {has_id}")
    crash = Crash(variant)
    crash.poke(crash.field("CCS_MAIN", 1), "W", crash.at("M_a_cc"))
    crash.answer["nodes"][0]["id"] = str(crash.labels.index("a") + 1)
    yield crash.valid("GHC-CORE-PROGRAM", "the build id excuses another centre of MAIN")
    crash.has_id = False
    yield crash.refused("GHC-CORE-PROGRAM", "MAIN has another centre")
    segments = Crash(variant).loads()
    segments[_BUILD_ID] = segments[_BUILD_ID]._replace(data=crash.module.note()[:-1])
    segments[_DATA] = crash.loads()[_DATA]
    yield crash.refused("GHC-CORE-PROGRAM", "part of a build id excuses nothing", segments)
    for index, key in enumerate(STRINGS, 1):
        for symbol in ("M_unused_cc", "M_unregistered_cc"):
            crash = Crash(variant, has_id=False)
            slot = crash.module.symbols[symbol].value + index * crash.module.word
            offset = crash.module.pointers[slot].addend
            # The copy has the same text, so only the pointer tells.
            copy = RODATA_AT + BIAS ^ 2 ** high_bits(variant)[0]
            crash.poke(crash.field(symbol, index), "W", copy + offset)
            segments = [*crash.loads(), Segment(LOAD, copy, bytes(crash.module.rodata))]
            yield crash.refused("GHC-CORE-PROGRAM", f"{key} of {symbol} is a copy", segments)
            crash = Crash(variant, has_id=False)
            segments, text = crash.loads(), bytearray(crash.module.rodata)
            text[text.index(0, offset) if symbol == "M_unused_cc" else offset] = ord("!")
            segments[_STRINGS] = segments[_STRINGS]._replace(data=bytes(text))
            yield crash.refused("GHC-CORE-PROGRAM", f"{key} of {symbol} differs", segments)
    crash = Crash(variant)
    crash.poke(crash.field("M_unused_cc", 1), "W", RODATA_AT + BIAS + 4)
    crash.answer["cost_centres"][-1]["label"] = "nused"
    yield crash.valid("GHC-CORE-PROGRAM", "the build id excuses another label")


def _foreign(variant: str) -> Iterator[Probe]:
    """Tests 1, 2 and 4, and the core's own header."""
    crash = Crash(variant)
    yield crash.valid("GHC-CORE-KIND", "a core that holds everything")
    own = crash.module.note()
    for what, held in {
        "the build id's last byte differs": own[:-1] + b"!",
        "the build id's note has another owner": own.replace(b"GNU", b"GNV"),
        "the part of a build id differs": own[:16] + b"!",
    }.items():
        segments = Crash(variant).loads()
        segments[_BUILD_ID] = segments[_BUILD_ID]._replace(data=held)
        yield crash.refused("GHC-CORE-PROGRAM", what, segments)
    yield Crash(variant, BIAS + BLOCK // 2).refused("GHC-CORE-PROGRAM", "a bias of half a page")
    moved = Crash(variant).refused("GHC-CORE-PROGRAM", "a fixed program has moved")
    yield moved._replace(input=given(Crash(variant, 0).executable()))
    headers = Headers(variant, crash.core())
    data = headers.set("type", elf_files.DYN)
    yield moved._replace(rule="GHC-CORE-KIND", what="the core is a library", data=data)
    for key, step in {"phentsize": -1, "phoff": 2 ** high_bits(variant)[0]}.items():
        data = headers.set(key, headers.get(key) + step)
        yield moved._replace(rule="GHC-ELF", what=f"{key} of the core is wrong", data=data)
    if crash.module.word == 4:
        data = headers.set("machine", 3 + 40 - headers.get("machine"))
        yield moved._replace(what="the core is of the other 32-bit machine", data=data)


def _without_id(variant: str) -> Iterator[Probe]:
    """The executable's note is of another type, so it neither excuses a core nor accuses one."""
    crash = Crash(variant)
    segments, crash.module.note_type = crash.loads(), 1
    yield crash.valid("GHC-CORE-PROGRAM", "a note that is no build id differs", segments)
    crash.poke(crash.field("CCS_MAIN", 1), "W", crash.at("M_a_cc"))
    yield crash.refused("GHC-CORE-PROGRAM", "a note that is no build id excuses nothing")


def _starts(variant: str) -> Iterator[Probe]:
    crash = Crash(variant)
    crash.poke(crash.at("CCS_LIST"), "W", crash.stack_at(2))
    wrong = [Symbol(x, DATA, DATA_AT, 1, elf_files.LOCAL_OBJECT) for x in ("CC_LIST", "CCS_MAIN")]
    crash.module.namesakes = wrong
    yield crash.valid("GHC-CORE-KIND", "local symbols of the same names, and a CAF in CCS_LIST")
    crash.module.namesakes = []
    for name in ("CCS_MAIN", "CCS_IDLE"):
        crash.poke(crash.at("CCS_LIST"), "W", crash.at(name))
        yield crash.refused("GHC-NOT-STARTED", f"CCS_LIST points at {name}")
    for what, centre in {"null": 0, "without the bias": crash.at("CC_MAIN") - BIAS}.items():
        crash = Crash(variant)
        crash.poke(crash.at("CCS_MAIN"), "WW", 0, centre)
        crash.poke(crash.field("CCS_MAIN", 4), "W", 0)
        yield crash.refused("GHC-NOT-STARTED", f"the centre of MAIN is {what}")
    for name in ("CC_LIST", "CCS_MAIN"):
        crash = Crash(variant)
        probe, symbols = (
            crash.refused("GHC-CORE-KIND", f"{name} is undefined"),
            crash.module.symbols,
        )
        symbols[name] = symbols[name]._replace(section=0)
        yield probe._replace(input=given(crash.executable()))


def _among_notes(variant: str) -> Iterator[Probe]:
    """As in real executables, the build id is neither in the first note segment nor the last."""
    crash = Crash(variant)
    crash.module.other_notes = [Segment(NOTES, NOTE_AT - 64, note(variant, b"GNU", 5, b"property"))]
    foreign = crash.loads()
    foreign[_BUILD_ID] = foreign[_BUILD_ID]._replace(data=crash.module.note()[:-1] + b"!")
    crash.poke(crash.field("M_unused_cc", 3), "W", RODATA_AT + BIAS + 3)
    crash.answer["cost_centres"][-1]["src_loc"] = "unused"
    yield crash.valid("GHC-CORE-PROGRAM", "a build id among other notes excuses a srcloc")
    yield crash.refused("GHC-CORE-PROGRAM", "a build id among other notes differs", foreign)
    headers = Headers(variant, crash.executable())
    probe = crash.refused("GHC-ELF", "phentsize of the executable is wrong")
    yield probe._replace(input=given(headers.set("phentsize", headers.get("phentsize") + 1)))


def _partly_held(variant: str) -> Iterator[Probe]:
    """With no build id, tests 6 and 7 pass over what the core lacks, and over no more."""
    crash = Crash(variant, has_id=False)
    del crash.module.symbols["CCS_IDLE"]
    segments = crash.loads()
    data, text = segments[_DATA], crash.module.rodata[:5]
    start, end = (crash.at(x) - data.address for x in ("M_unregistered_cc", "CCS_MAIN"))
    segments[_DATA] = data._replace(data=data.data[:start])
    segments.append(Segment(LOAD, data.address + end, data.data[end:]))
    segments[_STRINGS] = segments[_STRINGS]._replace(data=bytes(text))
    what = "no CCS_IDLE, and the core lacks a centre and most strings"
    yield crash.valid("GHC-CORE-PROGRAM", what, segments)
    segments[_STRINGS] = segments[_STRINGS]._replace(data=bytes(text[:-1] + b"!"))
    yield crash.refused("GHC-CORE-PROGRAM", "the part of a label differs", segments)


def _huge_sizes(variant: str) -> Iterator[Probe]:
    """Parts that run past the core's end, unless a sum wraps or a number is taken as signed."""
    crash = Crash(variant)
    wrong = note(variant, b"CORE", 6, crash.vector(ENTRY + BLOCK))
    notes = [Segment(NOTES, 0, patched(wrong, at, pack(variant, "I", 2**32 - 4))) for at in (0, 4)]
    core = _core(variant, [Segment(LOAD, 0x1000, bytes(16)), *notes, *crash.loads()])
    core = patched(core, elf_files.header_size(variant) + 8, pack(variant, "W", 2**64 - 8))
    probe = crash.valid("GHC-CORE-BIAS", "two notes and a segment are far past the end")
    yield probe._replace(data=core)
    headers = Headers(variant, crash.core())
    core = headers.set("phoff", headers.get("phoff") + 2**63)
    yield Probe("GHC-ELF", "phoff of the core has its top bit", core, input=probe.input)


class _Backwards(Program):
    """Newer stacks lie lower in the arena, so that addresses and ids give opposite orders."""

    def stack_at(self, index: int) -> int:
        if index in self.static:
            return super().stack_at(index)
        return HEAP + BLOCK + (len(self.nodes) - 1 - index) * self.stride


def detached_families(variant: str) -> Iterator[Probe]:
    """Detached stacks below detached ones, with each kind of cost or none, and among ties."""
    nodes = [Node("MAIN", words=1), Node("a"), Node("b", 1), Node("c", 2, ticks=1)]
    nodes += [Node("d"), Node("e", 4), Node("f"), Node("g", 6, entries=1), Node("h", entries=1)]
    nodes += [*(Node("tied", words=words) for words in (2, 4, 1, 3)), Node("i")]
    for flag, dropped in {"-p": (4, 5), "-pa": ()}.items():
        program = _Backwards(variant, nodes, stride=BLOCK // 4).run()
        program.list_arena()
        program.set_flags(flag.encode())
        # A cost in CC_MAIN shows that the report has begun.
        program.poke(program.at("CC_MAIN") + 4 * program.module.word, "Q", 1)
        for parent, children in {0: [13, 11, 9], 1: [], 2: [], 4: []}.items():
            program.link_table(parent, children)
        # This only looks like node 7, which is no longer missing once node 6 has been found.
        main, decoy = program.stack_at(0), program.stack_at(7) + BLOCK // 8
        program.poke(decoy, "6WQ", MAIN_ID + 7, program.at("M_g_cc"), main, 0, main, 1, 99)
        tree = trees.Tree(variant)
        centres = {label: tree.centre(label, "M", "M.hs:1") for label in program.labels}
        for index, node in enumerate(nodes):
            if index not in dropped:
                costs = {"scc_count": node.entries, "time_ticks": node.ticks}
                above = node.parent if index else None
                tree.stack(above, centres[node.label], id=index, mem_alloc=node.words, **costs)
        for stack in tree.stacks.values():
            stack["index_table"].reverse()
        what, answer = f"detached families under {flag}", Report(tree.document(), "pa").json()
        yield Probe("GHC-CORE-DETACHED", what, program.core(), answer, given(program.executable()))


def loaded_ids(variant: str) -> Iterator[Probe]:
    """The executable could fill in what the core lacks of a build id, but that proves nothing."""

    def fresh() -> Crash:
        crash = Crash(variant)
        crash.module.loads_note = True
        return crash

    rule: RuleId = "GHC-CORE-PROGRAM"
    own = fresh().module.note()
    yield fresh().valid(rule, "the executable loads its build id")
    for amount, held in {"none": b"", "part": own[:-1]}.items():
        main, label, text = fresh(), fresh(), fresh()
        main.poke(main.field("CCS_MAIN", 1), "W", main.at("M_a_cc"))
        label.poke(label.field("M_unused_cc", 1), "W", RODATA_AT + BIAS + 4)
        for test, crash in enumerate((main, label, text), 5):
            segments = crash.loads()
            segments[_BUILD_ID] = segments[_BUILD_ID]._replace(data=held)
            if crash is text:
                other = segments[_STRINGS].data.replace(b"unused", b"unusex")
                segments[_STRINGS] = segments[_STRINGS]._replace(data=other)
            yield crash.refused(rule, f"{amount} of a loaded build id, and test {test}", segments)


def wrong_files(variant: str) -> Iterator[Probe]:
    crash = Crash(variant)
    segments = crash.loads()
    notes = segments.pop(_NOTES)
    segments.append(notes._replace(data=notes.data + note(variant, b"CORE", 1, bytes(16))))
    whole = crash.valid("GHC-CORE-BIAS", "the core is cut in the note after the vector", segments)
    yield whole._replace(data=_core(variant, segments)[:-9])
    segments = crash.loads()
    segments.append(segments.pop(_STRINGS))
    cut = _core(variant, segments)[: -len(b"\0unregistered\0M\0M.hs:2\0")]
    yield crash.refused("GHC-STRING", "the core is cut inside a string")._replace(data=cut)
    other = Crash(VARIANTS[-1 - VARIANTS.index(variant)])
    yield other.refused("GHC-ELF-TARGET", "both files are of another variant")
    core, executable = crash.core(), crash.executable()
    debug = crash.module.linked(is_pie=True, data_type=elf_files.NOBITS)
    wrong: list[tuple[RuleId, str, bytes, bytes]] = [
        ("GHC-CORE-KIND", "the two files are swapped", executable, core),
        ("GHC-CORE-KIND", "the executable is the core", core, core),
        ("GHC-STRIPPED", "the executable has only debug information", core, debug),
        ("GHC-ELF", "the section table of the executable is cut", core, executable[:-1]),
    ]
    yield from (Probe(rule, what, x, input=given(y)) for rule, what, x, y in wrong)


def near_misses(variant: str) -> Iterator[Probe]:
    """MAIN has a cost centre of its own, at an address that nearly is a sign of something."""
    for where, address in {"unbiased": -BIAS, "far off": 2 ** high_bits(variant)[0]}.items():
        crash = Crash(variant)
        copy, start = crash.at("CC_MAIN") + address, crash.module.symbols["CC_MAIN"].value
        twin = Segment(
            LOAD, copy, patched(bytes(crash.data[start : start + 64]), 0, pack(variant, "W", 77))
        )
        crash.poke(crash.field("CCS_MAIN", 1), "W", copy)
        centres = crash.answer["cost_centres"]
        centres.insert(0, next(x for x in centres if x["label"] == "MAIN") | {"id": "77"})
        crash.answer["nodes"][0]["id"] = "77"
        crash.poke(crash.field("CCS_MAIN", 4), "W", 0)
        yield crash.valid(
            "GHC-NOT-STARTED",
            f"MAIN has an id, no root and a centre {where}",
            [*crash.loads(), twin],
        )
    crash.has_id = False
    yield crash.refused("GHC-CORE-PROGRAM", "MAIN has a copy of its centre", [*crash.loads(), twin])
    crash = Crash(variant)
    probe = crash.valid("GHC-CORE-MEMORY", "the core is cut before its section table")
    headers = Headers(variant, core := crash.core())
    yield probe._replace(data=Headers(variant, headers.set("shoff", len(core))).set("shnum", 3))


def oddities(variant: str) -> Iterator[Probe]:
    yield from _huge_sizes(variant)
    yield from _among_notes(variant)
    yield from _partly_held(variant)


def programs(variant: str) -> Iterator[Probe]:
    for make in (_vectors, _layers, _programs, _foreign, _without_id, _starts):
        yield from make(variant)


SWEEPS = [
    Sweep("recover", "ghc-memory", walks, spread=12),
    Sweep("recover", "ghc-memory", programs),
    Sweep("recover", "ghc-memory", detached_families, ["x86_64", "armhf"]),
    Sweep("recover", "ghc-memory", oddities, ["x86_64"]),
    Sweep("recover", "ghc-memory", wrong_files, ["x86_64", "i386"], spread=1),
    Sweep("recover", "ghc-memory", near_misses, ["x86_64", "i386"], spread=1),
    Sweep("recover", "ghc-memory", loaded_ids, ["x86_64", "i386"]),
]
