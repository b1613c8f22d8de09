"""What any text means as a trace, by spec/cachegrind/traces.md and lackey.md.

It shares no code with the reference. Unlike a reader, it goes on after a defect, so that a text
with two can be thrown away.
"""

import re
from dataclasses import dataclass, field

from casegen.cachegrind.common import Access

_HEX = "[0-9a-fA-F]"
_PREFIX = re.compile("(I  | [LSM] )")
_EXACT = re.compile(f"{_PREFIX.pattern}({_HEX}{{8,16}}),([0-9]+)")
_ENDING = re.compile(f"{_EXACT.pattern}[ \t]*$")
_AS_LACKEY_WRITES = re.compile(f"{_PREFIX.pattern}[0-9a-f]{{8,16}},[1-9][0-9]*")
_TYPED = re.compile(f"[ \t]*([ILSM])[ \t]+({_HEX}+),([0-9]+)[ \t]*")
_LOOSE = re.compile(f"[ \t]*[ILSMilsm][ \t]+(0[xX])?({_HEX}+)[ \t]*,[ \t]*[0-9]+($|[ \t#]|//)")
_COMMENT = re.compile("[ \t]*(#|//)")
_SUPERBLOCK = re.compile(f"SB {_HEX}{{1,16}}")
_MESSAGE = re.compile(r"(==|--)(?:[0-9:.]+ )?([0-9]+)\1(?: (.*))?")
_COUNT = re.compile("guest instrs: +([0-9][0-9,]{0,26})")
_NUMBER = f"((?:0[xX])?{_HEX}+)"
_DINERO = {
    "din": re.compile(f"[ \t]*{_NUMBER}[ \t]+{_NUMBER}()([ \t].*)?"),
    "xdin": re.compile(f"[ \t]*([a-zA-Z])[ \t]+{_NUMBER}[ \t]+{_NUMBER}([ \t].*)?"),
}
RULE_OF_DEFECT = {
    "no record": "CG-TRACE-EMPTY",
    "a bad size": "CG-TRACE-SIZE",
    "a byte past the top": "CG-TRACE-RANGE",
    "a bad line": "CG-DINERO-SYNTAX",
    "a control": "CG-DINERO-CONTROL",
    "a line that is no record": "CG-LACKEY-SYNTAX",
    "a cut": "CG-LACKEY-CUT",
    "a second pid": "CG-LACKEY-PROCESS",
    "a late banner": "CG-LACKEY-PROCESS",
    "an early count": "CG-LACKEY-PROCESS",
    "a low count": "CG-LACKEY-PROCESS",
}


@dataclass
class Reading:
    accesses: list[Access] = field(default_factory=list)
    defects: set[str] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    is_open: bool = False
    """Some line may be left open, so no case can be made of the text."""
    is_identified: bool = False
    """The text fits its format's row in the table of first lines."""

    @property
    def is_valid(self) -> bool:
        return not self.is_open and not self.defects

    @property
    def only_defect(self) -> str | None:
        return min(self.defects) if len(self.defects) == 1 and not self.is_open else None

    def add(self, kind: str, address: int, size: int) -> None:
        self.accesses.append(Access(kind.strip(), address, size))
        if not 1 <= size <= 65535:
            self.defects.add("a bad size")
        if address + max(1, min(size, 65535)) > 2**64:
            self.defects.add("a byte past the top")


def read(format: str, text: str) -> Reading:
    reading, split = Reading(), re.split("\r\n|\r|\n", text)
    *ended, last = lines = [line.removeprefix("\ufeff") for line in split]
    filled = [line for line in lines if line.strip(" \t")]
    if format != "lackey":
        _dinero(reading, format, filled)
    elif any(map(_MESSAGE.fullmatch, lines)):
        _log(reading, ended, last if split[-1] else None)
    else:
        _typed(reading, filled)
        reading.parts |= {"typed"} if split[-1] else set()
    if format == "lackey" and filled:
        is_banner = _message_text(filled[0]).startswith("Lackey, ") and filled[0][0] == "="
        reading.is_identified = is_banner or bool(_EXACT.fullmatch(filled[0]))
        if "\r" in text or lines != split or not all(line.strip(" \t") for line in ended):
            reading.parts.add("typed")
    if not reading.accesses:
        reading.defects.add("no record")
    return reading


def _dinero(reading: Reading, format: str, lines: list[str]) -> None:
    reading.is_identified = True
    for line in lines:
        reading.is_open |= bool(_COMMENT.match(line))
        if not (match := _DINERO[format].fullmatch(line)):
            reading.defects.add("a bad line")
            continue
        first, address, size, remark = match.groups("")
        reading.is_identified &= not remark.strip(" \t")
        label = int(first, 16) if format == "din" else "rwimcv".find(first.lower())
        if label not in range(4):
            reading.defects.add("a control" if label in (4, 5) else "a bad line")
        elif format == "din":
            reading.add("LSIL"[label], int(address, 16) & ~3, 4)
        else:
            reading.add("LSIL"[label], int(address, 16), int(size, 16))


def _typed(reading: Reading, lines: list[str]) -> None:
    for line in lines:
        if match := _TYPED.fullmatch(line):
            _record(reading, match)
        elif not _SUPERBLOCK.fullmatch(line):
            reading.is_open |= bool(_COMMENT.match(line) or _LOOSE.match(line) or line[:2] == "SB")
            reading.defects.add("a line that is no record")


def _record(reading: Reading, match: re.Match[str]) -> None:
    reading.add(match[1], int(match[2], 16), int(match[3].lstrip("0") or 0))
    if not _AS_LACKEY_WRITES.fullmatch(match[0]):
        reading.parts.add("typed")


def _message_text(line: str) -> str:
    match = _MESSAGE.fullmatch(line)
    return (match[3] or "").strip(" \t") if match else ""


def _log(reading: Reading, ended: list[str], unended: str | None) -> None:
    pids, counts, has_end, has_begun = set[str](), list[int](), False, False
    for line in ended:
        if not (message := _MESSAGE.fullmatch(line)):
            has_end &= not _read_in_log(reading, line, has_begun, bool(counts))
            continue
        has_begun, text = True, _message_text(line)
        if message[1] == "==":
            pids.add(message[2])
            if count := _COUNT.fullmatch(text):
                counts.append(int(count[1].replace(",", "")))
            has_end |= bool(reading.accesses and (count or not text))
            if reading.accesses and text.startswith("Lackey, "):
                reading.defects.add("a late banner")
    if unended is not None and not _MESSAGE.fullmatch(unended):
        _read_in_log(reading, unended, has_begun, bool(counts))
        if not has_end:
            reading.defects.add("a cut")
        elif not unended.strip(" \t") or _ENDING.search(unended) or unended[:2] == "SB":
            reading.parts.add("typed")
    if len(pids) > 1:
        reading.defects.add("a second pid")
    if counts and min(counts) < sum(each.kind == "I" for each in reading.accesses):
        reading.defects.add("a low count")


def _read_in_log(reading: Reading, line: str, has_begun: bool, has_count: bool) -> bool:
    """Take a line that is no message, and say whether it held a record."""
    if not line.strip(" \t") or _SUPERBLOCK.fullmatch(line):
        return False
    if not _EXACT.fullmatch(line):
        reading.parts.add("program-output")
    if not _ENDING.match(line):
        loose = _LOOSE.match(line)
        is_padded = loose and not loose[1] and len(loose[2]) >= 8
        is_early = not has_begun and (loose or _COMMENT.match(line))
        reading.is_open |= bool(_PREFIX.match(line) or is_padded or is_early)
    if match := _ENDING.search(line):
        _record(reading, match)
        if has_count:
            reading.defects.add("an early count")
    return bool(match)
