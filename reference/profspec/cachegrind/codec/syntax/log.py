"""What Valgrind's messages say of a log: is it of one process, and is it whole?"""

import re
from collections.abc import Iterator

from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.errors import Finding, InvalidInputError

MESSAGE = re.compile(rb"(==|--)(?:[0-9:.]++ )?(?P<pid>[0-9]++)\1(?: |$)(?P<text>.*)")
BANNER = b"Lackey, "
_INSTRUCTIONS = re.compile(rb"guest instrs: ++([0-9][0-9,]{0,26})")
_ESCAPE = re.compile(rb"\\([ \\<>])")
"""Valgrind's banner has a backslash before these in a command. Cachegrind's file has none."""


class Log:
    """The messages that a reader has met, and where they stood among its records."""

    def __init__(self, reader: LineReader) -> None:
        self._reader = reader
        self._pid: bytes | None = None
        self._is_mixed = False
        self._records_at_end: int | None = None
        self._instructions: int | None = None
        self._instructions_line = 0

    def read(self, message: re.Match[bytes], is_ended: bool) -> None:
        if message[1] != b"==" or not is_ended:
            return
        reader, text = self._reader, message["text"].strip(b" \t")
        self._pid = self._pid or message["pid"]
        mixture = None if self._is_mixed else self._mixture(message["pid"], text)
        if text.startswith(b"Command: "):
            reader.command = _ESCAPE.sub(rb"\1", text.removeprefix(b"Command: "))
        if (count := _stated_instructions(text)) is not None:
            self._instructions, self._instructions_line = count, reader.line
        # The count closes a run. Under --basic-counts=no there is none, only an empty message.
        if (count is not None or not text) and reader.num_records:
            self._records_at_end = reader.num_records
        # This comes last, since `check` reads on and has to know whether the log has an end.
        if mixture:
            self._is_mixed = True
            raise InvalidInputError(self._two_processes(mixture))

    def has_end(self) -> bool:
        """Whether a message that closes a run has come since the last record."""
        return self._records_at_end == self._reader.num_records

    def errors_at_end(self) -> Iterator[Finding]:
        if not self._is_mixed and (mixture := self._records_after_count()):
            yield self._two_processes(mixture)

    def warnings(self) -> Iterator[Finding]:
        fetches = self._reader.num_fetches
        if not self.has_end():
            message = (
                "the log has no end, so this is only the start of a run: "
                "the file was cut, or the program was killed or called exec"
            )
            yield Finding("CG-LACKEY-END", message, line=self._reader.line)
        elif self._instructions and self._instructions > fetches:
            message = (
                f"`guest instrs` is {self._instructions:,}, but the log holds {fetches:,} fetches: "
                "lines are missing, unless this is a forked child, whose count includes its "
                "parent's before the fork, or faults lost a few records each"
            )
            yield Finding("CG-LACKEY-COUNT", message, line=self._instructions_line)

    def _mixture(self, pid: bytes, text: bytes) -> str | None:
        """What shows, at this message, that the records are not those of one run."""
        fetches, count = self._reader.num_fetches, _stated_instructions(text)
        if self._pid and pid != self._pid:
            return f"process {pid[:20].decode()} writes to the log of {self._pid[:20].decode()}"
        if text.startswith(BANNER) and self._reader.num_records:
            return "a banner follows records, as after exec or where two logs were joined"
        if count is not None and count < fetches:
            return f"the log holds {fetches:,} fetches, but `guest instrs` is only {count:,}"
        return self._records_after_count()

    def _records_after_count(self) -> str | None:
        if self._instructions is None or self.has_end() or not self._reader.num_records:
            return None
        return f"records follow the closing `guest instrs` of line {self._instructions_line}"

    def _two_processes(self, mixture: str) -> Finding:
        hint = "expected one run of one process; --log-file=NAME.%p gives each process its own log"
        return Finding("CG-LACKEY-PROCESS", f"{mixture}; {hint}", line=self._reader.line)


def _stated_instructions(text: bytes) -> int | None:
    found = _INSTRUCTIONS.fullmatch(text)
    return int(found[1].replace(b",", b"")) if found else None
