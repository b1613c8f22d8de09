"""What a line of a Lackey log means (spec/cachegrind/lackey.md).

The log may share its stream with the program, so a line that is no record is usually harmless.
One that might be a record, or what is left of one, is an error: nothing is guessed.
"""

import re

from profspec.cachegrind.lines import LineReader, quote
from profspec.cachegrind.model import Access, Kind

_KINDS: dict[bytes, Kind] = {b"I": "I", b"L": "L", b"S": "S", b"M": "M"}
_PARTS = {
    b"HEX": rb"[0-9a-fA-F]",
    b"PREFIX": rb"(?:I  | [LSM] )",
    b"BLANK": rb"[ \t]",
}


def _pattern(*alternatives: bytes) -> re.Pattern[bytes]:
    return re.compile(re.sub(b"|".join(_PARTS), lambda m: _PARTS[m[0]], b"|".join(alternatives)))


MESSAGE = _pattern(rb"(==|--)(?:[0-9:.]++ )?[0-9]++\1(?: |$)(?:Command: (.*))?")
_AT_END = _pattern(rb"(PREFIX)(HEX{8,16}),([0-9]++)BLANK*+$")
TYPED = _pattern(
    rb"BLANK*+([ILSMilsm])BLANK++((?:0[xX])?HEX++)BLANK*+,BLANK*+([0-9]++)"
    rb"(?:BLANK*+(?:#|//|$)|BLANK++(.))"
)
_COMMENT = _pattern(rb"BLANK*+(?:#|//)")
_BEGINS_LIKE_A_RECORD = _pattern(
    rb"BLANK*+[ILSMilsm]BLANK++(?=[^ \t]*,)[^ \t]*[0-9]",  # A word with a comma and a digit.
    rb"BLANK*+[ILSM]BLANK++(?:0[xX]|0HEX{2}|HEX{8})",  # An address.
    rb"BLANK*+[ILSM]BLANK++[0-9a-fA-F,;][0-9a-fA-F,; \t]*+$",  # Only what records are made of.
)
_LACKS_ITS_PREFIX = _pattern(
    rb"\W*+[ILSM]\W++HEX++,[0-9]++\W*+$",
    # Up to four bytes, then an address that cannot be an ordinary decimal number.
    rb"BLANK*+.{0,4}(?<![0-9])(?![1-9][0-9]*+,)HEX{8,16},[0-9]++BLANK*+$",
    # Most of an address, which is neither an ordinary decimal number nor a word.
    rb"(?![1-9][0-9]*+,|[a-f]*+,)[0-9a-f]{5,7},[0-9]++$",
)
_HOLDS_PART_OF_A_RECORD = _pattern(
    rb"PREFIX(?:0HEX{3}|HEX{8})",
    rb"(?:I| [LSM])BLANK++HEX{5,16},[0-9]++BLANK*+$",
)
_MISTYPED = _pattern(
    rb"BLANK*+[A-Za-z]?BLANK*+(?:0[xX])?HEX*+BLANK*+,BLANK*+[0-9]++BLANK*+$",  # No kind of ours.
    rb"BLANK*+[^ \t]{1,2}BLANK++(?:0[xX])?HEX++,[0-9]++BLANK*+$",  # Nor is this one.
    rb"BLANK*+[ILSMilsm](?:BLANK*+$|BLANK++(?:[0-9]|HEX++BLANK*+(?:,|$)))",  # No address and size.
)
_ONLY_A_PREFIX = _pattern(rb"(?:I  | [LSM])BLANK*+$")
_STOPS_IN_A_RECORD = _pattern(rb"^(?: |I ?| [LSM] ?)$", rb"I  $", rb"PREFIXHEX++,?$")
_PADDED_ADDRESS = 8
_TELLING_RECORDS = 8
_USE_LOG_FILE = "if the program printed it, trace with --log-file"


class LackeyReader(LineReader):
    format = "lackey"
    example = " L 00407000,8"

    def __init__(self) -> None:
        super().__init__()
        self._is_log = False
        """A message has shown that Valgrind wrote this, and not a person."""
        self._exact_records = 0
        self.shortest_plain_address = None

    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        if message := MESSAGE.match(text):
            self._is_log = True
            self.command = self.command or message[2]
            return None
        # Lackey ends every record, but a person may leave the last line open.
        is_cut = self._is_log and not is_ended
        if is_cut and (_STOPS_IN_A_RECORD.search(text) or _AT_END.search(text)):
            reason = f"the input stops inside the record {quote(text)}, expected a line end"
            raise self.refuse("CG-LACKEY-CUT", reason)
        found = self._find_record(text)
        if not found:
            return None
        self._check_padding(found, text)
        # Six digits are too many already, and int() refuses thousands of them.
        size = int(found[3].lstrip(b"0")[:6] or b"0")
        return self.checked(_KINDS[found[1].strip().upper()], int(found[2], 16), size)

    def _find_record(self, text: bytes) -> re.Match[bytes] | None:
        if found := _AT_END.search(text):
            self._check_glued(text[: found.start()], text)
            return found
        if found := TYPED.match(text):
            self._check_note(found, text)
            return found
        if not _COMMENT.match(text) or self._is_log:
            self._check_output(text)
        return None

    def _check_padding(self, found: re.Match[bytes], text: bytes) -> None:
        """Lackey pads every address. Once a log's start shows that, a short one is not its."""
        if self.shortest_plain_address is None:
            self._exact_records += 1
            if not self._is_log or found.re is not _AT_END:
                self.shortest_plain_address = 1
            elif self._exact_records == _TELLING_RECORDS:
                self.shortest_plain_address = _PADDED_ADDRESS
        elif len(found[2]) < self.shortest_plain_address:
            reason = f"{quote(text)} may be a typed record, or the program's output"
            hint = f"pad its address to {_PADDED_ADDRESS} digits, or {_USE_LOG_FILE}"
            raise self.refuse("CG-LACKEY-AMBIGUOUS", f"{reason}; {hint}")

    def _check_glued(self, before: bytes, text: bytes) -> None:
        if _BEGINS_LIKE_A_RECORD.match(before) or _HOLDS_PART_OF_A_RECORD.search(before):
            raise self._damaged(text)
        if _COMMENT.match(before) and not self._is_log:
            reason = f"{quote(text)} may be a comment, or output and then a record"
            raise self.refuse("CG-LACKEY-AMBIGUOUS", f"{reason}; delete the line or its start")

    def _check_note(self, found: re.Match[bytes], text: bytes) -> None:
        if found[4] is None:
            return
        if TYPED.match(text, found.end(3)) or _HOLDS_PART_OF_A_RECORD.search(text, found.end(3)):
            raise self._damaged(text)
        if self._is_log:
            reason = f"{quote(text)} may be a record with a note, or the program's output"
            hint = f"begin a note with #, or {_USE_LOG_FILE}"
            raise self.refuse("CG-LACKEY-AMBIGUOUS", f"{reason}; {hint}")

    def _check_output(self, text: bytes) -> None:
        if (
            _BEGINS_LIKE_A_RECORD.match(text)
            or _ONLY_A_PREFIX.match(text)
            or _LACKS_ITS_PREFIX.match(text)
            or _HOLDS_PART_OF_A_RECORD.search(text)
            or (not self._is_log and _MISTYPED.match(text))
        ):
            raise self._damaged(text)

    def _damaged(self, text: bytes) -> Exception:
        hint = "expected I, L, S or M, a hexadecimal address, a comma and a decimal size"
        hint = f"; {_USE_LOG_FILE}" if self._is_log else ""
        reason = f"{quote(text)} is a damaged or cut-off record, {hint}{hint}"
        return self.refuse("CG-LACKEY-DAMAGED", reason)
