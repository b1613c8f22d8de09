"""Valid `ghc-object` files: each test that tells a record from a decoy, passed and failed."""

from collections.abc import Iterator
from itertools import product

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, DYN, EXEC, NOBITS, REL, WRITE, Section, Symbol
from casegen.ghc.packers.linkable import DATA, TEXT, Headers, Link, Linkable, Place
from casegen.ghc.packers.module import WHOLE_POINTER
from casegen.ghc.packing import STACK_SIZES, document, name_bytes, pack, word_bits
from casegen.ghc.sweeps.sweep import NAMES, NARROW, NEAR_CAF_WORDS, Probe, Sweep, caf_words
from profspec.rules import RuleId
from profspec.values.scalars import Json

LOCAL, GLOBAL, WEAK, UNIQUE = 0x00, 0x10, 0x20, 0xA0
NO_TYPE, OBJECT, FUNCTION, SECTION, COMMON, THREAD_LOCAL, INDIRECT = 0, 1, 2, 3, 5, 6, 10
COMMON_SECTION = 0xFFF2
_FITTING = "M_cc M__cc M_f_cc M_f_g_1_cc p0_M_cc 0_Z9_cc z0fU_cc z3bbUx_f_cc pkg_z1Ua_cc A_b_cc"
_UNFIT = """m_cc Mcc _M_cc M_fcc M_cc_ M_cc1 M_CC M_c M.x_cc M_f.1_cc M_$_cc p_q_M_cc
p-q_M_cc p__M_cc zU_cc zgU_cc z0FU_cc z0f_cc 9_cc É_cc M_é_cc .M_cc M_cc.1 cc"""
_BUILT_IN = ["MAIN", "SYSTEM", "GC", "OVERHEAD", "DONT_CARE", "PINNED", "IDLE"]
_NOT_BUILT_IN = ["MAINX", "LIST", "ID", "SUBSUMED", "main", "OVERHEAD_of"]


class Listing(Linkable):
    """A file, and the records that a reader has to find in it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.found: dict[str, list[tuple[Place, Json]]] = {
            key: [] for key in ("cost_centres", "stacks", "static_closures")
        }
        # The first pointer to this stores 0 under REL, and is not null.
        self.usual = self.string(b"x")

    def add_centre(
        self, name: str, is_found: bool = True, size: int = 0, info: int = 0x11, section: int = DATA
    ) -> Place:
        place = self.name(name, self.centre(*[self.usual] * 3, section=section), size, info)
        if is_found:
            self.expect_centre(place, name)
        return place

    def expect_centre(self, place: Place, symbol: str, *names: Json, is_caf: bool = False) -> None:
        texts = dict(zip(("label", "module", "srcloc"), names or "xxx", strict=True))
        self.found["cost_centres"].append((place, {"symbol": symbol, **texts, "is_caf": is_caf}))

    def add_stack(
        self, name: str, is_found: bool = True, size: int = 0, info: int = 0x11, section: int = DATA
    ) -> Place:
        """Its cost centre is `M_cc`."""
        place = self.name(name, self.stack(Link("M_cc"), section), size, info)
        if is_found:
            self.found["stacks"].append((place, {"symbol": name, "cost_centre": "M_cc"}))
        return place

    def add_closure(
        self, name: str, links: tuple[Link | None, Link], found: Json, info: int = 0x11
    ) -> Place:
        """`found` is the closure's `info` and `ccs`, if it is to be listed."""
        place = self.name(name, self.words(*links, None, section=len(self.sections)), 0, info)
        if found:
            keys = {"symbol": name, "info": found[0], "ccs": found[1]}
            self.found["static_closures"].append((place, keys))
        return place

    def probe(self, rule: RuleId, what: str) -> Probe:
        lists = {
            key: [x for _, x in sorted(found, key=lambda x: (x[0], x[1]["symbol"]))]
            for key, found in self.found.items()
        }
        expected = document("ghc-object", self.variant, **lists)
        return Probe(rule, what, self.to_bytes(), expected, parts=["linked"] * (self.kind != REL))


def _names(variant: str) -> Probe:
    file = Listing(variant)
    for is_found, names, built_in in (
        (True, _FITTING.split(), _BUILT_IN),
        (False, [*_UNFIT.split(), "M_cc\n", "\nM_cc"], _NOT_BUILT_IN),
    ):
        for name in names:
            file.add_centre(name, is_found)
            file.add_stack(f"{name}_ccs", is_found)
        for name in built_in:
            file.add_centre(f"CC_{name}", is_found)
            file.add_stack(f"CCS_{name}", is_found)
    for name in ("M_ccs", "CC_MAIN_ccs", "M_cc_ccs\n", "M_cc_ccs1", "M_ccccs", "xCCS_MAIN"):
        file.add_stack(name, is_found=False)
    file.add_centre("xCC_MAIN", is_found=False)
    return file.probe("GHC-OBJECT-FIND", "names on both sides of the pattern")


def _four_tests(variant: str) -> Probe:
    file = Listing(variant)
    file.add_centre("M_cc")
    centre = [64] if file.word == 8 else [36, 40] if variant == "armhf" else [36]
    for add, suffix, right in (
        (file.add_centre, "cc", centre),
        (file.add_stack, "cc_ccs", [STACK_SIZES[variant]]),
    ):
        far = 2 ** (4 * file.word)
        for size in sorted(
            {1, 36, 40, 60, 64, 96, right[0] - 1, right[0] + 1, far, far + right[0]}
        ):
            add(f"M_size{size}_{suffix}", size in right, size)
        for kind in (NO_TYPE, FUNCTION, SECTION, COMMON, THREAD_LOCAL, 8, 9):
            add(f"M_type{kind}_{suffix}", kind == NO_TYPE, info=GLOBAL | kind)
        for binding in (LOCAL, WEAK, UNIQUE):
            add(f"M_binding{binding}_{suffix}", info=binding | OBJECT)
        add(f"M_last_{suffix}", section=file.section())
        short = add(f"M_short_{suffix}", False, section=file.section()).section
        file.name(f"M_common_{suffix}", Place(COMMON_SECTION, 8))
        file.name(f"M_absolute_{suffix}", Place(elf_files.ABSOLUTE, 0))
        file.name(f"M_far_{suffix}", Place(DATA, 2 ** (8 * file.word - 1)))
        file.name(f"M_wraps_{suffix}", Place(DATA, 2 ** (8 * file.word) - 8))
        file.change(short, data=file.sections[short - 1].data[:-1])
    file.name("M_null_cc", file.centre(None, file.usual, file.usual))
    file.name("M_null_cc_ccs", file.stack(None))
    # The first symbol that names a record wins, though it be local and last by name.
    for place, suffix in (
        (file.add_centre("M_a_cc", False, size=1), "cc"),
        (file.add_stack("M_a_cc_ccs", False, size=1), "cc_ccs"),
    ):
        for name, binding in ("M_m", LOCAL), ("M_b", GLOBAL), ("M_z", GLOBAL):
            file.name(f"{name}_{suffix}", place, info=binding | OBJECT)
    file.expect_centre(place.plus(-centre[0]), "M_m_cc")
    file.found["stacks"].append((place, {"symbol": "M_m_cc_ccs", "cost_centre": "M_cc"}))
    return file.probe("GHC-OBJECT-FIND", "each size, type, binding and room")


def _name_a_place(file: Linkable, place: Place, way: int) -> str:
    """Give a place several symbols, and say which is the symbol at it."""
    no_names = [(x, GLOBAL | OBJECT) for x in ("1a", "A.b", "A$", "Aé", "A\n", "$a")]
    no_types = [(f"A{x}", GLOBAL | x) for x in (SECTION, COMMON, THREAD_LOCAL, INDIRECT)]
    symbols = [
        [*no_names, *no_types, ("z", LOCAL | OBJECT)],
        [("a", LOCAL | OBJECT), ("x", GLOBAL | NO_TYPE), ("w", WEAK | FUNCTION)],
        [("a", GLOBAL | OBJECT), ("_", GLOBAL | OBJECT), ("Z", UNIQUE | NO_TYPE)],
        [("b9", LOCAL | OBJECT), ("b_", LOCAL | OBJECT), ("b10", LOCAL | FUNCTION)],
        [("a", GLOBAL | OBJECT), ("_", GLOBAL | OBJECT)],
    ][way]
    tag = f"{place.section}x{place.offset}"
    for name, info in [symbols[0], symbols[-1], *symbols[1:-1]]:
        file.name(name + tag if name[-1] != "\n" else f"A{tag}\n", place, 0, info)
    return symbols[-1][0] + tag


def _arrays(variant: str) -> Probe:
    file = Listing(variant)
    named = {"local_cc_": file.add_centre("M_cc"), "singleton_cc_": file.add_stack("M_cc_ccs")}
    for prefix, known in named.items():
        is_centre = prefix == "local_cc_"
        file.name(f"A_{prefix}alias", known)
        listed = []
        for way in range(5):
            place = file.centre(*[file.usual] * 3) if is_centre else file.stack(Link("M_cc"))
            symbol = _name_a_place(file, place, way)
            listed.append(Link(place))
            if is_centre:
                file.expect_centre(place, symbol)
            else:
                file.found["stacks"].append((place, {"symbol": symbol, "cost_centre": "M_cc"}))
        add = file.add_centre if is_centre else file.add_stack
        decoy = Link(add(f"unlisted{len(prefix)}", is_found=False))
        first = [Link(known), listed[2], Link("elsewhere"), listed[1], listed[2], listed[0]]
        file.name(f"{prefix}M", file.words(*first, None, decoy, None), file.word, LOCAL | OBJECT)
        file.name(f"{prefix}empty", file.words(None, decoy, None), 0, LOCAL | OBJECT)
        file.name(prefix, file.words(*listed[2:], None, section=file.section()), 0, LOCAL | NO_TYPE)
        no_array = file.words(decoy, None)
        for info in GLOBAL | OBJECT, WEAK | OBJECT, LOCAL | FUNCTION, LOCAL | THREAD_LOCAL:
            file.name(f"{prefix}{info}", no_array, 0, info)
        for name in prefix[:-1], f"x{prefix}M":
            file.name(name, no_array, 0, LOCAL | OBJECT)
    return file.probe("GHC-OBJECT-FIND", "arrays, and each choice of a symbol")


def _bss(variant: str, kind: int) -> Listing:
    """A section without bytes. What lies at its offset looks like records, and like full arrays."""
    file = Listing(variant, kind)
    file.add_centre("M_cc")
    file.add_stack("M_cc_ccs")
    bss = file.section(type=NOBITS)
    for prefix, add in {"local_cc_": file.add_centre, "singleton_cc_": file.add_stack}.items():
        array = file.words(None, None, section=bss)
        file.store(array, file.address(add(f"un{prefix}listed", is_found=False)))
        file.name(f"{prefix}M", array, 0, LOCAL | OBJECT)
    for name in "M_bss_cc", "M_bss_cc_ccs", "M_bss_closure":
        place = file.name(name, file.put(b"\xee" * 96, bss))
    return file.store(place.plus(file.word), file.address(file.found["stacks"][0][0]))


def _closures(variant: str) -> Probe:
    file, dont_care = Listing(variant), Link("CCS_DONT_CARE")
    centre, stack = file.add_centre("M_cc"), file.add_stack("M_cc_ccs")
    file.name("A_alias", stack)
    for way in range(5):
        place = file.put(b"code", TEXT)
        symbol = _name_a_place(file, place, way)
        file.add_closure(f"M_{way}_closure", (Link(place), Link(stack)), (symbol, "M_cc_ccs"))
    file.name("common", Place(COMMON_SECTION, 4))
    file.name("absolute", Place(elf_files.ABSOLUTE, 0))
    far = 2 ** (4 * file.word)
    nowhere = [Link("common"), Link("absolute"), Link("other", far), Link("other", -1)]
    nowhere += [Link(place, 1), Link(place, far), Link(Place(DATA, place.offset)), Link(stack, 1)]
    nowhere += [Link("CCS_DONT_CARE", far), Link(stack, far), Link("")]
    for index, link in enumerate(nowhere):
        file.add_closure(f"M_info{index}_closure", (link, dont_care), (None, "CCS_DONT_CARE"))
    others = [
        Link(centre),
        Link("CCS_MAIN"),
        Link("CCS_DONT_CARE_"),
        Link(Place(TEXT, stack.offset)),
    ]
    for index, link in enumerate(nowhere + others):
        file.add_closure(f"M_ccs{index}_closure", (None, link), None)
    usual, found = (Link("other"), dont_care), ("other", "CCS_DONT_CARE")
    for info in WEAK | OBJECT, UNIQUE | NO_TYPE, LOCAL | OBJECT, GLOBAL | FUNCTION, GLOBAL | 6:
        file.add_closure(f"M_{info}_closure", usual, found * (info >= WEAK), info)
    for name in "Mclosure", "M_closure_tbl", "M_closure\n", "_closure", "m.é_closure":
        file.add_closure(name, usual, found * name.endswith("_closure"))
    place = file.add_closure("a_closure", usual, found)
    for name in "𝄞_closure", "B_closure", "\uffee_closure":
        file.name(name, place)
        file.found["static_closures"].append(
            (place, file.found["static_closures"][-1][1] | {"symbol": name})
        )
    short = file.section()
    file.add_closure("M_short_closure", usual, None)
    file.change(short, data=file.sections[short - 1].data[:-1])
    return file.probe("GHC-STATIC-CLOSURE", "each test of a closure")


def _section_ends(variant: str, kind: int) -> Listing:
    """`info` is the one pointer that may lead nowhere, so it shows each bound of an address."""
    file, is_object = Listing(variant, kind), kind == REL
    centre, singleton = file.add_centre("M_cc"), file.add_stack("M_cc_ccs")
    # A link to a symbol would need a table of relocations, which would lie at the address 0.
    file.links[singleton.plus(file.word)], stack = Link(centre), Link(singleton)
    sections = [file.section(ALLOC) for _ in range(4)]
    apart, before, after, low = sections
    sections += [unloaded := file.section(0), bss := file.section(type=NOBITS)]
    if not is_object:
        file.change(after, address=file.address(Place(before, 4))).change(low, address=0)
    file.section()
    for section, offset in product(sections, (0, 3, 4)):
        file.change(section, data=b"code")
        place = Place(section, offset)
        file.name(name := f"at_{section}_{offset}", place)
        info = None if offset == 4 or section in (unloaded, bss) or place == (low, 0) else name
        info = name if is_object else f"at_{after}_0" if place == (before, 4) else info
        file.add_closure(f"M_{name}_closure", (Link(place), stack), (info, "M_cc_ccs"))
    file.add_closure("M_below_closure", (Link(Place(apart, -1)), stack), (None, "M_cc_ccs"))
    return file


def _sections(variant: str, kind: int) -> Listing:
    """Records at the same offsets of several sections, with symbols in the opposite order."""
    file = Listing(variant, kind)
    file.add_centre("M_cc")
    if kind != REL:
        # Neither of these has bytes in memory, though its addresses are those of the strings.
        text = file.sections[TEXT - 1].address
        file.change(file.section(0), data=b"unloaded\0" * 40, address=text)
        file.change(file.section(ALLOC | WRITE, NOBITS), data=b"no bytes\0" * 40, address=text)
    for turn, (word, is_caf, _) in enumerate(caf_words(variant)):
        section = file.section() if turn % 3 else DATA
        names = [NAMES[(turn + i) % len(NAMES)] for i in range(3)]
        strings = [file.string(name_bytes(x), file.section(ALLOC)) for x in names[:1]]
        strings += [file.string(name_bytes(x)) for x in names[1:]]
        strings[2] = strings[2]._replace(type=WHOLE_POINTER[variant] if kind == DYN else None)
        place = file.name(f"M_{19 - turn}_cc", file.centre(*strings, caf=word, section=section))
        file.expect_centre(place, f"M_{19 - turn}_cc", *names, is_caf=is_caf)
        stack = file.add_stack(f"M_{19 - turn}_cc_ccs", section=section)
        links = Link(place), Link(stack)
        file.section()
        file.add_closure(
            f"M_{19 - turn}_closure", links, (f"M_{19 - turn}_cc", f"M_{19 - turn}_cc_ccs")
        )
        if kind == REL:
            # No reader follows `link`, so its relocation may be of any type.
            file.links[place.plus(6 * file.word + 8)] = Link("other", type=99)
    if kind != REL:
        # The first label is at the address just past the strings.
        end = file.address(Place(TEXT, len(file.sections[TEXT - 1].data)))
        file.change(5, address=end)
        for number in (3, 4):
            file.change(number, data=file.sections[number - 1].data[: end - text])
    file.symbols.reverse()
    return file


def _shuffled(variant: str, kind: int, what: str) -> Probe:
    """The sections' bytes lie in an order that is neither that of numbers nor of addresses."""
    probe = _sections(variant, kind).probe("GHC-OBJECT-ORDER", f"{what} with shuffled sections")
    headers = Headers(variant, probe.data or b"")
    for number in sorted(range(1, headers.get("shnum")), key=lambda x: (x % 3, -x)):
        offset, size = headers.get("offset", number), headers.get("size", number)
        moved = headers.set("offset", len(headers.data), number)
        headers = Headers(variant, moved + headers.data[offset : offset + size])
    return probe._replace(data=headers.data)


def _empty_sections(variant: str) -> Probe:
    """Loaded sections of no size lie at the start of the strings and of the records, and inside."""
    file = Listing(variant, EXEC)
    before, strings = file.section(ALLOC), file.section(ALLOC)
    links = [file.string(text, strings) for text in (b"label", b"module", b"srcloc")]
    centre = file.name("M_cc", file.centre(*links))
    file.expect_centre(centre, "M_cc", "label", "module", "srcloc")
    file.links[file.add_stack("M_cc_ccs").plus(file.word)] = Link(centre)
    file.change(before, address=file.address(Place(strings, 0)))
    for place in Place(strings, 0), Place(strings, 3), centre:
        file.change(file.section(ALLOC), address=file.address(place))
    return file.probe("GHC-LINKED", "empty sections among full ones")


def _far(variant: str) -> Probe:
    file = Listing(variant)
    while len(file.sections) < 256:
        file.section()
    file.put(b"\xee" * 2**16, TEXT)
    file.usual = file.string(b"x")
    file.name("filler" * 11_000, Place(TEXT, 0))
    file.add_centre("M_cc", section=file.section())
    file.add_stack("M_cc_ccs")
    probe = file.probe("GHC-OBJECT-ORDER", "numbers past 2^8, and offsets past 2^16")
    # In an object a symbol's value is an offset, whatever address its section has.
    return probe._replace(data=Headers(variant, file.to_bytes()).set("addr", 8, DATA))


def extended(variant: str) -> Iterator[Probe]:
    """Stacks in sections whose numbers a symbol's 16 bits take for something else."""
    numbers, word = [elf_files.ABSOLUTE, 2**16 + 1], word_bits(variant) // 8
    names = [f"M_{number}_cc_ccs" for number in numbers]
    symbols = [Symbol("M_cc", 0, 0), *(Symbol(name, 0xFFFF, 0) for name in names[::-1])]
    table, strings = elf_files.symbol_table(variant, symbols)
    indices = pack(variant, "4I", 0, 0, *numbers[::-1])
    sections = [Section(elf_files.SYMTAB, table, link=2), Section(elf_files.STRTAB, strings)]
    sections.append(Section(elf_files.WIDE_INDICES, indices, link=1))
    kind = elf_files.RELA_TABLE if word == 8 else elf_files.REL_TABLE
    row = pack(variant, "WW", word, (2**32 if word == 8 else 2**8) + WHOLE_POINTER[variant])
    sections += [Section(kind, row + bytes(8 * (word == 8)), link=1, info=x) for x in numbers]
    sections += [Section(elf_files.PROGBITS, b"")] * (numbers[-1] - len(sections))
    for number in numbers:
        sections[number - 1] = Section(elf_files.PROGBITS, bytes(96), ALLOC | WRITE)
    stacks = [{"symbol": name, "cost_centre": "M_cc"} for name in names]
    expected = document("ghc-object", variant, cost_centres=[], stacks=stacks, static_closures=[])
    data = elf_files.elf(variant, REL, sections, is_extended=True)
    yield Probe("GHC-OBJECT-FIND", "65,538 sections", data, expected)


def _tables(variant: str) -> Iterator[Probe]:
    """The rows that choose a symbol table, each as near as can be to one that rejects."""
    file = Listing(variant)
    file.put(b"\0", DATA)
    file.name("__gnu_lto_v1", Place(COMMON_SECTION, 1))
    file.name("__gnu_lto_slim_", Place(COMMON_SECTION, 1))
    yield file.change(DATA, type=NOBITS).probe("GHC-STRIPPED", "an object with only a bss")
    file = Listing(variant, table_type=elf_files.PROGBITS)
    yield file.probe("GHC-OBJECT-EMPTY", "no symbols, and empty data")
    file = Listing(variant, EXEC).change(DATA, flags=ALLOC)
    file.name("M_cc", Place(DATA, 0))
    yield file.probe("GHC-STRIPPED", "no writable section")
    file = Listing(variant, EXEC, table_type=elf_files.DYNSYM)
    file.add_centre("CC_IDLE")
    yield file.probe("GHC-STRIPPED", "only a built-in dynamic symbol")
    file = Listing(variant)
    file.name("M_f_closure", file.words(None, Link("other", 1), None))
    yield file.probe("GHC-OBJECT-EMPTY", "an object that is not profiled")


def table_choices(variant: str) -> Iterator[Probe]:
    """Where a row asks about any or all sections or symbols, one of three decides, or none."""
    for turn, which in enumerate(("first", "middle", "last")):
        marks = [index == turn for index in range(3)]
        linked, bare = Listing(variant, EXEC), Listing(variant, table_type=elf_files.PROGBITS)
        linked.change(DATA, flags=ALLOC).add_centre("M_cc")
        bare.change(DATA, flags=ALLOC)
        dynamic, slim = Listing(variant, DYN, table_type=elf_files.DYNSYM), Listing(variant)
        for index, is_it in enumerate(marks):
            linked.put(b"\0", linked.section(type=elf_files.PROGBITS if is_it else NOBITS))
            bare.put(bytes(is_it), bare.section())
            dynamic.add_centre("M_cc" if is_it else f"other{index}", is_it)
            slim.name("__gnu_lto_slim" if is_it else f"other{index}", Place(COMMON_SECTION, 1))
        yield dynamic.probe("GHC-STRIPPED", f"the {which} dynamic symbol is a cost centre")
        yield linked.probe("GHC-STRIPPED", f"the {which} writable section has bytes")
        yield Probe("GHC-STRIPPED", f"no symbols, and data in the {which} section", bare.to_bytes())
        yield Probe("GHC-STRIPPED", f"the {which} symbol marks slim code", slim.to_bytes())
    empty = Listing(variant)
    empty.name("M_cc", Place(0xFF00, 0))
    yield (probe := empty.probe("GHC-OBJECT-EMPTY", "a symbol in the first reserved section"))
    yield probe._replace(what="no section table", data=elf_files.elf(variant, REL))
    dynamic = Listing(variant, DYN, table_type=elf_files.DYNSYM)
    dynamic.name("M_cc", Place(0, 0))
    yield Probe("GHC-STRIPPED", "the dynamic cost centre is undefined", dynamic.to_bytes())


def bindings_and_types(variant: str) -> Iterator[Probe]:
    file, links = Listing(variant), (Link("f"), Link("CCS_DONT_CARE"))
    for info in range(256):
        is_listed = info >= GLOBAL and info % 16 in (NO_TYPE, OBJECT)
        file.add_closure(f"M_{info}_closure", links, ("f", "CCS_DONT_CARE") * is_listed, info)
    yield file.probe("GHC-STATIC-CLOSURE", "a closure of each binding and type")


def near_cafs(variant: str) -> Iterator[Probe]:
    file = Listing(variant, REL)
    for word in NEAR_CAF_WORDS:
        name = f"M_{word}_cc"
        file.expect_centre(file.name(name, file.centre(*[file.usual] * 3, caf=word)), name)
    yield file.probe("GHC-CAF", "CAF words that are nearly 99")


def valid(variant: str) -> Iterator[Probe]:
    yield from (make(variant) for make in (_names, _four_tests, _arrays, _closures, _far))
    yield _empty_sections(variant)
    yield _sections(variant, REL).probe("GHC-OBJECT-ORDER", "many sections")
    yield _sections(variant, EXEC).probe("GHC-LINKED", "an executable at high addresses")
    yield _sections(variant, DYN).probe("GHC-LINKED", "a library with each kind of pointer")
    yield _shuffled(variant, REL, "an object")
    yield _shuffled(variant, DYN if variant in NARROW else EXEC, "a linked file")
    yield _bss(variant, EXEC if variant in NARROW else REL).probe("GHC-OBJECT-FIND", "a bss")
    yield _section_ends(variant, REL).probe("GHC-STATIC-CLOSURE", "places at the ends of sections")
    yield _section_ends(variant, EXEC).probe("GHC-LINKED", "addresses at the ends of sections")
    yield from _tables(variant)


SWEEPS = [
    Sweep("decode", "ghc-object", valid),
    Sweep("decode", "ghc-object", table_choices, ["x86_64"]),
    Sweep("decode", "ghc-object", extended, ["i386", "s390x"]),
    Sweep("decode", "ghc-object", bindings_and_types, ["i386"]),
    Sweep("decode", "ghc-object", near_cafs, ["s390x"]),
]
