"""`recover`: the executable's symbols, and each operand of the tests of the right program."""

from collections.abc import Iterator
from functools import partial

from casegen.ghc.binaries.process import MAIN, PAGE, Layout, Process
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, LOAD, NOTES, WRITE, Section, Segment, Symbol, note
from casegen.ghc.packers.linkable import Headers
from casegen.ghc.packing import STACK_SIZES, pack
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import FUNCTION, GLOBAL, LOCAL, OBJECT, WEAK
from casegen.patches import patched
from profspec.rules import RuleId

_OTHER: RuleId = "GHC-CORE-PROGRAM"
_ADDED = 5
"""The number of the first section that is added to a process's executable."""


def _lacking(process: Process, piece: str, kept: int = 0) -> Process:
    """The core has only so many bytes of one static piece."""
    data = process.segment("data")
    start = process.memory.number(piece) - data.address
    end = start + process.memory.size(piece)
    process.with_segment("data", data._replace(data=data.data[: start + kept]))
    return process.with_segment("rest", Segment(LOAD, data.address + end, data.data[end:]))


def _listed_only(process: Process) -> Process:
    """Only an array tells that the spare cost centre is one."""
    process.symbols["spare"] = process.symbols.pop("M_g_cc")
    array = pack(process.variant, "WW", process.linked.number("centre 3"), 0)
    process.more_sections.append(Section(elf_files.PROGBITS, array, ALLOC, PAGE))
    process.more_symbols.append(Symbol("local_cc_M", _ADDED, PAGE, 0, LOCAL | OBJECT))
    return process


def symbols(variant: str) -> Iterator[Probe]:
    fresh = partial(Process, variant)
    process = fresh()
    process.symbol_info = GLOBAL | FUNCTION
    yield process.valid("GHC-CORE-KIND", "every symbol is a function")
    process = fresh(has_id=False)
    process.symbol_info, data = WEAK | OBJECT, process.layout.data
    near = [x for name in process.symbols for x in (f"{name}2", f"_{name}", name.lower())]
    process.more_symbols = [Symbol(x, 2, data, 1, LOCAL) for x in process.symbols]
    process.more_symbols += [Symbol(x, 2, data, 1) for x in near]
    process.more_symbols += [Symbol(x, elf_files.ABSOLUTE, data) for x in process.symbols]
    yield process.valid("GHC-CORE-KIND", "weak symbols follow local, absolute and similar ones")
    process = fresh()
    process.more_sections.append(Section(elf_files.NOBITS, bytes(8), ALLOC | WRITE, PAGE))
    process.more_symbols.append(Symbol(process.symbols.pop("CC_LIST"), _ADDED, PAGE))
    head = Segment(LOAD, process.loaded(PAGE), process.memory.packed("CC_LIST"))
    yield process.with_segment("bss", head).valid("GHC-CORE-KIND", "CC_LIST is in a bss")
    for name in ("CC_LIST", "CCS_MAIN"):
        process = fresh(Layout(bias=0))
        address = process.linked.number(process.symbols.pop(name))
        process.more_symbols.append(Symbol(name, elf_files.ABSOLUTE, address))
        yield process.refused("GHC-CORE-KIND", f"{name} is absolute")
    process = fresh(Layout(bias=0))
    process.kind = elf_files.REL
    # An object's symbols count from their section, so these still give the right addresses.
    file = Headers(variant, process.executable()).set("addr", 0, 2)
    yield process.refused("GHC-CORE-KIND", "an object that has segments", executable=file)
    for what, kind in {"an object": elf_files.REL, "of no type": 0}.items():
        core = Headers(variant, fresh().core()).set("type", kind)
        yield fresh().refused("GHC-CORE-KIND", f"the core is {what}", core=core)


def files(variant: str) -> Iterator[Probe]:
    process = Process(variant)
    yield process.valid("GHC-CORE-KIND", "a process of two stacks")
    core, file = (Headers(variant, x) for x in (process.core(), process.executable()))
    for key, headers in {"core": core, "executable": file}.items():
        wrong: list[tuple[RuleId, str, bytes]] = [
            (
                "GHC-CORE-KIND",
                "a type 2^8 too large",
                headers.set("type", headers.get("type") + 256),
            ),
            ("GHC-ELF", "program headers past its end", headers.set("phoff", len(headers.data))),
            ("GHC-ELF", "the class 3", patched(headers.data, 4, b"\3")),
        ]
        yield from (process.refused(x, f"the {key} has {y}", **{key: z}) for x, y, z in wrong)
    what = "the executable is of an unknown machine"
    yield process.refused("GHC-ELF-TARGET", what, executable=file.set("machine", 183))
    yield process.refused(
        _OTHER, "the core is of an unknown machine", core=core.set("machine", 183)
    )
    process.linked.set("centre 3", srcloc=0)
    yield process.refused("GHC-POINTER", "a srcloc of the executable is null")


def build_ids(variant: str) -> Iterator[Probe]:
    """Each core has another label than its executable, which only the same build id excuses."""

    def fresh() -> Process:
        process = Process(variant).poke("centre 3", label="label 1")
        process.answer["cost_centres"][0]["label"] = "MAIN"
        process.build_id += note(variant, b"GNU", 1, bytes(300))
        return process

    process = fresh()
    own = process.segment("id")
    process.with_segment("id", own._replace(data=own.data[:20]))
    process.with_segment("rest", Segment(LOAD, own.address + 20, own.data[20:] + b"more"))
    yield process.valid(_OTHER, "two segments hold the build id, and more")
    process = Process(variant)
    process.build_id = own.data
    for what, at in {"first": 0, "last": len(own.data) - 1}.items():
        process.with_segment("id", own._replace(data=patched(own.data, at, b"!")))
        yield process.refused(_OTHER, f"the {what} byte of the build id's segment differs")
    process.with_segment("id", own._replace(data=b"!"))
    yield process.refused(_OTHER, "the core's one byte of the build id differs")
    process = fresh().with_segment("id", own._replace(data=own.data[:-1]))
    yield process.refused(_OTHER, "the core lacks a byte of the note after the build id")
    for what, (kind, owner, number) in {
        "is in a loaded segment alone": (LOAD, b"GNU", 3),
        "has the type 3 + 2^16": (NOTES, b"GNU", 3 + 2**16),
        "has the owner gnu": (NOTES, b"gnu", 3),
    }.items():
        process = fresh()
        process.build_id = note(variant, owner, number, b"none")
        at = own.address - process.layout.bias
        process.in_executable["id"] = Segment(kind, at, process.build_id)
        yield process.refused(_OTHER, f"a build id that {what} excuses nothing")


def comparisons(variant: str) -> Iterator[Probe]:
    fresh = partial(Process, variant, has_id=False)
    process = fresh().poke("centre 3", label="label 1")
    process.answer["cost_centres"][0]["label"] = "MAIN"
    _lacking(process, "centre 3", process.memory.size("centre 3") - 1)
    yield process.valid(_OTHER, "a centre with another label lacks its last byte")
    process = _lacking(fresh(Layout(bias=0)), "centre 2")
    yield process.valid("GHC-CORE-MEMORY", "only the executable has a listed centre")
    _lacking(process.poke("centre 3", module="module 1"), "centre 2")
    yield process.refused(_OTHER, "a module differs after a centre that the core lacks")
    for name, key in {"centre 1": "srcloc", "centre 2": "label", "centre 3": "label"}.items():
        process = _listed_only(fresh()).poke(name, **{key: "module 3"})
        yield process.refused(_OTHER, f"the {key} of {name} is another of the program's strings")
    for what, (name, at, byte) in {
        "byte 279 of a label differs": ("label 2", 279, b"!"),
        "a label differs in case": ("label 3", 0, b"S"),
        "a label ends early": ("label 3", 2, b"\0"),
        "an empty module is not": ("module 2", 0, b"!"),
    }.items():
        process = fresh()
        process.memory.set(name, data=patched(process.memory.packed(name), at, byte))
        yield process.refused(_OTHER, what)
    process = fresh().without("text").poke("centre 2", srcloc="srcloc 1")
    yield process.refused(_OTHER, "a pointer differs, and the core lacks the strings")
    for key in ("id", "root"):
        process = fresh().poke(MAIN, cost_centre="centre 3", **{key: 0})
        yield process.refused(_OTHER, f"MAIN has no {key}, and another centre")
    for has_id in (True, False):
        fixed = partial(Process, variant, Layout(bias=0), has_id)
        what = f"only the executable has CC_LIST, build id: {has_id}"
        yield _lacking(fixed(), "CC_LIST").valid("GHC-CORE-MEMORY", what)
        what = f"only the executable has CCS_MAIN, build id: {has_id}"
        yield _lacking(fixed(), MAIN).refused(_OTHER, what)


def centres(variant: str) -> Iterator[Probe]:
    def cut_list() -> Process:
        return Process(variant).poke("CC_LIST", first=0)

    process = _listed_only(cut_list())
    yield process.valid("GHC-CORE-CENTRES", "only an array leads to a registered centre")
    for what, process in {"listed": Process(variant), "on a stack": cut_list()}.items():
        *others, main = process.poke("centre 1", id=0).answer["cost_centres"]
        process.answer["cost_centres"] = [*others, main | {"id": "0"}]
        process.answer["nodes"][0]["id"] = "0"
        yield process.valid("GHC-CORE-CENTRES", f"a centre with the id 0 is {what}")
    process = cut_list()
    spare, *others = process.poke("centre 3", id=-process.top // 2).answer["cost_centres"]
    process.answer["cost_centres"] = [*others, spare | {"id": str(-process.top // 2)}]
    yield process.valid("GHC-CORE-CENTRES", "only a symbol leads to the lowest id")
    yield process.poke("centre 3", module=1).refused(
        "GHC-POINTER", "a centre that only a symbol leads to has a wild module"
    )


def _twin_of_main(process: Process, address: int, **keys: int) -> Process:
    """MAIN's cost centre is a copy at this address, so the walk would go well."""
    twin = patched(process.memory.packed("centre 1"), 0, pack(process.variant, "W", 9))
    process.answer["cost_centres"].insert(0, process.answer["cost_centres"][-1] | {"id": "9"})
    process.answer["nodes"][0]["id"] = "9"
    process.with_segment("twin", Segment(LOAD, address % process.top, twin))
    return process.poke(MAIN, **{"id": 0, "root": 0, "cost_centre": address % process.top} | keys)


def relocation_signs(variant: str) -> Iterator[Probe]:
    fresh = partial(Process, variant)
    process = fresh()
    rule: RuleId = "GHC-NOT-STARTED"
    far, top, unbiased = process.far, process.top, process.linked.number("centre 1")
    for what, keys in {
        "a far id": {"id": far},
        "a negative id": {"id": -1},
        "a far root": {"root": far},
        "a root with its top bit": {"root": top // 2},
    }.items():
        process = _twin_of_main(fresh(), unbiased, **keys)
        yield process.valid(rule, f"MAIN has an unbiased centre and only {what}")
    for what, address in {"far from unbiased": unbiased + far, "far from null": far}.items():
        yield _twin_of_main(fresh(), address).valid(rule, f"MAIN has only a centre {what}")
    process = _twin_of_main(fresh(), -process.layout.bias)
    process.symbols["M_main_cc"] = process.symbols.pop("CC_MAIN")
    yield process.valid(rule, "no CC_MAIN, and MAIN has only a centre that the bias takes to 0")
    process = fresh(Layout(bias=0)).poke(MAIN, id=0, root=0)
    process.kind = elf_files.DYN
    yield process.valid(rule, "no bias, and MAIN has no id and no root")
    for what, bias in {"a page": 8 * PAGE, "far": far, "negative": -8 * PAGE}.items():
        process = _twin_of_main(fresh(Layout(bias=bias)), unbiased)
        yield process.refused(rule, f"MAIN has only an unbiased centre, and the bias is {what}")


def registered_stacks(variant: str) -> Iterator[Probe]:
    def fresh(has_id: bool = True) -> Process:
        """The runtime's other stacks lie in a row in a bss."""
        process, names = Process(variant, has_id=has_id), ("IDLE", "SYSTEM", "GC", "DONT_CARE")
        blank = bytes(len(names) * STACK_SIZES[variant])
        process.more_sections.append(Section(elf_files.NOBITS, blank, ALLOC | WRITE, PAGE))
        for index, name in enumerate(names):
            process.more_symbols.append(Symbol(f"CCS_{name}", _ADDED, PAGE + index * size))
        return process

    rule: RuleId = "GHC-NOT-STARTED"
    process, size = Process(variant), STACK_SIZES[variant]
    idle = process.loaded(PAGE)
    for what, head in {
        "CCS_SYSTEM": idle + size,
        "CCS_GC": idle + 2 * size,
        "CCS_DONT_CARE": idle + 3 * size,
        "CCS_IDLE without the bias": PAGE,
        "far from CCS_IDLE": idle + process.far,
        "far from CCS_MAIN": process.memory.number(MAIN) + process.far,
    }.items():
        yield fresh().poke("CCS_LIST", first=head).valid(rule, f"CCS_LIST is {what}")
    process.more_sections.append(Section(elf_files.NOBITS, bytes(8), ALLOC | WRITE, PAGE))
    process.more_symbols.append(Symbol(process.symbols.pop("CCS_LIST"), _ADDED, PAGE))
    yield process.valid(rule, "neither file has the bytes of CCS_LIST")
    process = fresh(has_id=False).poke("CCS_LIST", first=idle)
    yield process.refused(rule, "no build id, and CCS_LIST is CCS_IDLE")
    process = Process(variant, Layout(bias=0)).poke("CCS_LIST", first=MAIN)
    process.symbol_info = LOCAL | OBJECT
    yield process.refused(rule, "no CCS_IDLE, and a local CCS_LIST is CCS_MAIN")


_recover = partial(Sweep, "recover", "ghc-memory", spread=1)
SWEEPS = [
    _recover(symbols, ["armhf"]),
    _recover(files, ["x86_64"]),
    _recover(build_ids, ["i386"]),
    _recover(comparisons, ["s390x"]),
    _recover(centres, ["x86_64"]),
    _recover(relocation_signs, ["x86_64"]),
    _recover(registered_stacks, ["s390x"]),
]
