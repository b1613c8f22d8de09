"""What to try next, for the mistakes that most first adapters make."""

import codecs
import errno
import re
import shutil
from pathlib import Path

from profspec.values.wording import brief

LOGS = "standard output is for replies alone, one to a line; send logs to standard error"
FLUSH = "flush standard output after each line"
ONE_SHOT = "a command that reads one file and exits needs --one-shot"


def quote(output: bytes) -> str:
    """The start of an adapter's output, for a message."""
    return brief(output[:400].decode(errors="replace"), 120)


def cannot_start(program: str, error: OSError) -> str:
    """Why a command did not start, and how to mend it."""
    return f"cannot start {brief(program, 200)}: {_cause(program, error)}"


def _cause(program: str, error: OSError) -> str:
    if error.errno == errno.ENOENT:
        if shutil.which(program):
            return "the interpreter on its #! line is missing, or that line ends in CRLF"
        if Path(program).is_file():
            return f"it is not on PATH; write ./{program}, or put its interpreter first"
        if " " in program:
            return "command not found; give the program and its arguments as separate words"
        return f"command not found {f'from {Path.cwd()}' if '/' in program else 'on PATH'}"
    if error.errno in (errno.EACCES, errno.ENOEXEC) and Path(program).is_file():
        mend = "make it executable" if error.errno == errno.EACCES else "give it a #! line"
        return f"{error.strerror}; {mend}, or put its interpreter first"
    return str(error.strerror)


def no_reply(replies: int) -> str:
    """What to look for after a timeout, given how many requests have had a reply."""
    if not replies:
        return f"{FLUSH}, or raise --timeout"
    return "it has answered other requests, so look for a loop on this input, or raise --timeout"


def not_json(output: bytes, error: Exception) -> str:
    """Output that does not parse, and what is probably wrong with it."""
    return f"it printed {quote(output)} ({error}); {_json_advice(output)}"


def _json_advice(output: bytes) -> str:
    if output.startswith(codecs.BOM_UTF8):
        return "write UTF-8 without a byte-order mark"
    if output.strip() == b"{":
        return "print each reply on one line, without indentation"
    if not output.lstrip().startswith((b"{", b"[")):
        return "standard output is for answers alone; send logs to standard error"
    if re.search(rb"[:,\[]\s*-?(NaN|nan|Infinity|inf)\b", output[: 1 << 20]):
        return 'JSON has no such numbers; send the strings "NaN", "Infinity" and "-Infinity"'
    try:
        output.decode()
    except UnicodeDecodeError:
        return 'JSON is UTF-8; send a name that is not as {"hex": "…"}'
    return "print one whole JSON value, and send logs to standard error"
