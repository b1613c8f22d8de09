"""Cases of `ghc-object` at the edges of ELF and of the limits."""

from casegen.builder import Cases
from casegen.ghc.files import meaning, sample, valid
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Symbol
from casegen.ghc.packers.module import RODATA, Module, Pointer
from casegen.ghc.packing import document, pack
from casegen.patches import patched

_LONGEST = 2**20
_THREAD_LOCAL = 0x16


def add(cases: Cases) -> None:
    _elsewhere(cases)
    _undefined_addends(cases)
    _aliases(cases)
    _longest(cases)
    _dynamic(cases)


def _elsewhere(cases: Cases) -> None:
    module = Module("x86_64")
    header, dont_care = bytes(24), Pointer("CCS_DONT_CARE")
    module.stack("M_x_cc_ccs", "Other_x_cc")
    module.array("local_cc_M", "Other_x_cc")
    module.cost_centre("M_code_cc", b"a", b"function", b"!")
    module.symbols["M_code_cc"] = module.symbols["M_code_cc"]._replace(
        info=elf_files.GLOBAL_FUNCTION
    )
    module.define("local_cc_global", bytes(16), Pointer("M_code_cc"))
    for symbol in (
        Symbol("M_absolute_cc", elf_files.ABSOLUTE, 8),
        Symbol("M_undefined_cc", 0, 8),
        Symbol("$d", RODATA, 1),
        Symbol("A_variable", RODATA, 1, 0, _THREAD_LOCAL),
        Symbol("z_local", RODATA, 1, 0, elf_files.LOCAL_OBJECT),
        Symbol("y_info", RODATA, 2, 0, elf_files.UNDEFINED),
        Symbol("x_info", RODATA, 2, 0, elf_files.GLOBAL_FUNCTION),
    ):
        module.symbols[symbol.name] = symbol
    infos = {
        "M_undefined_closure": (Pointer("Other_info"), "Other_info"),
        "M_offset_closure": (Pointer("Other_info", 8), None),
        "M_absolute_closure": (Pointer("M_absolute_cc"), None),
        "M_local_closure": (Pointer(".rodata", 1), "z_local"),
        "M_first_closure": (Pointer("y_info"), "x_info"),
    }
    for name, (pointer, _) in infos.items():
        module.define(name, header, pointer, dont_care)
    module.define("M_other_closure", header, None, Pointer("Other_x_cc_ccs"))
    expected = document(
        "ghc-object",
        "x86_64",
        cost_centres=[],
        stacks=[{"symbol": "M_x_cc_ccs", "cost_centre": "Other_x_cc"}],
        static_closures=[
            {"symbol": name, "info": info, "ccs": "CCS_DONT_CARE"}
            for name, (_, info) in infos.items()
        ],
    )
    about = "Pointers to undefined and absolute symbols, and places with several symbols."
    data = module.object()
    parent = valid(
        cases, "elsewhere-x86_64", about, "GHC-OBJECT-FIND GHC-STATIC-CLOSURE", data, expected
    )
    row = data.index(pack("x86_64", "QI", module.symbols["M_x_cc_ccs"].value + 8, 1))
    count = len(module.symbols) + 7
    about = "A relocation's symbol is the one after the last."
    cases.damaged(
        parent,
        "invalid/object/symbol-missing",
        about,
        "GHC-ELF",
        patched(data, row + 12, bytes([count])),
    )
    module.symbols["M_lost_cc"] = Symbol("M_lost_cc", 6, 0)
    about = "A symbol is in the section after the last."
    cases.damaged(parent, "invalid/object/section-missing", about, "GHC-ELF", module.object())

    module = Module("i386")
    module.define("M_f_closure", bytes(12), None, dont_care)
    closures = [{"symbol": "M_f_closure", "info": None, "ccs": "CCS_DONT_CARE"}]
    expected = document("ghc-object", "i386", cost_centres=[], stacks=[], static_closures=closures)
    about = "A static closure that ends its section, in an object with no stacks."
    valid(cases, "closure-alone-i386", about, "GHC-STATIC-CLOSURE", module.object(), expected)


def _undefined_addends(cases: Cases) -> None:
    def object_with(variant: str, stack_addend: int = 0, slot_addend: int = 0) -> bytes:
        module = Module(variant)
        header = bytes(3 * module.word)
        module.stack("M_x_cc_ccs", "Other_x_cc")
        module.pointers[module.symbols["M_x_cc_ccs"].value + module.word] = Pointer(
            "Other_x_cc", stack_addend
        )
        slot = Pointer("Other_x_cc", slot_addend)
        module.define("local_cc_M", bytes(2 * module.word), slot, is_local=True)
        module.define("M_f_closure", header, Pointer("Other_info", 4), Pointer("CCS_DONT_CARE"))
        module.define("M_g_closure", header, Pointer("Other_info"), Pointer("CCS_DONT_CARE", 4))
        return module.object()

    lists = {
        "cost_centres": [],
        "stacks": [{"symbol": "M_x_cc_ccs", "cost_centre": "Other_x_cc"}],
        "static_closures": [{"symbol": "M_f_closure", "info": None, "ccs": "CCS_DONT_CARE"}],
    }
    about = "One closure's `info`, and another's `ccs`, is an undefined symbol plus 4."
    rules = "GHC-UNDEFINED-ADDEND GHC-STATIC-CLOSURE"
    for variant in "x86_64", "i386":
        data, expected = object_with(variant), document("ghc-object", variant, **lists)
        parent = valid(cases, f"undefined-addend-{variant}", about, rules, data, expected)
    about, data = "A stack points at an undefined symbol plus 4.", object_with("i386", 4)
    cases.damaged(parent, "invalid/object/stack-undefined-addend", about, "GHC-SINGLETON", data)
    about, data = "An array lists an undefined symbol plus 4.", object_with("i386", 0, 4)
    cases.damaged(parent, "invalid/object/listed-undefined-addend", about, "GHC-POINTER", data)


def _aliases(cases: Cases) -> None:
    module = Module("x86_64")
    module.cost_centre("M_a_cc", b"a", b"M", b"")
    module.define("M_g_closure", bytes(24), None, Pointer("CCS_DONT_CARE"))
    # The symbol table is in reverse, so each record's first symbol there is its last by name.
    for alias, name in ("M_b_cc", "M_a_cc"), ("M_h_closure", "M_g_closure"):
        module.symbols[alias] = module.symbols[name]._replace(name=alias)
    centre = {"symbol": "M_b_cc", "label": "a", "module": "M", "srcloc": "", "is_caf": False}
    closures = [{"symbol": f"M_{x}_closure", "info": None, "ccs": "CCS_DONT_CARE"} for x in "gh"]
    expected = document(
        "ghc-object", "x86_64", cost_centres=[centre], stacks=[], static_closures=closures
    )
    about, rules = "A cost centre and a closure have two symbols each.", "GHC-OBJECT-FIND"
    valid(cases, "aliases-x86_64", about, f"{rules} GHC-STATIC-CLOSURE", module.object(), expected)


def _longest(cases: Cases) -> None:
    def with_label(size: int) -> bytes:
        module = Module("i386")
        module.cost_centre("M_x_cc", b"x" * size, b"M", b"")
        return module.object()

    centre = {"symbol": "M_x_cc", "label": "x" * _LONGEST, "module": "M", "srcloc": ""}
    lists = {"cost_centres": [centre | {"is_caf": False}], "stacks": [], "static_closures": []}
    about, expected = "A label of exactly 2^20 bytes.", document("ghc-object", "i386", **lists)
    parent = valid(cases, "longest-string-i386", about, "GHC-LIMIT", with_label(_LONGEST), expected)
    about = "The label is a byte longer."
    cases.damaged(
        parent, "invalid/object/string-too-long", about, "GHC-LIMIT", with_label(_LONGEST + 1)
    )


def _dynamic(cases: Cases) -> None:
    module = sample("i386")
    about, data = (
        "A library that has only its dynamic symbols.",
        module.linked(True, elf_files.DYNSYM),
    )
    parent = valid(cases, "library-i386", about, "GHC-STRIPPED", data, meaning("i386"), "linked")
    module = Module("i386")
    module.define("M_f_closure", bytes(12))
    module.symbols["M_x_cc"] = Symbol("M_x_cc", 0, 0)
    about = "The dynamic symbols only refer to a cost centre."
    cases.damaged(
        parent,
        "invalid/object/library-stripped",
        about,
        "GHC-STRIPPED",
        module.linked(True, elf_files.DYNSYM),
    )
