"""Constructed and damaged cases of `ghc-object`: objects, linked files and archives."""

from casegen.ghc import elves
from casegen.ghc.captured import OBJECTS, load
from casegen.ghc.collect import VARIANTS, Cases, document, patched
from casegen.ghc.elves import Section, Symbol
from casegen.ghc.module import DATA, RODATA, Module, Pointer
from casegen.ghc.records import pack
from casegen.store import read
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
    for name, info in ("A_local_info", elves.LOCAL_OBJECT), ("M_z_info", elves.GLOBAL_FUNCTION):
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
        *("object", variant),
        cost_centres=[dict(zip(_KEYS, each, strict=True)) for each in _CENTRES] * copies,
        stacks=[{"symbol": name, "cost_centre": centre} for name, centre in _STACKS] * copies,
        static_closures=[{"symbol": x, "info": info, "ccs": ccs} for x, info, ccs in _CLOSURES]
        * copies,
    )


def add(cases: Cases) -> None:
    def valid(
        variant: str, name: str, about: str, rules: str, data: bytes, *parts: str
    ) -> StoredCase:
        name = f"valid/object/{name}-{variant}"
        return cases.add(
            "decode",
            "object",
            variant,
            name,
            about,
            rules,
            data,
            meaning(variant),
            parts=list(parts),
        )

    objects, programs = {}, {}
    for variant in VARIANTS:
        module = sample(variant)
        rules = f"OBJECT-FIND OBJECT-ORDER {'REL' if module.word == 4 else 'RELA'} STATIC-CLOSURE"
        about = "Records found by name or by registration, beside decoys."
        objects[variant] = valid(variant, "decoys", about, rules, module.object())
        about = "The same records in an executable."
        programs[variant] = valid(variant, "executable", about, "LINKED", module.linked(), "linked")
        about = "The same records in a position-independent executable."
        pie = valid(variant, "pie", about, "LINKED", module.linked(is_pie=True), "linked")
        if variant == "x86_64":
            cases.also_identified(pie)
    module = sample("x86_64")
    about = "Section numbers are stored as they are from 65,280 sections on."
    valid("x86_64", "extended", about, "OBJECT-FIND", module.object(is_extended=True))
    about, data = "Only the dynamic symbol table is left.", module.linked(True, elves.DYNSYM)
    valid("x86_64", "dynamic-symbols", about, "STRIPPED", data, "linked")
    data = module.linked(table_type=elves.PROGBITS)
    cases.damaged(
        programs["x86_64"], "stripped-executable", "The symbol table is gone.", "STRIPPED", data
    )
    about, data = "As in a debug file, `.data` has no bytes.", module.linked(data_type=elves.NOBITS)
    cases.damaged(programs["x86_64"], "debug-file", about, "STRIPPED", data)
    module.pointers[module.symbols["CC_MAIN"].value + 8] = Pointer(".rodata", len(module.rodata))
    about = "A label's address is in no section."
    cases.damaged(programs["x86_64"], "address-wild", about, "POINTER", module.linked())
    _damaged_records(cases, objects)
    _damaged_capture(cases)
    _archives(cases)


def _damaged_records(cases: Cases, parents: dict[str, StoredCase]) -> None:
    centre, stack = "M_z_EXPR_cc", "odd_stack"
    end = len(sample("i386").rodata)
    for variant, name, rule, about, symbol, index, pointer in (
        (
            "i386",
            "string-outside",
            "POINTER",
            "A srcloc starts at its section's end.",
            centre,
            3,
            Pointer(".rodata", end),
        ),
        (
            "x86_64",
            "string-before",
            "POINTER",
            "A module starts before its section.",
            centre,
            2,
            Pointer(".rodata", -1),
        ),
        (
            "armhf",
            "string-undefined",
            "POINTER",
            "A label is an undefined symbol.",
            centre,
            1,
            Pointer("elsewhere"),
        ),
        (
            "s390x",
            "not-relocated",
            "POINTER",
            "A module pointer has no relocation.",
            centre,
            2,
            None,
        ),
        (
            "x86_64",
            "relative",
            "RELOCATION-TYPE",
            "A label's relocation is PC-relative.",
            centre,
            1,
            Pointer(".rodata", 3, 2),
        ),
        (
            "i386",
            "stack-of-nothing",
            "SINGLETON",
            "A stack points inside a cost centre.",
            stack,
            1,
            Pointer(centre, 4),
        ),
        (
            "armhf",
            "stack-null",
            "SINGLETON",
            "A registered stack has no cost centre.",
            stack,
            1,
            None,
        ),
        (
            "s390x",
            "listed-unnamed",
            "POINTER",
            "A registered record has no symbol.",
            "local_cc_M_cc",
            0,
            Pointer(centre, 8),
        ),
    ):
        module = sample(variant)
        offset = module.symbols[symbol].value + index * module.word
        del module.pointers[offset]
        module.pointers |= {offset: pointer} if pointer else {}
        cases.damaged(parents[variant], name, about, rule, module.object())
    module = sample("x86_64")
    module.define("__gnu_lto_slim", b"\0")
    about = "The object is marked as holding only GCC's -flto code."
    cases.damaged(parents["x86_64"], "lto-slim", about, "STRIPPED", module.object())
    module = sample("x86_64")
    module.rodata[-1:] = b"!"
    about = "The last string runs to its section's end."
    cases.damaged(parents["x86_64"], "unterminated", about, "STRING", module.object())
    module = sample("i386")
    module.symbols["oddly_named"] = Symbol("oddly_named", DATA, len(module.data) - 35, 36)
    about = "A registered cost centre runs a byte past its section."
    cases.damaged(parents["i386"], "record-cut", about, "POINTER", module.object())


def _damaged_capture(cases: Cases) -> None:
    data, said = read(OBJECTS / "plain-9.0.2-x86_64.o.xz"), load("plain-9.0.2-x86_64.expected")
    centres = [{key: each[key] for key in _KEYS} for each in said["cost_centres"]]
    parent = cases.add(
        *(
            "decode",
            "object",
            "x86_64",
            "captured/object/smallest",
            "The parent of the damaged ELF files.",
        ),
        *("OBJECT-RECORDS", data, document("object", "x86_64", cost_centres=centres)),
        origin="captured",
        is_partial=True,
    )
    table = int.from_bytes(data[40:48], "little")
    symbols = next(at for at in range(table, len(data), 64) if data[at + 4] == elves.SYMTAB)
    first_name = int.from_bytes(data[symbols + 24 : symbols + 32], "little") + 24
    for name, rule, about, damaged in (
        ("magic", "ELF", "The magic's last byte differs.", patched(data, 3, b"G")),
        ("class-3", "ELF", "The class is 3.", patched(data, 4, b"\3")),
        ("order-0", "ELF", "The byte order is 0.", patched(data, 5, b"\0")),
        ("header-cut", "ELF", "The file ends inside its header.", data[:63]),
        ("sections-cut", "ELF", "The section table lacks its last byte.", data[:-1]),
        (
            "section-row-size",
            "ELF",
            "Section headers are said to take 65 bytes.",
            patched(data, 58, b"\x41"),
        ),
        (
            "symbols-outside",
            "ELF",
            "The symbol table runs past the file.",
            patched(data, symbols + 34, b"\1"),
        ),
        (
            "names-missing",
            "ELF",
            "The symbols' strings are in no section.",
            patched(data, symbols + 40, b"\x70"),
        ),
        (
            "name-outside",
            "ELF",
            "A symbol's name is past its table.",
            patched(data, first_name + 2, b"\1"),
        ),
        ("aarch64", "ELF-TARGET", "The machine is AArch64.", patched(data, 18, b"\xb7")),
        ("core", "ELF-TARGET", "The type is that of a core.", patched(data, 16, b"\4")),
        ("other-variant", "ELF-TARGET", "The object is for i386.", sample("i386").object()),
        ("stripped", "STRIPPED", "The symbol table is gone.", patched(data, symbols + 4, b"\1")),
    ):
        cases.damaged(parent, name, about, rule, damaged)


def _archives(cases: Cases) -> None:
    member = sample("x86_64").object()
    no_data = elves.elf("x86_64", elves.REL, [Section(elves.PROGBITS, b"\xc3", elves.ALLOC)])
    members = [("/", bytes(4)), ("//", b"a-very-long-member-name.o/\n"), ("/0", member)]
    members += [("odd.txt/", b"odd"), ("code.o/", no_data), ("b.o/", member)]
    data, parts = elves.archive(members), ["archives"]
    parent = cases.add(
        *("decode", "object", "x86_64", "valid/object/archive"),
        "Two objects, an index, a long name, a text of odd size, and code with no symbols.",
        *("ARCHIVE-MEMBERS", data, meaning("x86_64", copies=2)),
        parts=parts,
    )
    cases.also_identified(parent)
    index = ("#1/12", b"__.SYMDEF\0\0\0" + pack("i386", "4I", 8, 0, 96, 0))
    named = [("#1/20", b"a-long-member-name.o" + member), ("#1/3", b"odd" + b"text")]
    bsd = elves.archive([index, *named, ("b.o", member)])
    bsd_parent = cases.add(
        *("decode", "object", "x86_64", "valid/object/archive-bsd"),
        "BSD's form, in which a long name precedes the member's content.",
        *("ARCHIVE-MEMBERS", bsd, meaning("x86_64", copies=2)),
        parts=parts,
    )
    cases.also_identified(bsd_parent)
    about = "The archive ends after its index, which lists a member."
    cases.damaged(bsd_parent, "archive-bsd-cut", about, "ARCHIVE", bsd[:96])
    about, damaged = "A name is longer than its member.", bsd.replace(b"#1/3", b"#1/8")
    cases.damaged(bsd_parent, "archive-bsd-name", about, "ARCHIVE", damaged)
    about, empty = "An archive with no members.", meaning("x86_64", copies=0)
    cases.add(
        "decode",
        "object",
        "x86_64",
        "valid/object/archive-empty",
        about,
        "ARCHIVE-MEMBERS",
        b"!<arch>\n",
        empty,
        parts=parts,
    )
    for name, rule, about, damaged in (
        (
            "archive-cut",
            "ARCHIVE",
            "A last, text member is cut.",
            elves.archive([*members, ("t/", b"text")])[:-1],
        ),
        ("archive-header", "ARCHIVE", "A member's header ends wrongly.", patched(data, 66, b"'")),
        ("archive-size", "ARCHIVE", "A member's size is not a number.", patched(data, 57, b"x")),
        ("archive-thin", "ARCHIVE", "The archive is thin.", patched(data, 2, b"thin")),
        (
            "archive-index",
            "ARCHIVE",
            "The index lists a member where the archive ends.",
            elves.archive([("/", pack("s390x", "II", 1, len(data) + 4)), *members[1:]]),
        ),
        (
            "archive-bitcode",
            "ARCHIVE",
            "A member is LLVM bitcode.",
            elves.archive([*members, ("c.bc/", b"BC\xc0\xde")]),
        ),
        (
            "archive-foreign",
            "ARCHIVE",
            "A member that is named as an object is not ELF.",
            elves.archive([*members, ("c.p_o/", b"\xcf\xfa\xed\xfe")]),
        ),
        ("archive-of-text", "ARCHIVE", "No member is ELF.", elves.archive(members[3:4])),
        (
            "archive-mixed",
            "ELF-TARGET",
            "A member is for i386.",
            elves.archive([*members, ("c.o/", sample("i386").object())]),
        ),
    ):
        cases.damaged(parent, name, about, rule, damaged)
