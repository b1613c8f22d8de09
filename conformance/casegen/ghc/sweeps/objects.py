"""Damaged `ghc-object` files: each pointer that a reader follows, and each table that it needs."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, DYN, EXEC, MACHINES, NOBITS
from casegen.ghc.packers.linkable import DATA, TEXT, Headers, Link, Place
from casegen.ghc.packers.module import RELATIVE, WHOLE_POINTER
from casegen.ghc.packing import pack
from casegen.ghc.sweeps.sweep import Probe, Sweep, high_bits
from casegen.ghc.sweeps.symbols import COMMON_SECTION, LOCAL, OBJECT, Listing
from casegen.patches import patched
from profspec.rules import RuleId

_STRINGS = ("label", "module", "srcloc")
_SYMBOLS, _NAMES, _RELOCATIONS = 4, 5, 6
"""Section numbers in the object of `Small`."""


class Small(Listing):
    """One record of each kind, and the place of each pointer. Section 3 holds only zeros."""

    def __post_init__(self) -> None:
        super().__post_init__()
        centre, stack, word = self.add_centre("M_cc"), self.add_stack("M_cc_ccs"), self.word
        closure = self.add_closure("M_closure", (Link("f"), Link(stack)), ("f", "M_cc_ccs"))
        self.slots = {key: centre.plus(i * word) for i, key in enumerate(_STRINGS, 1)}
        self.slots |= {"cost_centre": stack.plus(word), "info": closure, "ccs": closure.plus(word)}
        self.links[self.slots["cost_centre"]] = Link(centre)
        for prefix, record in {"local_cc_": centre, "singleton_cc_": stack}.items():
            array = self.words(Link(record), Link(record), None)
            self.slots[f"{prefix}M"] = self.name(f"{prefix}M", array, 0, LOCAL | OBJECT).plus(word)
        self.put(bytes(8), self.section(ALLOC))
        self.name("absolute", Place(elf_files.ABSOLUTE, 0))

    def pointed(self, key: str, link: Link | int) -> bytes:
        """The file with another link in a slot, or with a stored number and no relocation."""
        place = self.slots[key]
        del self.links[place]
        if isinstance(link, int):
            return self.store(place, link).to_bytes()
        self.links[place] = link
        return self.to_bytes()


def pointers(variant: str) -> Iterator[Probe]:
    fresh = partial(Small, variant)
    yield fresh().probe("GHC-OBJECT-RECORDS", "one record of each kind")
    file, far = fresh(), high_bits(variant)[0]
    for turn, (key, place) in enumerate(file.slots.items()):
        link, is_header = file.links[place], key in ("info", "ccs")
        parts = ["static_closures"] * is_header
        types = [0, RELATIVE[variant], 2 if variant != "armhf" else 1]
        for kind in types[turn % 3], WHOLE_POINTER[variant] + (256 if file.word == 8 else 128):
            data = fresh().pointed(key, link._replace(type=kind))
            yield Probe("GHC-RELOCATION-TYPE", f"{key} has the type {kind}", data, parts=parts)
        if is_header:
            continue
        wrong: dict[str, Link | int] = {"is not relocated": 1, "is absolute": Link("absolute")}
        wrong[f"is 2^{far} off"] = link._replace(addend=2**far)
        wrong[f"stores 2^{far} and is not relocated"] = 2**far
        if key in _STRINGS:
            wrong |= {"is undefined": Link("other"), "is at the end": Link(Place(TEXT, 2))}
            wrong |= {"is before the start": Link(Place(3, -1))}
            wrong |= {"is null": 0} if key != "label" else {}
        else:
            wrong |= {
                "is a byte on": link._replace(addend=1),
                "has an addend": Link("other", 2**far),
            }
            wrong |= {"is a nameless symbol": Link("")}
        if key == "cost_centre":
            wrong |= {"is a stack": Link("M_cc_ccs"), "is in another section": Link(Place(3, 0))}
        rule: RuleId = "GHC-SINGLETON" if key == "cost_centre" else "GHC-POINTER"
        for what, other in wrong.items():
            yield Probe(rule, f"{key} {what}", fresh().pointed(key, other))
        if key in _STRINGS:
            file = fresh()
            data = file.pointed(key, Link(file.put(b"cut", DATA)))
            yield Probe("GHC-STRING", f"{key} is not ended", data)
            file = fresh()
    for key in ("local_cc_M", "singleton_cc_M"):
        file = fresh()
        add = file.add_centre if key == "local_cc_M" else file.add_stack
        last = add("listed")
        file.change(DATA, data=file.sections[DATA - 1].data[:-1])
        yield Probe(
            "GHC-POINTER", f"{key} lists a record that is cut", file.pointed(key, Link(last))
        )
        file = fresh()
        last = (file.add_centre if key == "local_cc_M" else file.add_stack)("no.name")
        yield Probe("GHC-POINTER", f"{key} lists no identifier", file.pointed(key, Link(last)))
        file = fresh()
        array = file.words(file.links[file.slots[key]], section=file.section())
        file.name(f"{key}2", array, 0, LOCAL | OBJECT)
        yield Probe("GHC-POINTER", f"{key} has no end", file.to_bytes())
        file.put(bytes(file.word - 1), array.section)
        yield Probe("GHC-POINTER", f"{key} has part of an end", file.to_bytes())
    data = fresh().change(3, type=NOBITS).pointed("srcloc", Link(Place(3, 0)))
    yield Probe("GHC-POINTER", "a string is in a bss", data)
    file = fresh()
    decoy = file.add_centre("decoy")
    yield Probe("GHC-SINGLETON", "a stack of a decoy", file.pointed("cost_centre", Link(decoy)))


def tables(variant: str) -> Iterator[Probe]:
    fresh = partial(Small, variant)
    yield fresh().probe("GHC-ELF", "every table is needed")
    data, far = fresh().to_bytes(), 2 ** high_bits(variant)[0]
    headers, top = Headers(variant, data), 2 ** (8 * fresh().word)
    get, count = headers.get, headers.get("shnum")
    wrong = {f"byte {at} of the magic differs": patched(data, at, b"e") for at in range(4)}
    for (what, at), byte in zip([("class", 4), ("byte order", 5)] * 2, (0, 3, 3, 0), strict=True):
        wrong[f"the {what} is {byte}"] = patched(data, at, bytes([byte]))
    for step in (-1, 8):
        wrong[f"shentsize is {abs(step)} off"] = headers.set("shentsize", get("shentsize") + step)
    wrong["a section too many is counted"] = headers.set("shnum", count + 1)
    extended = Headers(variant, headers.set("shnum", 0))
    for what, step in {"one": 1, "far": far}.items():
        wrong[f"section 0 counts {what} too many"] = extended.set("size", count + step, 0)
    wrong["the section table is far off"] = headers.set("shoff", get("shoff") + far)
    if far < top // 2:
        wrong["shoff has its top bit"] = headers.set("shoff", get("shoff") + top // 2)
        for key, number in product(("offset", "size"), (_SYMBOLS, _NAMES, _RELOCATIONS)):
            signed = headers.set(key, get(key, number) + top // 2, number)
            wrong[f"{key} of section {number} has its top bit"] = signed
    wrong["the last byte is cut"] = data[:-1]
    for name, number in {"symbols": _SYMBOLS, "names": _NAMES, "relocations": _RELOCATIONS}.items():
        offset, size = get("offset", number), get("size", number)
        wrong[f"the {name} are far off"] = headers.set("offset", offset + far, number)
        wrong[f"the {name} are far too long"] = headers.set("size", size + far, number)
        wrong[f"the end of the {name} wraps"] = headers.set("size", top - offset + size, number)
        moved = headers.set("offset", len(data), number)
        wrong[f"the {name} end a byte past the file"] = moved + data[offset : offset + size - 1]
        if number != _NAMES:
            for what, link in {"none": count, "far off": get("link", number) + 2**16}.items():
                wrong[f"the link of the {name} is {what}"] = headers.set("link", link, number)
    wrong["the last name is not ended"] = headers.set("size", get("size", _NAMES) - 1, _NAMES)
    last = get("offset", _SYMBOLS) + get("size", _SYMBOLS) - (24 if top > 2**32 else 16)
    for what, start in {"at the end": get("size", _NAMES), "far off": 2**31 + 1}.items():
        wrong[f"the last name is {what}"] = patched(data, last, pack(variant, "I", start))
    for name in ("M_x_cc", "M_x_cc_ccs"):
        file = fresh()
        file.name(name, Place(count, 0))
        wrong[f"{name} is in no section"] = file.to_bytes()
    wrong["the last symbol is cut off"] = headers.set(
        "size", last - get("offset", _SYMBOLS), _SYMBOLS
    )
    for what, damaged in wrong.items():
        parts = ["static_closures"] * (what == "the last symbol is cut off")
        yield Probe("GHC-ELF", what, damaged, parts=parts)


def last_tables(variant: str) -> Iterator[Probe]:
    """Each table is moved to the very end of the file, where an empty one starts too."""
    file = Small(variant)
    empty = file.section(0, elf_files.RELA_TABLE)
    probe = file.change(empty, link=empty + 1, info=DATA).probe("GHC-ELF", "")
    for number, name in enumerate(("symbols", "names", "relocations"), empty + 1):
        headers = Headers(variant, data := file.to_bytes())
        offset, size = headers.get("offset", number), headers.get("size", number)
        data = headers.set("offset", len(data), number) + data[offset : offset + size]
        data = Headers(variant, data).set("offset", len(data), empty)
        yield probe._replace(what=f"the {name} end the file", data=data)


def unneeded_parts(variant: str) -> Iterator[Probe]:
    """A reader does not depend on the program headers, nor on a section that nothing leads to."""
    probe = Small(variant, EXEC).probe("GHC-ELF", "")
    data = probe.data or b""
    wrong: dict[str, list[tuple[str, int, int | None]]] = {
        "the program headers are past the end": [("phoff", len(data), None), ("phnum", 1, None)],
        "the program headers have a wrong size": [("phentsize", 1, None), ("phnum", 1, None)],
        "a section that is not needed is past the end": [("offset", len(data), 3)],
    }
    for what, changes in wrong.items():
        changed = data
        for change in changes:
            changed = Headers(variant, changed).set(*change)
        yield probe._replace(what=what, data=changed)


def targets(variant: str) -> Iterator[Probe]:
    yield Listing(variant).probe("GHC-OBJECT-EMPTY", "an object with no records")
    headers = Headers(variant, Listing(variant).to_bytes())
    for machine in sorted({*MACHINES.values(), MACHINES[variant] + 256} - {MACHINES[variant]}):
        yield Probe("GHC-ELF-TARGET", f"the machine {machine}", headers.set("machine", machine))
    for kind in (0, 4, 5, 257):
        yield Probe("GHC-ELF-TARGET", f"the type {kind}", headers.set("type", kind))
    for other in MACHINES:
        if other != variant:
            alien = Listing(other).to_bytes()
            yield Probe("GHC-ELF-TARGET", f"an object for {other}", alien)
            if {other, variant} != {"i386", "armhf"}:
                alien = Headers(other, alien).set("machine", MACHINES[variant])
                yield Probe("GHC-ELF-TARGET", f"the class and byte order of {other}", alien)

    for what, section in {"common": COMMON_SECTION, "undefined": 0}.items():
        file = Listing(variant)
        file.name("__gnu_lto_slim", Place(section, 1))
        yield Probe("GHC-STRIPPED", f"the mark of slim code is {what}", file.to_bytes())
    file = Listing(variant, table_type=elf_files.PROGBITS)
    file.put(b"\0", file.section(type=NOBITS))
    yield Probe("GHC-STRIPPED", "no symbols, and a bss of one byte", file.to_bytes())


def linked(variant: str) -> Iterator[Probe]:
    for name, kind in {"an executable": EXEC, "a library": DYN}.items():
        fresh = partial(Small, variant, kind)
        yield fresh().probe("GHC-LINKED", f"{name} with one record of each kind")
        file: Listing = fresh().change(DATA, type=NOBITS)
        yield Probe("GHC-STRIPPED", f"{name} with only debug information", file.to_bytes())
        file = Listing(variant, kind, table_type=elf_files.PROGBITS)
        yield Probe("GHC-STRIPPED", f"{name} with no symbols and empty data", file.to_bytes())
        file = Listing(variant, kind, table_type=elf_files.DYNSYM)
        file.name("M_cc_ccs", file.stack(None))
        yield Probe("GHC-STRIPPED", f"{name} whose dynamic symbol is a stack", file.to_bytes())
        zeros = Place(3, 0)
        for what, small, link in (
            ("is not loaded", fresh().change(3, flags=0), Link(zeros)),
            ("has no bytes", fresh().change(3, type=NOBITS), Link(zeros)),
            ("is at the address 0", fresh().change(3, address=0), Link(zeros)),
            ("is at a section's end", fresh(), Link(Place(TEXT, 2))),
            ("is far off", fresh(), Link(zeros, -(2 ** high_bits(variant)[0]))),
        ):
            yield Probe("GHC-POINTER", f"a string of {name} {what}", small.pointed("module", link))
        small = fresh()
        end = small.put(b"cut", TEXT)
        data = small.change(3, address=small.address(end) + 3).pointed("label", Link(end))
        yield Probe("GHC-STRING", f"a string of {name} ends in the next section", data)
    data = fresh().pointed("srcloc", Link(zeros, type=RELATIVE[variant] - 1))
    yield Probe("GHC-RELOCATION-TYPE", "a string of a library has a slot's relocation", data)
    # The addend is an address too, so this relocation would be sound if it were RELATIVE.
    for key, place in {"label": zeros, "info": Place(TEXT, 0)}.items():
        link = Link(place, fresh().address(place), RELATIVE[variant] + 1)
        what, parts = f"{key} of a library has another type", ["static_closures"] * (key == "info")
        data = fresh().pointed(key, link)
        yield Probe("GHC-RELOCATION-TYPE", what, data, parts=["linked", *parts])


SWEEPS = [Sweep("decode", "ghc-object", each) for each in (pointers, tables, targets, linked)]
SWEEPS.append(Sweep("decode", "ghc-object", last_tables, ["x86_64"]))
SWEEPS.append(Sweep("decode", "ghc-object", unneeded_parts, ["i386", "s390x"]))
