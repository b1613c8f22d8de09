"""What a line of a Lackey trace means (spec/cachegrind/lackey.md).

There are two kinds of trace. A *log* is what Valgrind wrote. It holds Valgrind's messages, its
records have one exact form, and any other text is the traced program's output, which is skipped.
In a *typed* trace, records may have short addresses and other spacing, and other text is a mistake.

Only a message shows that a trace is a log, and under `-q` the first message comes after the last
record. Until a message is met, the reader therefore keeps the errors that each kind would have. The
first message raises those of a log, and the end of a trace with no message raises the others.
"""

import re
from collections.abc import Iterator

from profspec.cachegrind.codec.syntax.lines import MOST_FINDINGS, LineReader, quote
from profspec.cachegrind.codec.syntax.log import MESSAGE, Log
from profspec.cachegrind.document import Kind
from profspec.cachegrind.model.simulator import Access
from profspec.errors import Finding, InvalidInputError
from profspec.near_misses import TRACE_RECORDS
from profspec.values.wording import counted

_KINDS: dict[bytes, Kind] = {b"I": "I", b"L": "L", b"S": "S", b"M": "M"}
_PARTS = {b"HEX": rb"[0-9a-fA-F]", b"PREFIX": rb"(?:I  | [LSM] )", b"BLANK": rb"[ \t]"}


def pattern(text: bytes) -> re.Pattern[bytes]:
    """Compile a pattern in which the names of `_PARTS` stand for their values."""
    return re.compile(re.sub(b"|".join(_PARTS), lambda m: _PARTS[m[0]], text))


PREFIX = pattern(rb"PREFIX")
EXACT = pattern(rb"(PREFIX)(?P<address>HEX{8,16}),(?P<size>[0-9]++)BLANK*+$")
TYPED = pattern(rb"BLANK*+([ILSM])BLANK++(?P<address>HEX++),(?P<size>[0-9]++)BLANK*+")
SUPERBLOCK = pattern(rb"SB HEX{1,16}")
FIELDS = "I, L, S or M, a hexadecimal address, a comma and a decimal size"
USE_LOG_FILE = "if the traced program printed it, give Valgrind --log-file"


class LackeyReader(LineReader):
    format = "lackey"
    example = " L 00407000,8"

    def __init__(self) -> None:
        super().__init__()
        self._log: Log | None = None
        self._error_if_log: Finding | None = None
        self._errors_unless_log: list[tuple[int, bytes]] = []
        self._num_skipped = 0
        self._first_skipped = 0, b""
        self._cut: Finding | None = None

    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        if message := MESSAGE.match(text):
            self._read_message(message, is_ended)
            return None
        # Lackey ends every line, so a log without its last line end was cut. A typed trace was not.
        if self._log and not is_ended and not self._log.has_end():
            self._read_cut_line(text)
            return None
        found = self._find_record(text)
        if not found:
            return None
        # int() refuses a number of thousands of digits. Six are enough to be out of range.
        size = int(found["size"].lstrip(b"0")[:6] or b"0")
        return self.checked(_KINDS[found[1].strip().upper()], int(found["address"], 16), size)

    def errors_at_end(self) -> Iterator[Finding]:
        if self._log:
            yield from self._log.errors_at_end()
        for line, text in self._errors_unless_log:
            yield self._bad_line(line, text)
        yield from super().errors_at_end()

    def warnings(self) -> Iterator[Finding]:
        if not self._log:
            return
        if self._cut:
            yield self._cut
        yield from self._log.warnings()
        if self._num_skipped:
            line, text = self._first_skipped
            skipped = f"skipped {counted(self._num_skipped, 'line')} of other output"
            yield Finding("CG-LACKEY-SKIPPED", f"{skipped}, from {quote(text)} on", line=line)

    def _read_message(self, message: re.Match[bytes], is_ended: bool) -> None:
        is_first = self._log is None
        self._log = self._log or Log(self)
        if is_first:
            self.is_ordinary_so_far = True  # From here on, a typed record is none.
            self._errors_unless_log.clear()
        self._log.read(message, is_ended)
        if is_first and self._error_if_log:
            raise InvalidInputError(self._error_if_log)

    def _read_cut_line(self, text: bytes) -> None:
        stop = f"the log stops inside {quote(text)}"
        if not (self.allows_cut and self.num_records):
            hint = "delete that line to read the rest"
            raise self.refuse("CG-LACKEY-CUT", f"{stop}, expected a line end; {hint}")
        self._cut = Finding("CG-LACKEY-CUT", f"{stop}, so that line is left out", line=self.line)

    def _find_record(self, text: bytes) -> re.Match[bytes] | None:
        if not text.strip(b" \t") or SUPERBLOCK.fullmatch(text):
            return None
        found = EXACT.search(text)
        if found and found.start() == 0:
            return found
        if not self._log and (typed := TYPED.fullmatch(text)):
            self._assume_no_log(text, is_padded=len(typed["address"]) >= 8)
            return typed
        # If the program's output had no line end, a record follows it on the same line.
        self._skip(text[: found.start()] if found else text, text)
        return found

    def _assume_no_log(self, text: bytes, is_padded: bool = False) -> None:
        """The line was read in a way that is wrong for a log, so a later message is an error."""
        self.is_ordinary_so_far &= is_padded
        if not self._error_if_log:
            reason = f"{quote(text)} was read as typed by hand, but Valgrind's messages follow"
            self._refuse_if_log(f"{reason}; delete those, or {USE_LOG_FILE}")

    def _refuse_if_log(self, message: str) -> None:
        error = self.refuse("CG-LACKEY-SYNTAX", message)
        if self._log:
            raise error
        self._error_if_log = self._error_if_log or error.finding

    def _skip(self, output: bytes, text: bytes) -> None:
        self._num_skipped += 1
        if self._num_skipped == 1:
            self._first_skipped = self.line, output
        if not self._log and len(self._errors_unless_log) < MOST_FINDINGS:
            self._errors_unless_log.append((self.line, text))

    def _bad_line(self, line: int, text: bytes) -> Finding:
        expected = FIELDS if self.num_records else TRACE_RECORDS
        hint = f"; {USE_LOG_FILE}" if self.num_records and self.is_ordinary_so_far else ""
        message = f"found {quote(text)}, expected {expected}{hint}"
        return Finding("CG-LACKEY-SYNTAX", message, line=line)
