"""A replay file's lines: which kind each is, what the file says, and whether it is whole."""

import codecs
import re
from dataclasses import dataclass, field

from profspec.errors import Finding, InvalidInputError
from profspec.hotspot.codec.replay.guesses import Guesser, Guesses
from profspec.hotspot.codec.replay.orig import LONG_FROM
from profspec.hotspot.codec.replay.syntax import LineError, ProfileLine, parse_line
from profspec.values.scalars import Name
from profspec.values.wording import brief

PROFILE = b"ciMethodData"
KINDS = frozenset(
    b"version JvmtiExport instanceKlass ciInstanceKlass staticfield ciMethod compile".split()
) | {PROFILE}
NO_COMPILE_LINE = (
    "there is no `compile` line at the end, so the JVM did not finish writing the file, "
    "or these are only some of its lines; profiles may be missing"
)
UNENDED = "the `compile` line has no line end, so it may be cut short"
_VERSION = re.compile(rb"version[ \t]+(\d{1,4})")
_EXPORT = re.compile(rb"JvmtiExport[ \t]+(\w{1,100})[ \t]+(\d{1,4})")
_COMMENT = re.compile(rb"# \d+ ciObject found")


@dataclass
class ParsedFile:
    """What a replay file says, and the faults in how it says it."""

    lines: list[bytes]
    """All of them, each with its line end."""
    profiles: list[ProfileLine] = field(default_factory=list)
    version: int | None = None
    exports: dict[str, int] = field(default_factory=dict)
    compiled: bytes | None = None
    """The `compile` line, without its first word."""
    is_closed: bool = False
    """Whether that is the last line of any known kind."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_from_jhsdb(self) -> bool:
        return any(profile.is_from_jhsdb for profile in self.profiles)


def split_lines(data: bytes) -> list[bytes]:
    """The lines, each with its line end."""
    return data.splitlines(keepends=True)


def trimmed(line: bytes) -> bytes:
    return line.removeprefix(codecs.BOM_UTF8).strip()


def kind_of(line: bytes) -> bytes:
    """The first word of a trimmed line. A word longer than any kind is cut."""
    return line[:16].replace(b"\t", b" ").partition(b" ")[0]


def parse_file(data: bytes, guesser: Guesser | None = None) -> ParsedFile:
    """Take a file apart. A line at fault gives a finding, and the others are still read."""
    file, is_replay = ParsedFile(split_lines(data)), False
    lines = [trimmed(line) for line in file.lines]
    guesses = guesser(lines) if guesser else None
    for number, line in enumerate(lines, 1):
        if (kind := kind_of(line)) in KINDS:
            is_replay, file.is_closed = True, kind == b"compile"
            if kind == PROFILE:
                _add_profile(file, line, number, guesses)
            else:
                _add_other(file, kind, line)
        elif _COMMENT.match(line):
            is_replay = True
        elif guesses and (message := guesses.fault_in_skipped(line)):
            is_replay = True
            file.findings.append(Finding("HS-REPLAY-SYNTAX", message, line=number))
    if not is_replay:
        message = "no line is of a replay file: expected `ciMethodData`, `JvmtiExport` or the like"
        raise InvalidInputError(Finding("HS-REPLAY-LINES", message, line=1))
    if not data.endswith((b"\n", b"\r")) and lines[-1]:
        _judge_last_line(file, lines[-1], len(lines))
    if not (file.is_closed or any(each.rule == "HS-REPLAY-CUT" for each in file.findings)):
        file.findings.append(Finding("HS-REPLAY-WHOLE", NO_COMPILE_LINE, line=len(lines)))
    return file


def _add_profile(file: ParsedFile, line: bytes, number: int, guesses: Guesses | None) -> None:
    try:
        profile = parse_line(line, number, guesses)
    except LineError as error:
        file.findings.append(Finding("HS-REPLAY-SYNTAX", str(error), line=number))
        return
    if profile.methods is None and len(profile.orig) < LONG_FROM:
        message = (
            f"the line ends after its classes, expected `methods` with `orig {len(profile.orig)}`"
        )
        file.findings.append(Finding("HS-REPLAY-SYNTAX", message, line=number))
    elif file.profiles and profile.shape != (first := file.profiles[0]).shape:
        message = f"found {profile.shape}, but line {first.number} has {first.shape}"
        file.findings.append(Finding("HS-REPLAY-ONE-JVM", message, line=number))
    else:
        file.profiles.append(profile)


def _add_other(file: ParsedFile, kind: bytes, line: bytes) -> None:
    if kind == b"version" and (version := _VERSION.fullmatch(line)):
        file.version = int(version[1])
    elif kind == b"JvmtiExport" and (export := _EXPORT.fullmatch(line)):
        file.exports[export[1].decode()] = int(export[2])
    elif kind == b"compile":
        file.compiled = line[len(kind) :].strip()


def _judge_last_line(file: ParsedFile, line: bytes, number: int) -> None:
    """Decide whether a last line with no line end was cut short (HS-REPLAY-CUT).

    The JVM ends every line, but a user's excerpt need not. A file with `JvmtiExport` lines and
    no `compile` line is taken to be the JVM's own, so there even a line that parses may be cut.
    """
    is_from_jvm = bool(file.exports) and file.compiled is None
    if file.findings and file.findings[-1].line == number:
        cause = file.findings.pop().message
    elif file.profiles and file.profiles[-1].number == number:
        if not (is_from_jvm and file.profiles[-1].methods is None and file.profiles[-1].classes):
            return
        file.profiles.pop()
        cause = "it stops in or after a class's name"
    elif is_from_jvm and not _EXPORT.fullmatch(line):
        cause = f"it begins {brief(str(Name(line[:40])))}, and no `compile` line came"
    else:
        if kind_of(line) == b"compile":
            file.findings.append(Finding("HS-REPLAY-END", UNENDED, line=number))
        return
    message = f"the last line is cut short, so the JVM did not finish writing the file: {cause}"
    file.findings.append(Finding("HS-REPLAY-CUT", message, line=number))
