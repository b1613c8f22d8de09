"""GNU assembly for a `ghc-object` document: `initCostCentres`, static headers, registration.

Strings are escaped byte by byte and symbols are checked, so no text of the document can become a
directive. The code is position-independent.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from profspec.documents import refuse
from profspec.ghc.codec.string_table import require_c_string
from profspec.ghc.document import Object, ObjectCostCentre
from profspec.ghc.model.symbols import IDENTIFIER, cost_centre_symbol, module_prefix
from profspec.ghc.variants import COMPILED_CAF, DEFAULT, STRINGS, RecordType, target_named
from profspec.values.wording import brief

_DONT_CARE = "CCS_DONT_CARE"
_RESERVED = ("local_cc_", "singleton_cc_", "prof_init_", "_GLOBAL_OFFSET_TABLE_")
_REGISTER = {"local_cc_": "registerCcList", "singleton_cc_": "registerCcsList"}
_DATA = {4: ".long", 8: ".quad"}
_UNESCAPED = frozenset(range(0x20, 0x7F)) - frozenset(b'"\\?')
_CONSTRUCTORS = {
    "x86_64": (
        "subq $8, %rsp",
        "leaq {array}(%rip), %rdi; call {function}@PLT",
        "addq $8, %rsp; ret",
    ),
    "i386": (
        "pushl %ebx; subl $8, %esp; call 1f; 1: popl %ebx; "
        "2: addl $_GLOBAL_OFFSET_TABLE_+(2b-1b), %ebx",
        "leal {array}@GOTOFF(%ebx), %eax; movl %eax, (%esp); call {function}@PLT",
        "addl $8, %esp; popl %ebx; ret",
    ),
    "armhf": (
        "push {r4, lr}",
        "ldr r0, 2f; 1: add r0, pc, r0; b 3f; 2: .long {array}-(1b+8); 3: bl {function}",
        "pop {r4, pc}",
    ),
    "s390x": (
        "stmg %r14, %r15, 112(%r15); aghi %r15, -160",
        "larl %r2, {array}; brasl %r14, {function}@PLT",
        "lmg %r14, %r15, 272(%r15); br %r14",
    ),
}
"""The function that registers a module's records at start-up, for each target.

It has three parts: the start, a call of one function with an array's address, and the end.
"""


def emit(document: Object, variant: str | None = None) -> str:
    """Assembly that reads back as the document, with its missing symbols filled in."""
    target = target_named(variant or document.variant or DEFAULT)
    document = complete(document)
    word = _DATA[target.word_size]
    lines = ["\t.section .rodata"]
    for index, centre in enumerate(document.cost_centres):
        for name in STRINGS:
            text = require_c_string(getattr(centre, name), f"$.cost_centres[{index}].{name}")
            lines += [f".L{name}{index}:", f'\t.asciz "{_escaped(text)}"']
    lines.append("\t.data")
    for index, centre in enumerate(document.cost_centres):
        values = {name: f".L{name}{index}" for name in STRINGS}
        values["is_caf_word"] = str(COMPILED_CAF if centre.is_caf else 0)
        lines += _record(str(centre.symbol), target.cost_centre, values)
    for stack in document.stacks:
        lines += _record(str(stack.symbol), target.stack, {"cost_centre": stack.cost_centre})
    prefix = _prefix(document.cost_centres[0]) if document.cost_centres else "Main"
    for array, records in ("local_cc_", document.cost_centres), ("singleton_cc_", document.stacks):
        body = [f"\t{word} {each.symbol}" for each in records]
        lines += _defined(array + prefix, "object", [*body, f"\t{word} 0"])
    for closure in document.static_closures:
        # A section each, so that the linker can drop a header whose info table is not linked in.
        lines.append(f'\t.section .data.{closure.symbol},"aw",%progbits')
        values = {"info": closure.info or "0", "ccs": closure.ccs}
        lines += _record(closure.symbol, target.header, values)
    lines += _constructor(target.name, prefix)
    lines += ['\t.section .init_array,"aw",%init_array', f"\t.balign {target.word_size}"]
    lines += [f"\t{word} prof_init_{prefix}", '\t.section .note.GNU-stack,"",%progbits']
    return "\n".join(lines) + "\n"


def complete(document: Object) -> Object:
    """The document with every symbol filled in, once they are known to be sound."""
    uses: Counter[tuple[str, str, bool]] = Counter()
    taken = {each.symbol for each in document.cost_centres}
    centres = []
    for centre in document.cost_centres:
        symbol = centre.symbol
        key = _prefix(centre), centre.label.decode(errors="replace"), centre.is_caf
        # A missing symbol is numbered as GHC numbers a repeated label, until it is free.
        while symbol is None or (centre.symbol is None and symbol in taken):
            symbol = cost_centre_symbol(*key, uses[key])
            uses[key] += 1
        taken.add(symbol)
        centres.append(replace(centre, symbol=symbol))
    stacks = [
        replace(each, symbol=f"{each.cost_centre}_ccs") if each.symbol is None else each
        for each in document.stacks
    ]
    document = replace(document, cost_centres=centres, stacks=stacks)
    _check_symbols(document)
    return document


def _check_symbols(document: Object) -> None:
    defined: dict[str | None, str] = {}
    for key in ("cost_centres", "stacks", "static_closures"):
        for index, record in enumerate(getattr(document, key)):
            path, symbol = f"$.{key}[{index}].symbol", record.symbol
            _require(_is_usable(symbol), path, symbol, "a C identifier that is not reserved")
            _require(symbol not in defined, path, symbol, "a symbol that is not taken")
            defined[symbol] = key
    for index, stack in enumerate(document.stacks):
        path = f"$.stacks[{index}].cost_centre"
        is_known = defined.get(stack.cost_centre) == "cost_centres"
        _require(is_known, path, stack.cost_centre, "the symbol of one of `cost_centres`")
    for index, closure in enumerate(document.static_closures):
        path, name, info = f"$.static_closures[{index}]", closure.symbol, closure.info
        _require(name.endswith("_closure"), f"{path}.symbol", name, "a name ending in _closure")
        _require(info is None or _is_usable(info), f"{path}.info", info, "a C identifier")
        is_stack = closure.ccs == _DONT_CARE or defined.get(closure.ccs) == "stacks"
        _require(is_stack, f"{path}.ccs", closure.ccs, f"{_DONT_CARE} or one of `stacks`")


def _require(holds: bool, path: str, found: object, expected: str) -> None:
    if not holds:
        raise refuse(path, f"found {brief(found)}, expected {expected}", "GHC-EMIT-SYMBOL")


def _is_usable(symbol: str) -> bool:
    is_reserved = symbol.startswith(_RESERVED) or symbol in _REGISTER.values()
    return symbol.isascii() and bool(IDENTIFIER.fullmatch(symbol.encode())) and not is_reserved


def _prefix(centre: ObjectCostCentre) -> str:
    return module_prefix(centre.module.decode(errors="replace"))


def _escaped(text: bytes) -> str:
    return "".join(chr(byte) if byte in _UNESCAPED else f"\\{byte:03o}" for byte in text)


def _record(symbol: str, type: RecordType, values: Mapping[str, str]) -> list[str]:
    body = [
        f"\t{_DATA[field.size]} {values.get(name, 0)} /* {name} */"
        for name, field in type.fields.items()
    ]
    return [f"\t.globl {symbol}", *_defined(symbol, "object", body)]


def _defined(symbol: str, kind: str, body: list[str]) -> list[str]:
    start = ["\t.balign 8", f"\t.type {symbol}, %{kind}", f"{symbol}:"]
    return [*start, *body, f"\t.size {symbol}, .-{symbol}"]


def _constructor(variant: str, prefix: str) -> Iterator[str]:
    start, call, end = _CONSTRUCTORS[variant]
    calls = [call.format(array=x + prefix, function=function) for x, function in _REGISTER.items()]
    body = [f"\t{line}" for part in (start, *calls, end) for line in part.split("; ")]
    yield "\t.text"
    if variant == "armhf":
        yield from ("\t.syntax unified", "\t.arm")
    yield from _defined(f"prof_init_{prefix}", "function", body)
