"""The `profspec ghc` commands: header, emit and profile."""

import os
import re
import stat
import time
from pathlib import Path
from typing import Annotated

from profspec.cli.console import blaming, say, warn
from profspec.cli.options import OutputFile
from profspec.cli.parameters import Argument, Option
from profspec.cli.reading import DOCUMENT, content_of
from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, display_name, map_input, open_output, write_output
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
    from profspec.documents import from_json, parse_json
    from profspec.ghc import assembly
    from profspec.ghc.document import Object

    with content_of(document, DOCUMENT) as data:
        text = assembly.emit(from_json(parse_json(data), Object), variant)
    write_output(output, text.encode())


def profile(
    executable: Annotated[
        Path, Argument(metavar="EXECUTABLE", help="The profiled program, not stripped.")
    ],
    core: Annotated[Path, Argument(metavar="CORE", help="Its core dump, or -.")],
    output: OutputFile = Path("-"),
) -> None:
    """Recover a program's profile from its core dump, in the form of +RTS -pj.

    Example: profspec ghc profile ./server core > server.prof
    """
    from profspec.ghc.model.json_report import json_report
    from profspec.ghc.process import Executable
    from profspec.ghc.recover import recover
    from profspec.ghc.tools.json_text import report_head, report_text

    with blaming(executable), map_input(executable) as program:
        loaded = Executable(program)
        with blaming(core), map_input(core) as dump:
            recovered = recover(loaded, dump, os.fsencode(executable.name))
    if recovered.is_cut_short:
        warn(f"{display_name(core)}: note: the core is cut short, but it holds every stack")
    report = json_report(recovered.tree, recovered.target)
    head = report_head(report, recovered.facts, _written_at(core))
    if unknown := ", ".join(key for key, value in head.items() if value is None):
        warn(f"{display_name(core)}: note: null stands for what the core does not show: {unknown}")
    with open_output(output) as sink:
        sink.writelines(text.encode() for text in report_text(head, report))


def _written_at(path: Path) -> str | None:
    """When a file was last written, as `-pj` words it. A pipe does not tell."""
    status = os.fstat(0) if path == STANDARD_STREAM else path.stat()
    if not stat.S_ISREG(status.st_mode):
        return None
    return time.strftime("%a %b %e %H:%M %Y", time.localtime(status.st_mtime))


def _number(option: str, text: str, bits: int) -> int:
    digits = text.strip().lower()
    if not _NUMBER.fullmatch(digits) or (value := int(digits, 16 if "x" in digits else 10)) >> bits:
        expected = f"a number below 2^{bits}, in decimal or with 0x"
        raise UsageError(f"{option} is {brief(text)}, expected {expected}")
    return value
