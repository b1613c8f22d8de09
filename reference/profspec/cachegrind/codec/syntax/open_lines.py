"""The lines whose meaning the specification leaves open (spec/cachegrind/traces.md, lackey.md).

A reader may make what it likes of such a line, so no answer to a trace that has one is the right
one. The adapter therefore gives none, and the fuzzer then holds no implementation to it.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager

from profspec.cachegrind.codec.syntax.lackey import EXACT, PREFIX, SUPERBLOCK, TYPED, pattern
from profspec.cachegrind.codec.syntax.log import MESSAGE
from profspec.errors import InvalidInputError, UsageError

COMMENT = pattern(rb"BLANK*+(?:#|//)")
LOOSE = pattern(
    rb"BLANK*+([ILSMilsm])BLANK++(?P<base>0[xX])?(?P<address>HEX++)BLANK*+,BLANK*+(?P<size>[0-9]++)"
    rb"(?:BLANK*+(?:#|//|$)|BLANK++(?!.*,BLANK*+[0-9])(?P<remark>.))"
)
_PADDED_ADDRESS = 8


def is_padded(loose: re.Match[bytes]) -> bool:
    """Whether a loose record has its address as Lackey writes one."""
    return not loose["base"] and len(loose["address"]) >= _PADDED_ADDRESS


@contextmanager
def unless_left_open(data: bytes, format: str) -> Iterator[None]:
    """Wraps the reading of a trace. If a line is open, UsageError replaces the outcome."""
    lines = [line.removeprefix(BOM_UTF8) for line in data.splitlines()]
    try:
        yield
    except InvalidInputError as error:
        # The stub of a cut record looks like an open line, but every reader has to refuse it.
        is_cut = error.finding.rule == "CG-LACKEY-CUT"
        _refuse_open_line(lines[:-1] if is_cut else lines, format)
        raise
    _refuse_open_line(lines, format)


def _refuse_open_line(lines: list[bytes], format: str) -> None:
    first_message = next((at for at, line in enumerate(lines) if MESSAGE.match(line)), None)
    for at, line in enumerate(lines):
        if format != "lackey":
            is_open = bool(COMMENT.match(line))
        elif first_message is None:
            is_open = _is_open_outside_a_log(line)
        else:
            is_open = _is_open_in_a_log(line, is_before_messages=at < first_message)
        if is_open:
            raise UsageError(f"the specification leaves the meaning of line {at + 1} open")


def _is_open_outside_a_log(line: bytes) -> bool:
    if TYPED.fullmatch(line) or SUPERBLOCK.fullmatch(line):
        return False
    return bool(COMMENT.match(line) or LOOSE.match(line) or line.startswith(b"SB"))


def _is_open_in_a_log(line: bytes, is_before_messages: bool) -> bool:
    record = EXACT.search(line)
    output = line[: record.start()] if record else line
    if not output:
        return False
    loose = LOOSE.match(line)
    if is_before_messages and (loose or COMMENT.match(line)):
        return True
    return bool(PREFIX.match(output) or (loose and is_padded(loose)))
