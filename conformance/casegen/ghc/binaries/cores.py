"""`recover`: where the segments lie, and what tells the bias."""

from collections.abc import Iterator
from functools import partial

from casegen.ghc.binaries.process import (
    AT_ENTRY,
    AT_PHDR,
    PAGE,
    Layout,
    Process,
    with_program_header,
)
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import LOAD, NOTES, Segment, note
from casegen.ghc.packers.linkable import Headers
from casegen.ghc.packing import pack, word_bits
from casegen.ghc.sweeps.sweep import Probe, Sweep
from profspec.rules import RuleId

_PT_PHDR = 6


def layouts(variant: str) -> Iterator[Probe]:
    """`far` is what a number of half a word's width loses."""
    top, far = 2 ** word_bits(variant), 2 ** (word_bits(variant) // 2)
    apart = 2 * far + 0x7000, 3 * far + 0x5000, 4 * far + 0x3000, 9 * far + 0x1000
    for what, layout in {
        "linked far up": Layout(*apart, bias=0),
        "linked far up and moved far": Layout(*apart, bias=far + 0x2000),
        "the strings are far from the segments on both sides": Layout(
            far, 5 * far, 4 * far, 6 * far, bias=0
        ),
        "the same, and moved by a far step": Layout(far, 5 * far, 6 * far, 5 * far, bias=far),
        "linked across the sign bit": Layout(
            top - 0x8000, top // 2 - 0x100, top // 2 + 0x4000, PAGE, bias=0
        ),
    }.items():
        process = Process(variant, layout).without("text")
        yield process.valid("GHC-CORE-MEMORY", f"{what}, with a build id")
        yield process.without("id").valid("GHC-CORE-BIAS", f"{what}, with none")


def large_files(variant: str) -> Iterator[Probe]:
    process = Process(variant).without("text")
    notes = process.segment("notes")
    long = note(variant, b"CORE", 1, bytes(2**16 + 4)) + note(variant, bytes(2**16 + 1), 1, b"")
    process.with_segment("notes", notes._replace(data=long + notes.data))
    process.in_executable["filler"] = Segment(LOAD, PAGE, bytes(2**17))
    for index in range(256):
        process.with_segment(str(index), Segment(LOAD, PAGE + 2 * index, b"x"))
    yield process.valid("GHC-CORE-MEMORY", "segments past 2^8, and notes and offsets past 2^16")


def segments(variant: str) -> Iterator[Probe]:
    fresh = partial(Process, variant)
    process = fresh()
    core, far, heap = process.core(), process.far, process.dumped.index("heap")
    for what, size in {"a far size": far + 1, "a size with its top bit": process.top // 2}.items():
        cut = with_program_header(variant, core, heap, filesz=size, memsz=size)
        yield process.valid("GHC-CORE-MEMORY", f"the last segment is cut from {what}", cut)
    offset = len(core) - len(process.segment("heap").data)
    moved = with_program_header(variant, core, heap, offset=offset + far)
    yield process.refused("GHC-POINTER", "the heap's offset is far off", core=moved)
    for key, step in {"phnum": 2**8, "phentsize": 2**8}.items():
        wrong = (headers := Headers(variant, core)).set(key, headers.get(key) + step)
        yield process.refused("GHC-ELF", f"{key} of the core is 2^8 too large", core=wrong)
    headers = Headers(variant, process.core(is_extended=True))
    for what, wrong in {
        "counts 2^16 segments too many": headers.set("info", headers.get("info", 0) + 2**16, 0),
        "is not there": headers.set("shoff", 0),
        "is cut": headers.data[:-1],
        "has a wrong size": headers.set("shentsize", headers.get("shentsize") - 1),
    }.items():
        yield process.refused("GHC-ELF", f"section 0 of the core {what}", core=wrong)

    process = fresh().without("text")
    text, data = process.segment("text"), process.segment("data")
    process.with_segment("empty", Segment(LOAD, data.address + 1, b""))
    process.with_segment("unwritten", Segment(LOAD, text.address + 1, b"", size=99))
    process.in_executable["empty"] = Segment(LOAD, process.layout.text + 1, b"")
    yield process.valid("GHC-CORE-MEMORY", "empty segments lie inside full ones")
    process, size = fresh(), len(text.data)
    process.in_executable["text"] = Segment(LOAD, process.layout.text, text.data[:-1] + b"!")
    process.with_segment("text", Segment(LOAD, text.address + size - 1, b"\0"))
    yield process.valid("GHC-CORE-MEMORY", "the core takes over for a segment's last byte")
    process = fresh().without("text")
    for bit in (8, 16, 31):
        process.with_segment(str(bit), Segment(LOAD + 2**bit, text.address + bit, b"!"))
    yield process.valid("GHC-CORE-MEMORY", "segments whose types are nearly PT_LOAD")
    own = Segment(LOAD, process.layout.text, text.data[:-1], size=len(text.data) + 8)
    process.in_executable["text"] = own
    yield process.refused("GHC-STRING", "a terminator is past the executable's p_filesz")
    process.in_executable["text"] = None
    yield process.refused("GHC-POINTER", "only a section has the strings")
    process = fresh()
    process.poke("centre 2", label=process.memory.number("label 2") + far).without("text")
    process.in_executable["data"] = None
    yield process.refused("GHC-POINTER", "a label is far past the executable's last segment")


def vectors(variant: str) -> Iterator[Probe]:
    """None of these cores starts a segment with the executable's headers, so no search helps."""
    fresh = partial(Process, variant)
    process = fresh()
    far, (table, entry) = process.far, process.vector
    near = [(far, 0), (AT_PHDR + far, 0), (AT_PHDR + 2**8, 0), (2**8, 0)]
    process.with_vector(table, *near, *[(6, PAGE)] * 64, entry, *near)
    yield process.valid("GHC-CORE-BIAS", "a long vector with keys that are nearly special")
    process.with_vector(entry, table, (0, 1), (AT_ENTRY, 0), (AT_PHDR, 0))
    yield process.valid("GHC-CORE-BIAS", "pairs follow the vector's last key")
    process = fresh()
    notes, wrong = process.segment("notes"), process.vector_note(PAGE)
    for kind in (LOAD, NOTES + 2**8, NOTES + 2**16):
        process.with_segment(str(kind), Segment(kind, PAGE, wrong))
    decoys = [process.vector_note(PAGE, x) for x in (b"core", b"XCORE", b"CORE ", b"CORE\0X")]
    decoys.append(pack(variant, "4I", 0, 4, 1, 0))  # Its owner has not even a zero byte.
    process.with_segment("notes", Segment(NOTES, 0, b"".join(decoys) + notes.data, align=8 + far))
    yield process.valid("GHC-CORE-BIAS", "vectors in other segments and of other owners")
    process = Process(variant, Layout(bias=0))
    process.kind, process.entry = elf_files.DYN, 0
    yield process.with_vector((AT_ENTRY, 0)).valid("GHC-CORE-BIAS", "AT_ENTRY is 0")
    rule: RuleId = "GHC-CORE-PROGRAM"
    yield process.with_vector().refused(rule, "no AT_ENTRY, though a bias of 0 would do")

    for which, layout in {"moved": Layout(), "fixed": Layout(bias=0)}.items():
        process = fresh(layout)
        table, entry = process.vector
        yield process.valid("GHC-CORE-BIAS", f"a small {which} program")
        for what, step in {"a byte": 1, "a page": -PAGE, "far": far, "all": -table[1]}.items():
            process.with_vector((AT_PHDR, table[1] + step), entry)
            yield process.refused(rule, f"AT_PHDR of a {which} program is {what} off")
    for what, bias in {"far up": far, "down": -PAGE}.items():
        process = fresh(Layout(bias=bias))
        process.kind = elf_files.EXEC
        yield process.refused(rule, f"a fixed program has moved {what}")
    process = fresh()
    process.with_vector(process.vector[0])
    yield process.refused(rule, "the vector has only AT_PHDR")
    process = fresh()
    size = len(process.segment("notes").data)
    cut = with_program_header(variant, process.core(), 0, filesz=size - 1)
    yield process.refused(rule, "p_filesz cuts a byte off the vector's note", core=cut)


def loaded_headers(variant: str) -> Iterator[Probe]:
    """AT_PHDR is a page off, which matters only if a PT_LOAD segment holds the program headers."""
    process, start = Process(variant), elf_files.header_size(variant)
    at, (table, entry) = process.layout.headers, process.vector
    process.in_executable["own"] = Segment(_PT_PHDR, at + PAGE // 2, b"", is_headers=True)
    size = Headers(variant, file := process.executable()).get("phentsize") * 5
    changed = partial(with_program_header, variant, file, 1)
    exact = changed(offset=start, vaddr=at + start, filesz=size)
    yield process.valid("GHC-CORE-BIAS", "a segment has just the program headers", b"", exact)
    process.with_vector((AT_PHDR, table[1] + PAGE), entry)
    what = "AT_PHDR is not the start of the segment that has just the program headers"
    yield process.refused("GHC-CORE-PROGRAM", what, executable=exact)
    for what, other in {
        "ends before": changed(filesz=start),
        "starts after": changed(offset=start + size, filesz=1),
        "starts far after": changed(offset=process.far, filesz=start + size),
    }.items():
        yield process.valid("GHC-CORE-BIAS", f"a segment {what} the program headers", b"", other)


def first_segment(variant: str) -> Iterator[Probe]:
    """As in many real executables, the segment at the offset 0 holds the strings too."""
    offset = Headers(variant, Process(variant).executable()).get("offset", 1)
    process = Process(variant, Layout(text=Layout().headers + offset, data=0x600000), has_id=False)
    file = process.without("text").executable()
    file = with_program_header(variant, file, 0, filesz=len(file), memsz=len(file))
    file = with_program_header(variant, file, 2, filesz=0, memsz=0)
    yield process.valid("GHC-CORE-MEMORY", "the strings are in the first segment", b"", file)


def searches(variant: str) -> Iterator[Probe]:
    """A model need not search. One that does may neither prefer it nor take a near match."""
    process = Process(variant)
    at, file = process.loaded(process.layout.headers), process.executable()
    front = file[: elf_files.header_size(variant) + 4 * Headers(variant, file).get("phentsize")]
    process.with_segment("front", Segment(LOAD, at - PAGE, front))
    yield process.valid("GHC-CORE-BIAS", "the vector is fit, and the headers are mapped elsewhere")
    process.without("notes")
    for what, near in {"last": front[:-1] + b"!", "first": b"!" + front[1:]}.items():
        process.with_segment("front", Segment(LOAD, at, near))
        yield process.refused(
            "GHC-CORE-PROGRAM", f"no vector, and the headers' {what} byte differs"
        )
    process = Process(variant, Layout(bias=PAGE // 2)).without("notes")
    process.with_segment("front", Segment(LOAD, process.loaded(process.layout.headers), front))
    yield process.refused("GHC-CORE-PROGRAM", "no vector, and the headers give half a page")


_recover = partial(Sweep, "recover", "ghc-memory", spread=1)
SWEEPS = [
    _recover(layouts, ["x86_64", "armhf"]),
    _recover(large_files, ["s390x"]),
    _recover(segments, ["x86_64"]),
    _recover(vectors, ["s390x"]),
    _recover(loaded_headers, ["x86_64"]),
    _recover(first_segment, ["x86_64", "i386"]),
    _recover(searches, ["i386"]),
]
