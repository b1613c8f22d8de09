"""The `profspec hotspot profile` command."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from profspec.cli.console import blaming, say_json, warn
from profspec.cli.memory import kept
from profspec.cli.options import OutputFile
from profspec.cli.parameters import Argument, Option
from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, open_output, write_output
from profspec.values.wording import counted

if TYPE_CHECKING:
    from profspec.hotspot.jvm import Profiles


def profile(
    core: Annotated[Path | None, Argument(metavar="CORE", help="A JVM's core dump, or -.")] = None,
    pid: Annotated[
        int | None, Option(metavar="PID", min=1, help="A running JVM, which is not stopped.")
    ] = None,
    output: OutputFile = STANDARD_STREAM,
    objects: Annotated[
        Path | None,
        Option(metavar="DIR", help="A new folder for the raw objects and their names."),
    ] = None,
    files: Annotated[
        Path | None,
        Option(metavar="DIR", help="For a core from elsewhere, a copy of its JDK."),
    ] = None,
) -> None:
    """Print every profile in a JVM, as a hotspot-replay document. It needs no JDK and no JVM flag.

    Example: profspec hotspot profile --pid 4242 -o profiles.json
    """
    from profspec.hotspot.tools.notes import about_jvm

    if (core is None) == (pid is None):
        raise UsageError("give either a core dump, or a running JVM's id with --pid")
    if files and not core:
        raise UsageError("--files is for a core dump; a running JVM's files are found through it")
    if objects and objects.exists() and not (objects.is_dir() and not any(objects.iterdir())):
        raise UsageError(f"{objects} is in use; give --objects a new or empty folder")
    profiles = kept(_of_core(core, files) if core else _of_process(pid or 0))
    with open_output(output) as sink:
        say_json(profiles.document, sink)
    for note in about_jvm(profiles.document.jvm) if profiles.document.jvm else ():
        warn(f"note: {note}")
    if not profiles.objects:
        warn("note: found no profile; a JVM makes none under -Xint or -XX:TieredStopAtLevel=1")
    if objects:
        _save(profiles, objects)


def _of_process(pid: int) -> "Profiles":
    from profspec.hotspot.jvm import read_profiles
    from profspec.native.live import LiveProcess

    with blaming(Path(f"process {pid}")), LiveProcess(pid) as process:
        return read_profiles(process)


def _of_core(path: Path, files: Path | None) -> "Profiles":
    from profspec.hotspot.jvm import read_profiles, supply_from
    from profspec.native.core import Core

    if path.name.isdecimal() and not path.exists():
        raise UsageError(f"there is no file {path}; for a running JVM, give --pid {path.name}")
    with blaming(path), Core.open(path) as core:
        if files:
            supply_from(files, core)
        profiles = read_profiles(core)
    if core.is_cut_short:
        warn("note: the core is cut short")
    return profiles


def _save(profiles: "Profiles", folder: Path) -> None:
    from profspec.hotspot.jvm import fixtures

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{folder}: cannot make the folder: {error.strerror}") from None
    for name, data in fixtures.files_of(profiles):
        write_output(folder / name, data)
    saved = f"saved {counted(len(profiles.objects), 'object')}"
    if options := fixtures.reading_options(profiles):
        warn(
            f"{saved}; read them with {options} --names {shlex.quote(str(folder / fixtures.NAMES))}"
        )
    else:
        warn(f"{saved}, but no variant of hotspot-mdo has the header of this JVM's build")
