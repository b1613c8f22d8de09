"""Constructed and damaged cases of `ghc-object`: objects, linked files and archives."""

from casegen.builder import Cases
from casegen.ghc import oracle
from casegen.ghc.captured import OBJECTS, load
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Section, Symbol
from casegen.ghc.packers.module import DATA, RODATA, Module, Pointer
from casegen.ghc.packing import VARIANTS, document, pack
from casegen.patches import patched
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

_KEYS = ("symbol", "label", "module", "srcloc", "is_caf")
_CENTRES = [
    ("M_z_EXPR_cc", "CAF", "M", "M.hs:1:2", False),
    ("pkg_z0d6UM_CAFs_cc", 'a"\\\n', "ÖM", "", True),
    ("oddly_named", {"hex": "ff"}, "M", "here", False),
    ("CC_MAIN", "MAIN", "MAIN", "<built-in>", False),
]
_STACKS = [("pkg_z0d6UM_CAFs_cc_ccs", "pkg_z0d6UM_CAFs_cc"), ("odd_stack", "oddly_named")]
_STACKS += [("CCS_DONT_CARE", "CC_MAIN")]
_CLOSURES = [
    ("M_z_closure", "M_z_info", "pkg_z0d6UM_CAFs_cc_ccs"),
    ("M_a_closure", None, "CCS_DONT_CARE"),
]


def sample(variant: str) -> Module:
    """Every way to be found, beside symbols that only look like records."""
    module = Module(variant)
    word = module.word
    module.cost_centre("M_z_EXPR_cc", b"CAF", b"M", b"M.hs:1:2", is_sized=False)
    module.cost_centre("pkg_z0d6UM_CAFs_cc", b'a"\\\n', "ÖM".encode(), b"", caf=99)
    module.cost_centre("oddly_named", b"\xff", b"M", b"here")
    module.cost_centre("lower_case_cc", b"not", b"a", b"record")
    module.define("M_table_cc", bytes(9 * 8), None, *[module.string(b"decoy")] * 3)
    module.define("M_blank_cc", bytes(64), is_sized=False)
    module.cost_centre("CC_MAIN", b"MAIN", b"MAIN", b"<built-in>")
    for index, (name, centre) in enumerate(_STACKS):
        module.stack(name, centre, is_sized=bool(index))
    module.array("local_cc_M_cc", "oddly_named", "pkg_z0d6UM_CAFs_cc")
    module.array("singleton_cc_M_cc", "odd_stack")
    for name, info in (
        ("A_local_info", elf_files.LOCAL_OBJECT),
        ("M_z_info", elf_files.GLOBAL_FUNCTION),
    ):
        module.symbols[name] = Symbol(name, RODATA, 1, 0, info)
    module.symbols["M_early_closure"] = Symbol("M_early_closure", RODATA, len(module.rodata) - 1)
    header, stack = bytes(3 * word), Pointer(_STACKS[0][0])
    module.define("M_z_closure", header, Pointer(".rodata", 1), stack)
    module.define("M_a_closure", header, None, Pointer("CCS_DONT_CARE"))
    module.define("r1_closure", header, Pointer("M_z_info"), stack, is_local=True)
    module.define("M_plain_closure", header, Pointer("M_z_info"), Pointer("M_z_closure"))
    module.define("M_last_closure", bytes(word), Pointer("M_z_info"))
    # A pointer may be any symbol plus any addend, even a negative one.
    offset = module.symbols["odd_stack"].value + word
    distance = module.symbols["oddly_named"].value - module.symbols["CC_MAIN"].value
    module.pointers[offset] = Pointer("CC_MAIN", distance)
    return module


def meaning(variant: str, copies: int = 1) -> Json:
    return document(
        "ghc-object",
        variant,
        cost_centres=[dict(zip(_KEYS, each, strict=True)) for each in _CENTRES] * copies,
        stacks=[{"symbol": name, "cost_centre": centre} for name, centre in _STACKS] * copies,
        static_closures=[{"symbol": x, "info": info, "ccs": ccs} for x, info, ccs in _CLOSURES]
        * copies,
    )


def valid(
    cases: Cases, name: str, about: str, rules: str, data: bytes, expected: Json, *parts: str
) -> StoredCase:
    name = f"valid/object/{name}"
    return cases.add("decode", name, about, rules, data, expected=expected, parts=list(parts))


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        module, expected = sample(variant), meaning(variant)
        addends = "GHC-REL" if module.word == 4 else "GHC-RELA"
        rules = f"GHC-OBJECT-FIND GHC-OBJECT-ORDER {addends} GHC-STATIC-CLOSURE"
        about = "Records found by name or by registration, beside decoys."
        valid(cases, f"decoys-{variant}", about, rules, module.object(), expected)
        about, data = "The same records in an executable.", module.linked()
        valid(cases, f"executable-{variant}", about, "GHC-LINKED", data, expected, "linked")
        about, data = "The same records in a position-independent executable.", module.linked(True)
        pie = valid(cases, f"pie-{variant}", about, "GHC-LINKED", data, expected, "linked")
        if variant == "x86_64":
            cases.also_identified(pie, "GHC-IDENTIFY")
    module, expected = sample("x86_64"), meaning("x86_64")
    about = "Section numbers are stored as they are from 65,280 sections on."
    data = module.object(is_extended=True)
    valid(cases, "extended-x86_64", about, "GHC-OBJECT-FIND", data, expected)
    about, data = "Only the dynamic symbol table is left.", module.linked(True, elf_files.DYNSYM)
    valid(cases, "dynamic-symbols-x86_64", about, "GHC-STRIPPED", data, expected, "linked")
    parent = cases["decode/valid/object/executable-x86_64"]
    data = module.linked(table_type=elf_files.PROGBITS)
    cases.damaged(
        parent,
        "invalid/object/stripped-executable",
        "The symbol table is gone.",
        "GHC-STRIPPED",
        data,
    )
    about, data = (
        "As in a debug file, `.data` has no bytes.",
        module.linked(data_type=elf_files.NOBITS),
    )
    cases.damaged(parent, "invalid/object/debug-file", about, "GHC-STRIPPED", data)
    module.pointers[module.symbols["CC_MAIN"].value + 8] = Pointer(".rodata", len(module.rodata))
    about = "A label's address is in no section."
    cases.damaged(parent, "invalid/object/address-wild", about, "GHC-POINTER", module.linked())
    _damaged_records(cases)
    _damaged_capture(cases)
    _archives(cases)


def _damaged_records(cases: Cases) -> None:
    centre, stack = "M_z_EXPR_cc", "odd_stack"
    end = len(sample("i386").rodata)

    def damaged(name: str, about: str, rule: str, module: Module) -> None:
        parent = cases[f"decode/valid/object/decoys-{module.variant}"]
        cases.damaged(parent, f"invalid/object/{name}", about, rule, module.object())

    def pointed(
        name: str, about: str, rule: str, variant: str, word: tuple[str, int], to: Pointer | None
    ) -> None:
        """Change the pointer in one word of a record, given by the symbol and the word's index."""
        module = sample(variant)
        offset = module.symbols[word[0]].value + word[1] * module.word
        del module.pointers[offset]
        module.pointers |= {offset: to} if to else {}
        damaged(name, about, rule, module)

    about = "A srcloc starts at its section's end."
    pointed("string-outside", about, "GHC-POINTER", "i386", (centre, 3), Pointer(".rodata", end))
    about = "A module starts before its section."
    pointed("string-before", about, "GHC-POINTER", "x86_64", (centre, 2), Pointer(".rodata", -1))
    about = "A label is an undefined symbol."
    pointed("string-undefined", about, "GHC-POINTER", "armhf", (centre, 1), Pointer("elsewhere"))
    about = "A module pointer has no relocation."
    pointed("not-relocated", about, "GHC-POINTER", "s390x", (centre, 2), None)
    about = "A label's relocation is PC-relative."
    pointed(
        "relative", about, "GHC-RELOCATION-TYPE", "x86_64", (centre, 1), Pointer(".rodata", 3, 2)
    )
    about = "A stack points inside a cost centre."
    pointed("stack-of-nothing", about, "GHC-SINGLETON", "i386", (stack, 1), Pointer(centre, 4))
    about = "A registered stack has no cost centre."
    pointed("stack-null", about, "GHC-SINGLETON", "armhf", (stack, 1), None)
    about = "A registered record has no symbol."
    pointed(
        "listed-unnamed", about, "GHC-POINTER", "s390x", ("local_cc_M_cc", 0), Pointer(centre, 8)
    )
    module = sample("x86_64")
    module.define("__gnu_lto_slim", b"\0")
    about = "The object is marked as holding only GCC's -flto code."
    damaged("lto-slim", about, "GHC-STRIPPED", module)
    module = sample("x86_64")
    module.rodata[-1:] = b"!"
    about = "The last string runs to its section's end."
    damaged("unterminated", about, "GHC-STRING", module)
    module = sample("i386")
    module.symbols["oddly_named"] = Symbol("oddly_named", DATA, len(module.data) - 35, 36)
    about = "A registered cost centre runs a byte past its section."
    damaged("record-cut", about, "GHC-POINTER", module)


def _damaged_capture(cases: Cases) -> None:
    data, said = (
        read_input(OBJECTS / "plain-9.0.2-x86_64.o.xz"),
        load("plain-9.0.2-x86_64.expected"),
    )
    parent = cases.add(
        "decode",
        "captured/object/smallest",
        "The parent of the damaged ELF files.",
        "GHC-OBJECT-RECORDS",
        data,
        expected=oracle.object_document(said, data),
        origin="captured",
    )
    table = int.from_bytes(data[40:48], "little")
    symbols = next(at for at in range(table, len(data), 64) if data[at + 4] == elf_files.SYMTAB)
    first_name = int.from_bytes(data[symbols + 24 : symbols + 32], "little") + 24

    def damaged(name: str, about: str, rule: str, data: bytes) -> None:
        cases.damaged(parent, f"invalid/object/{name}", about, rule, data)

    damaged("magic", "The magic's last byte differs.", "GHC-ELF", patched(data, 3, b"G"))
    damaged("class-3", "The class is 3.", "GHC-ELF", patched(data, 4, b"\3"))
    damaged("order-0", "The byte order is 0.", "GHC-ELF", patched(data, 5, b"\0"))
    damaged("header-cut", "The file ends inside its header.", "GHC-ELF", data[:63])
    damaged("sections-cut", "The section table lacks its last byte.", "GHC-ELF", data[:-1])
    about = "Section headers are said to take 65 bytes."
    damaged("section-row-size", about, "GHC-ELF", patched(data, 58, b"\x41"))
    about = "The symbol table runs past the file."
    damaged("symbols-outside", about, "GHC-ELF", patched(data, symbols + 34, b"\1"))
    about = "The symbols' strings are in no section."
    damaged("names-missing", about, "GHC-ELF", patched(data, symbols + 40, b"\x70"))
    about = "A symbol's name is past its table."
    damaged("name-outside", about, "GHC-ELF", patched(data, first_name + 2, b"\1"))
    damaged("aarch64", "The machine is AArch64.", "GHC-ELF-TARGET", patched(data, 18, b"\xb7"))
    damaged("core", "The type is that of a core.", "GHC-ELF-TARGET", patched(data, 16, b"\4"))
    damaged("other-variant", "The object is for i386.", "GHC-ELF-TARGET", sample("i386").object())
    about = "The symbol table is gone."
    damaged("stripped", about, "GHC-STRIPPED", patched(data, symbols + 4, b"\1"))


def _archives(cases: Cases) -> None:
    member = sample("x86_64").object()
    no_data = elf_files.elf(
        "x86_64", elf_files.REL, [Section(elf_files.PROGBITS, b"\xc3", elf_files.ALLOC)]
    )
    members = [("/", bytes(4)), ("//", b"a-very-long-member-name.o/\n"), ("/0", member)]
    members += [("odd.txt/", b"odd"), ("code.o/", no_data), ("b.o/", member)]
    data, twice = elf_files.archive(members), meaning("x86_64", copies=2)
    about = "Two objects, an index, a long name, a text of odd size, and code with no symbols."
    parent = valid(cases, "archive", about, "GHC-ARCHIVE-MEMBERS", data, twice, "archives")
    cases.also_identified(parent, "GHC-IDENTIFY")
    index = ("#1/12", b"__.SYMDEF\0\0\0" + pack("i386", "4I", 8, 0, 96, 0))
    named = [("#1/20", b"a-long-member-name.o" + member), ("#1/3", b"odd" + b"text")]
    bsd = elf_files.archive([index, *named, ("b.o", member)])
    about = "BSD's form, in which a long name precedes the member's content."
    bsd_parent = valid(cases, "archive-bsd", about, "GHC-ARCHIVE-MEMBERS", bsd, twice, "archives")
    cases.also_identified(bsd_parent, "GHC-IDENTIFY")
    about = "The archive ends after its index, which lists a member."
    cases.damaged(bsd_parent, "invalid/object/archive-bsd-cut", about, "GHC-ARCHIVE", bsd[:96])
    about, long_name = "A name is longer than its member.", bsd.replace(b"#1/3", b"#1/8")
    cases.damaged(bsd_parent, "invalid/object/archive-bsd-name", about, "GHC-ARCHIVE", long_name)
    about, empty = "An archive with no members.", meaning("x86_64", copies=0)
    valid(cases, "archive-empty", about, "GHC-ARCHIVE-MEMBERS", b"!<arch>\n", empty, "archives")

    def damaged(name: str, about: str, rule: str, data: bytes) -> None:
        cases.damaged(parent, f"invalid/object/{name}", about, rule, data)

    about = "A last, text member is cut."
    damaged(
        "archive-cut", about, "GHC-ARCHIVE", elf_files.archive([*members, ("t/", b"text")])[:-1]
    )
    about = "A member's header ends wrongly."
    damaged("archive-header", about, "GHC-ARCHIVE", patched(data, 66, b"'"))
    about = "A member's size is not a number."
    damaged("archive-size", about, "GHC-ARCHIVE", patched(data, 57, b"x"))
    damaged("archive-thin", "The archive is thin.", "GHC-ARCHIVE", patched(data, 2, b"thin"))
    about = "The index lists a member where the archive ends."
    damaged(
        "archive-index",
        about,
        "GHC-ARCHIVE",
        elf_files.archive([("/", pack("s390x", "II", 1, len(data) + 4)), *members[1:]]),
    )
    about = "A member is LLVM bitcode."
    damaged(
        "archive-bitcode",
        about,
        "GHC-ARCHIVE",
        elf_files.archive([*members, ("c.bc/", b"BC\xc0\xde")]),
    )
    nested = elf_files.archive([*members, ("c.a/", elf_files.archive(members[-1:]))])
    damaged("archive-nested", "A member is an archive.", "GHC-ARCHIVE", nested)
    damaged("archive-of-text", "No member is ELF.", "GHC-ARCHIVE", elf_files.archive(members[3:4]))
    about = "A member is for i386."
    damaged(
        "archive-mixed",
        about,
        "GHC-ELF-TARGET",
        elf_files.archive([*members, ("c.o/", sample("i386").object())]),
    )
