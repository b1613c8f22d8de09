"""`profspec ghc profile`."""

import os
import stat
import time
from pathlib import Path
from typing import Annotated

from profspec.cli.console import blaming, warn
from profspec.cli.options import OutputFile
from profspec.cli.parameters import Argument
from profspec.files import STANDARD_STREAM, display_name, map_input, open_output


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
