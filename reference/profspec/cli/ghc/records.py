"""`profspec ghc header` and `emit`, which make records."""

import re
from pathlib import Path
from typing import Annotated

from profspec.cli.console import say, warn
from profspec.cli.options import OutputFile
from profspec.cli.parameters import Argument, Option
from profspec.cli.reading import DOCUMENT, content_of
from profspec.errors import UsageError
from profspec.files import write_output
from profspec.values.wording import brief

_VARIANTS = "x86_64, i386, armhf or s390x"
_NUMBER = re.compile(r"0x[0-9a-f]{1,32}|[0-9]{1,32}")


def header(
    variant: Annotated[str, Option(metavar="V", help=f"{_VARIANTS}.")],
    info: Annotated[str, Option(metavar="ADDR", help="The info pointer.")],
    ccs: Annotated[str, Option(metavar="ADDR", help="The address of the stack.")],
    era: Annotated[str, Option(metavar="N", help="The era of birth, under -hb.")] = "0",
    user_era: Annotated[str, Option(metavar="N", help="user_era at birth.")] = "0",
    entered: Annotated[str, Option(metavar="ERA", help="The era of the last entry.")] = "0",
) -> None:
    """Print the three words of a closure header as hex, in memory order.

    Example: profspec ghc header --variant x86_64 --info 0x414750 --ccs 0x42001fb040 --era 3
    """
    from profspec.ghc.emitter import header_bytes
    from profspec.ghc.model import profiling_word
    from profspec.ghc.variants import target_named

    target = target_named(variant)
    bits = 8 * target.word_size
    born, used = _number("--era", era, 32), _number("--entered", entered, 32)
    if max(born, used) >> profiling_word.ldv_shift(target):
        warn(
            f"note: an era of 2^{profiling_word.ldv_shift(target)} or more spills out of its field"
        )
    word = profiling_word.dynamic_word(target, born, _number("--user-era", user_era, bits))
    pointers = _number("--info", info, bits), _number("--ccs", ccs, bits)
    say(header_bytes(target, *pointers, profiling_word.ldv_enter(target, word, used)).hex())


def emit(
    document: Annotated[
        Path, Argument(metavar="DOCUMENT.json", help="A ghc-object document, or -.")
    ],
    output: OutputFile,
    variant: Annotated[
        str | None, Option(metavar="V", help=f"{_VARIANTS}. By default, the document's.")
    ] = None,
) -> None:
    """Write GNU assembly for cost centres, singleton stacks, static headers and registration.

    Example: profspec ghc emit centres.json -o centres.s
    """
    from profspec.documents import from_text
    from profspec.ghc import assembly
    from profspec.ghc.document import Object

    with content_of(document, DOCUMENT) as data:
        text = assembly.emit(from_text(data, Object), variant)
    write_output(output, text.encode())


def _number(option: str, text: str, bits: int) -> int:
    digits = text.strip().lower()
    if not _NUMBER.fullmatch(digits) or (value := int(digits, 16 if "x" in digits else 10)) >> bits:
        expected = f"a number below 2^{bits}, in decimal or with 0x"
        raise UsageError(f"{option} is {brief(text)}, expected {expected}")
    return value
