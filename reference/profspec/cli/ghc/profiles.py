"""`profspec ghc profile` and `fold`, which get a profile and pass it on."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from profspec.cli.console import blaming, warn
from profspec.cli.options import OutputFile
from profspec.cli.parameters import Argument, Option
from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, display_name, map_input, open_output, protect_inputs

if TYPE_CHECKING:
    from profspec.ghc.process import Executable
    from profspec.ghc.recover import Recovered


def profile(
    executable: Annotated[
        Path | None,
        Argument(metavar="EXECUTABLE", help="The profiled program. --pid finds it by itself."),
    ] = None,
    core: Annotated[Path | None, Argument(metavar="CORE", help="Its core dump, or -.")] = None,
    pid: Annotated[
        int | None, Option(metavar="PID", min=1, help="Read this running process, not a core.")
    ] = None,
    debug_file: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A stripped program's symbols. By default, found by build id or debug link.",
        ),
    ] = None,
    output: OutputFile = Path("-"),
) -> None:
    """Get the profile of a running program, or recover it from a core, in the form of +RTS -pj.

    Example: profspec ghc profile --pid 4242 > now.json
    """
    from profspec.ghc.recover import recover, recover_running

    moment: float | None
    if pid and not core:
        source = Path(f"process {pid}")
        finding = _given(executable, debug_file) if executable else _running(pid, debug_file)
        with finding as program, blaming(source):
            recovered, moment = recover_running(program, pid), time.time()
    elif executable and core and not pid:
        with _given(executable, debug_file) as program, blaming(core), map_input(core) as dump:
            recovered = recover(program, dump, os.fsencode(executable.name))
        source, moment = core, _written_at(core)
    else:
        raise UsageError("give either EXECUTABLE and CORE, or --pid PID")
    protect_inputs([program.debug.path] if program.debug else [], [output])
    _write(recovered, display_name(source), moment, output)


def fold(
    report: Annotated[Path, Argument(metavar="REPORT", help="A -pj report, or - for stdin.")],
    cost: Annotated[
        Literal["ticks", "alloc", "entries"], Option(help="What to count; alloc is in bytes.")
    ] = "ticks",
    output: OutputFile = Path("-"),
) -> None:
    """Print a profile as folded stacks, which flame-graph tools read.

    Example: profspec ghc fold now.json --cost alloc > alloc.folded
    """
    from profspec.cli.reading import decode_file
    from profspec.ghc.model.profile import Profile
    from profspec.ghc.views.profile.fold import folded

    document = decode_file(report, "ghc-profile", None, {}, may_be_document=True)
    assert isinstance(document, Profile)
    if not any(getattr(node, cost) for node in document.nodes):
        warn(f"{display_name(report)}: note: no stack has any {cost}; try another --cost")
    with open_output(output) as sink:
        sink.writelines(f"{line}\n".encode() for line in folded(document, cost))


@contextmanager
def _given(path: Path, debug_file: Path | None) -> "Iterator[Executable]":
    from profspec.ghc.tools.executables import load_executable

    with blaming(path), map_input(path) as data:
        yield load_executable(data, path, debug_file)


@contextmanager
def _running(pid: int, debug_file: Path | None) -> "Iterator[Executable]":
    from profspec.ghc.tools.executables import load_executable
    from profspec.native.live import LiveProcess

    with blaming(Path(f"process {pid}")), LiveProcess(pid) as view:
        if (file := view.executable) is None:
            raise UsageError(f"process {pid} shows no executable; give it as EXECUTABLE")
        with blaming(file.path):
            yield load_executable(
                view.content(file), file.path, debug_file, view.root, is_lazy=True
            )


def _write(recovered: "Recovered", source: str, moment: float | None, output: Path) -> None:
    from profspec.ghc.model.json_report import json_report
    from profspec.ghc.tools.pj.writer import report_head, report_text

    if recovered.is_cut_short:
        warn(f"{source}: note: the core is cut short, but it holds every stack")
    report = json_report(recovered.tree, recovered.target)
    head = report_head(report, recovered.facts, moment)
    if unknown := ", ".join(key for key, value in head.items() if value is None):
        warn(f"{source}: note: null stands for what it does not show: {unknown}")
    with open_output(output) as sink:
        sink.writelines(text.encode() for text in report_text(head, report))


def _written_at(path: Path) -> float | None:
    """When a file was last written. A pipe does not tell."""
    status = os.fstat(0) if path == STANDARD_STREAM else path.stat()
    return status.st_mtime if stat.S_ISREG(status.st_mode) else None
