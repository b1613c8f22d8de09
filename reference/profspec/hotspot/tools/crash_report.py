"""Taking the JDK from the `hs_err_pidN.log` that a crash leaves beside `replay_pidN.log`.

The names alone prove little: in a container, every JVM may have the same process id.
"""

import re
from contextlib import suppress
from pathlib import Path

from profspec.errors import InvalidInputError, UsageError
from profspec.files import read_input
from profspec.formats import Beside, Options
from profspec.hotspot.codec.replay.lines import ParsedFile
from profspec.hotspot.model import java_text
from profspec.hotspot.model.names import HIDDEN_MARKS
from profspec.hotspot.tools.compile_line import compilation_in, compile_line
from profspec.hotspot.tools.identify import identify_replay
from profspec.hotspot.tools.replay_files import open_replay, told_by
from profspec.values.scalars import Name

_MOST_BYTES = 2**24
_POINTERS_TRIED = 16
_REPLAY_NAME = re.compile(r"replay_pid(\d+)\.log(.*)")
_PID = re.compile(rb"\bpid=(\d+)")
_RELEASE = re.compile(rb"JRE version:.{0,200}?\(((\d{1,3})[^()\s]{0,40})\) \((?:\w+ )?build")
_TASK = re.compile(rb"Current CompileTask:\s+(.*)")
_MAPPING = re.compile(rb"^([0-9a-f]{8,16})-([0-9a-f]{8,16}) [r-][w-]", re.MULTILINE)


def look_beside(path: Path, data: bytes, variant: str | None, options: Options) -> Beside | None:
    if variant or "jdk" in options or not (named := _REPLAY_NAME.fullmatch(path.name)):
        return None
    pid, packing = named.groups()
    paths = (path.with_name(f"hs_err_pid{pid}.log{suffix}") for suffix in (packing, ""))
    # A fault in the replay file is for the command to report.
    with suppress(InvalidInputError, UsageError, OSError):
        if report := next(filter(Path.is_file, paths), None):
            return _judge(report, pid, data, options)
    return None


def _judge(path: Path, pid: str, data: bytes, options: Options) -> Beside:
    file, guess = open_replay(data, told_by(None, options))
    report = read_input(path, lambda head: _MOST_BYTES)
    if not (stated := _RELEASE.search(report)):
        return Beside(f"{path.name} is not used: it names no JDK")
    if doubt := _doubt(report, pid, file.parsed):
        return Beside(f"{path.name} is not used: it is of another process, which {doubt}")
    release, jdk = Name(stated[1]), int(stated[2])
    if not any(each.jdks[0] <= jdk <= each.jdks[1] for each in guess.jvm.releases):
        return Beside(f"{path.name} is not used: its JDK {release} does not write such a file")
    note = f"the JDK is {release}, as {path.name} says"
    if len(guess.jvm.releases) == 1:
        return Beside(note)
    told = told_by(None, {**options, "jdk": jdk})
    return Beside(note, {"jdk": jdk}, identify_replay(data, told))


def _doubt(report: bytes, pid: str, file: ParsedFile) -> str | None:
    """What shows that the report's JVM did not write the file. A report may be only its top."""
    if not (found := _PID.search(report)) or found[1].decode() != pid:
        return f"did not have the id {pid}"
    task, compilation = _TASK.search(report), compilation_in(compile_line(file.lines))
    if not task and b"Stack: [" in report:
        return "did not crash in a compiler"
    if task and compilation:
        holder, name, _ = map(Name, compilation.method)
        # The two files spell a hidden class differently.
        is_hidden = holder.startswith(HIDDEN_MARKS) or holder.find(b"Lambda") >= 0
        expected = f"::{name} " if is_hidden else f" {java_text.class_name(holder)}::{name} "
        if expected not in str(Name(task[1])):
            return "was compiling another method"
    # On Linux the report lists the JVM's memory, whose addresses are drawn anew for each process.
    mapped = [range(int(start, 16), int(end, 16)) for start, end in _MAPPING.findall(report)]
    pointers = [
        line.cells[at] for line in file.profiles for at in line.classes if at < len(line.cells)
    ]
    if mapped and not all(any(p in span for span in mapped) for p in pointers[:_POINTERS_TRIED]):
        return "had its memory at other addresses"
    return None
