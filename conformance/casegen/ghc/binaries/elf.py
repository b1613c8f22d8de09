"""The headers and tables of an ELF file: near misses of each number that a reader compares."""

import struct
from collections.abc import Iterator
from functools import partial
from itertools import product

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, DYN, EXEC, MACHINES, NOBITS, REL, WRITE, Section
from casegen.ghc.packers.linkable import DATA, TEXT, Headers, Link, Place
from casegen.ghc.packers.module import RELATIVE, WHOLE_POINTER, Module
from casegen.ghc.packing import pack, word_bits
from casegen.ghc.sweeps.objects import Small
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import FUNCTION, GLOBAL, LOCAL, OBJECT, Listing

_INIT_ARRAY, _CODE = 14, 4
_NO_SYMBOLS = elf_files.PROGBITS
"""As the type of a file's symbol table, it leaves the file without one."""
_SYMBOLS, _NAMES, _RELOCATIONS = 4, 5, 6
"""Section numbers in the object of `Small`."""
_OTHER_RELOCATIONS = {"x86_64": [6, 10, 37], "i386": [6, 42], "armhf": [21, 38], "s390x": [4, 10]}
"""Types that store an address too: GLOB_DAT, IRELATIVE, TARGET1, or one of 32 bits."""


def _header(machine: int, bits: int, order: str, kind: int = REL) -> bytes:
    """A file with no sections."""
    word, ident = (
        "I" if bits == 32 else "Q",
        b"\x7fELF" + bytes([bits // 32, 1 + (order == ">"), 1]),
    )
    layout = struct.Struct(f"{order}16sHHI3{word}I6H")
    return layout.pack(ident, kind, machine, 1, 0, 0, 0, 0, layout.size, *[0] * 5)


def _wrong_headers(variant: str) -> Iterator[Probe]:
    own = word_bits(variant), ">" if variant == "s390x" else "<"
    for bits, order in product((32, 64), "<>"):
        if (bits, order) != own:
            what = f"its machine with {bits} bits, {'big' if order == '>' else 'little'}-endian"
            yield Probe("GHC-ELF-TARGET", what, _header(MACHINES[variant], bits, order))
    for machine in (0, 6, 183, 0xA390):
        yield Probe("GHC-ELF-TARGET", f"a header of the machine {machine}", _header(machine, *own))
    for kind in (0, 0x102, 0x103, 0xFF00):
        data = _header(MACHINES[variant], *own, kind)
        yield Probe("GHC-ELF-TARGET", f"a header of the type {kind}", data)


def headers(variant: str) -> Iterator[Probe]:
    data = elf_files.elf(variant, REL)
    yield Listing(variant).probe("GHC-OBJECT-EMPTY", "only a header")._replace(data=data)
    yield from _wrong_headers(variant)
    for size in (0, 4, 5, 15, len(data) - 1):
        yield Probe("GHC-ELF", f"{size} bytes of a header", data[:size])
    for what, kind in {"an executable": EXEC, "a library": DYN}.items():
        data = elf_files.elf(variant, kind)
        yield Probe("GHC-STRIPPED", f"only the header of {what}", data, parts=["linked"])


def identified(variant: str) -> Iterator[Probe]:
    answer = {"format": "ghc-object", "variant": variant}
    for what, kind in {"an object": REL, "an executable": EXEC, "a library": DYN}.items():
        yield Probe(
            "GHC-IDENTIFY", f"only the header of {what}", elf_files.elf(variant, kind), answer
        )
    yield from _wrong_headers(variant)


def tables(variant: str) -> Iterator[Probe]:
    fresh = partial(Small, variant)
    file = fresh()
    for kind, bit in product((2, 4, 9, 11, 18), (8, 16)):
        number = file.section(0, kind + 2**bit)
        file.change(number, data=b"\xff" * 48, link=14, info=DATA)
    file.change(DATA, type=NOBITS + 2**16).change(TEXT, type=NOBITS + 2**8)
    yield file.probe("GHC-ELF", "sections whose types are nearly special")
    yield fresh().probe("GHC-ELF", "tables that are all needed")
    headers, far = Headers(variant, fresh().to_bytes()), 2 ** (4 * file.word)
    get, extended = headers.get, Headers(variant, headers.set("shnum", 0))
    wrong = {f"{x} is 2^8 too large": headers.set(x, get(x) + 2**8) for x in ("shnum", "shentsize")}
    if file.word == 8:
        wrong["the section table's size wraps"] = extended.set("size", get("shnum") + 2**58, 0)
    for what, number in {"strings": TEXT, "records": DATA}.items():
        moved = headers.set("offset", get("offset", number) + far, number)
        wrong[f"the section of the {what} is far off"] = moved
    copy = pack(
        variant,
        "IIWWWWIIWW",
        0,
        1,
        0,
        0,
        *(get(x, _SYMBOLS) for x in ("offset", "size")),
        _NAMES,
        0,
        1,
        0,
    )
    longer = Headers(variant, headers.set("shnum", get("shnum") + 1) + copy)
    wrong["relocations link to bytes like symbols"] = longer.set("link", get("shnum"), _RELOCATIONS)
    wrong["the names have no bytes"] = headers.set("type", NOBITS, _NAMES)
    for number in (0x8000, 0xFEFF, DATA + 2**8):
        file = fresh()
        file.name("M_x_cc", Place(number, 0))
        wrong[f"a symbol is in the missing section {number}"] = file.to_bytes()
    yield from (Probe("GHC-ELF", what, data) for what, data in wrong.items())


def linked_tables(variant: str) -> Iterator[Probe]:
    """Under REL the stored words are right already, so a reader could do without some tables."""
    yield (whole := Small(variant, DYN).probe("GHC-ELF", "a library whose tables are all needed"))
    headers = Headers(variant, whole.data or b"")
    for number in range(_SYMBOLS, headers.get("shnum")):
        data = headers.set("offset", len(headers.data), number)
        what = f"section {number} of a library is past the end"
        yield Probe("GHC-ELF", what, data, parts=["linked", "static_closures"])


def extended_numbers(variant: str) -> Iterator[Probe]:
    """The last symbol is a cost centre's, and its section's number ends the last section."""
    module, file = Module(variant), Listing(variant)
    module.cost_centre("M_cc", b"x", b"x", b"x")
    file.add_centre("M_cc")
    headers, last = Headers(variant, module.object(is_extended=True)), 6
    probe = file.probe("GHC-OBJECT-FIND", "every section number is extended")
    yield probe._replace(data=headers.data)
    for what, (key, step) in {
        "lack a byte": ("size", -1),
        "are far off": ("offset", 2 ** (4 * file.word)),
        "belong to another section": ("link", 1),
        "belong to a section far off": ("link", 2**16),
        "are of another type": ("type", 2**16),
    }.items():
        data = headers.set(key, headers.get(key, last) + step, last)
        yield Probe("GHC-ELF", f"the extended numbers {what}", data)


def relocations(variant: str) -> Iterator[Probe]:
    file = Small(variant, DYN)
    for place in list(file.slots.values())[:3]:
        # A RELATIVE relocation's symbol plays no part.
        file.links[place] = Link("M_cc", file.address(Place(TEXT, 0)), RELATIVE[variant])
    yield file.probe("GHC-LINKED", "RELATIVE relocations that have a symbol")
    own = WHOLE_POINTER[variant], RELATIVE[variant]
    wide = [x + 2**bit for x in own for bit in ((8, 16, 31) if file.word == 8 else (7,))]
    others = {*WHOLE_POINTER.values(), *RELATIVE.values(), *_OTHER_RELOCATIONS[variant]}
    for kind in [*sorted(others - set(own)), *wide]:
        # The label lies where the addend leads both as an address and from the symbol.
        file = Small(variant, DYN).change(TEXT, address=0, data=b"x\0x\0")
        file.links |= dict.fromkeys(list(file.slots.values())[:3], Link(Place(TEXT, 2)))
        data = file.pointed("label", Link(Place(TEXT, 2), type=kind))
        yield Probe("GHC-RELOCATION-TYPE", f"a library has the type {kind}", data, parts=["linked"])


def addresses(variant: str) -> Iterator[Probe]:
    """Sections that are `far` apart, each with a record at its start."""
    far = 2 ** (word_bits(variant) // 2)
    for what, step in {"alike in": 0, "in the other order by": -0x400}.items():
        file = Listing(variant, DYN)
        for index in (2, 0, 3, 1):
            section = file.section()
            file.change(section, address=0x2000 + index * (far + step))
            name, place = f"M_{index}_cc", Place(section, 0)
            texts = [f"{key}{index}" for key in "lms"]
            file.centre(*(Link(place, 64 + 3 * i) for i in range(3)), section=section)
            file.put(bytes(64 - len(file.sections[section - 1].data)), section)
            file.put("\0".join([*texts, ""]).encode(), section)
            file.expect_centre(file.name(name, place), name, *texts)
        yield file.probe("GHC-LINKED", f"addresses that are {what} their low bits")
    file = Small(variant, EXEC).change(3, address=0x1000)
    data = file.pointed("label", Link(Place(3, 0), far))
    yield Probe("GHC-POINTER", "a label is far past a section", data, parts=["linked"])


def stripping(variant: str) -> Iterator[Probe]:
    def linked(table_type: int = elf_files.SYMTAB) -> Listing:
        """Its records are in a section that is not writable, and it has a bss."""
        file = Listing(variant, EXEC, table_type=table_type).change(DATA, flags=ALLOC)
        file.add_centre("M_cc")
        file.put(b"\0", file.section(type=NOBITS))
        return file

    for what, section in {
        "is empty": Section(elf_files.PROGBITS, b"", ALLOC | WRITE),
        "is not loaded": Section(elf_files.PROGBITS, b"x", WRITE),
        "is an array of constructors": Section(_INIT_ARRAY, bytes(8), ALLOC | WRITE | _CODE, 8),
    }.items():
        file = linked()
        file.sections.append(section)
        yield file.probe("GHC-STRIPPED", f"the one writable section with bytes {what}")
    file = Listing(variant, DYN, table_type=elf_files.DYNSYM)
    file.add_centre("M_cc", is_found=False, info=LOCAL | FUNCTION)
    yield file.probe("GHC-STRIPPED", "the dynamic cost centre is a local function")
    file = Small(variant, table_type=elf_files.DYNSYM)
    yield file.probe("GHC-STRIPPED", "an object with dynamic symbols")
    file = Listing(variant, table_type=elf_files.DYNSYM)
    file.name("other", Place(TEXT, 0))
    yield file.probe("GHC-OBJECT-EMPTY", "an object with empty data and other dynamic symbols")
    data = Headers(variant, file.to_bytes()).set("link", 99, 3)
    yield Probe("GHC-ELF", "empty data, and dynamic symbols that have no names", data)
    file = Listing(variant, DYN)
    file.add_centre("M_cc", is_found=False)
    file.links = {place: x._replace(type=WHOLE_POINTER[variant]) for place, x in file.links.items()}
    probe = file.probe("GHC-STRIPPED", "only the dynamic symbols have a cost centre")
    yield probe._replace(data=file.to_bytes().replace(b"M_cc", b"gone", 1))
    file = Small(variant)
    for name in ("x__gnu_lto_slim", "__gnu_lto_sli", "__GNU_LTO_SLIM"):
        file.name(name, Place(TEXT, 0))
    yield file.probe("GHC-STRIPPED", "names that nearly mark slim code")

    slim, absolute = Small(variant, EXEC), Listing(variant, DYN, table_type=elf_files.DYNSYM)
    slim.name("__gnu_lto_slim", Place(TEXT, 0), 0, LOCAL | OBJECT)
    absolute.name("M_cc", Place(elf_files.ABSOLUTE, 0), 0, GLOBAL | OBJECT)
    for what, file in {
        "an executable defines the mark of slim code": slim,
        "the dynamic cost centre is absolute": absolute,
        "the one writable section is an empty bss": linked().change(3, data=b""),
        "a bss and dynamic symbols": linked(table_type=elf_files.DYNSYM),
    }.items():
        yield Probe("GHC-STRIPPED", what, file.to_bytes(), parts=["linked"])
    bare = Listing(variant, table_type=_NO_SYMBOLS).change(DATA, type=NOBITS, flags=WRITE)
    for what, size in {"far": 2 ** (4 * bare.word), "top": 2 ** (8 * bare.word - 1)}.items():
        data = Headers(variant, bare.to_bytes()).set("size", size, DATA)
        yield Probe("GHC-STRIPPED", f"no symbols, and a bss whose size has only a {what} bit", data)


def flags(variant: str) -> Iterator[Probe]:
    """A section has every flag but the one that matters, or that one among all the others."""
    others = 0x777 | 2**31
    file = Small(variant, EXEC)
    file.change(TEXT, flags=others).change(DATA, flags=others)
    text = file.sections[TEXT - 1]
    file.sections.append(text._replace(data=b"unloaded\0", flags=others & ~ALLOC))
    # Were this table applied, the label would have a relocation of no known type.
    row = pack(variant, "WWQ", file.address(file.slots["label"]), 99, 0)
    kind = elf_files.RELA_TABLE if file.word == 8 else elf_files.REL_TABLE
    file.sections.append(Section(kind, row[: 24 if file.word == 8 else 8], others & ~ALLOC))
    yield file.probe("GHC-LINKED", "sections that have every flag but SHF_ALLOC")
    data = Small(variant, EXEC).change(3, flags=others & ~ALLOC).pointed("label", Link(Place(3, 0)))
    yield Probe(
        "GHC-POINTER", "the section of a label lacks only SHF_ALLOC", data, parts=["linked"]
    )
    bare = Listing(variant, table_type=_NO_SYMBOLS).change(TEXT, flags=others & ~WRITE)
    yield bare.probe("GHC-OBJECT-EMPTY", "no symbols, and every flag but SHF_WRITE")
    data = bare.change(TEXT, flags=others).to_bytes()
    yield Probe("GHC-STRIPPED", "no symbols, and every flag", data)
    debug = Small(variant, EXEC).change(TEXT, flags=others & ~WRITE)
    data = debug.change(DATA, flags=ALLOC).change(3, type=NOBITS, flags=others).to_bytes()
    yield Probe("GHC-STRIPPED", "only a bss has every flag", data, parts=["linked"])


_decode = partial(Sweep, "decode", "ghc-object")
SWEEPS = [
    _decode(headers, ["x86_64", "armhf", "s390x"], spread=1),
    _decode(tables, ["x86_64"]),
    _decode(linked_tables, ["i386"]),
    _decode(extended_numbers, ["s390x"]),
    _decode(relocations, spread=1),
    _decode(addresses, ["x86_64", "i386"], spread=1),
    _decode(flags, ["x86_64", "armhf"], spread=1),
    _decode(stripping, ["x86_64"]),
    Sweep("identify", "ghc-object", identified, ["i386", "s390x"], spread=1),
]
