"""Running programs/Host.java on any JDK from 8, and what that JVM prints of its profiles."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from casegen.hotspot.jvm import PROGRAMS
from profspec.hotspot.document import Method

PRINTING = ("-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintMethodData")
"""From JDK 11, these have the JVM print every profile as it ends."""
_SOURCES = ("Host.java", "Flow.java", "Shapes.java")
_HEADING = re.compile(r"^-{72}\n(?:[a-z]+ )*(\S+::.*)\n", re.MULTILINE)


def compile_host(jdk: Path, folder: Path, sources: Sequence[str] = _SOURCES) -> None:
    for name in sources:
        shutil.copy(PROGRAMS / name, folder)
    command = [jdk / "bin/javac", "-J-Xmx64m", "-J-XX:TieredStopAtLevel=1", "-nowarn", *sources]
    subprocess.run([*map(str, command), "-encoding", "UTF-8"], cwd=folder, check=True)


@contextmanager
def running(
    jdk: Path, folder: Path, tasks: Sequence[str], options: Sequence[str] = ()
) -> Iterator["subprocess.Popen[bytes]"]:
    """A JVM that has done its tasks. With -Xbatch, no compiler is then at work on a profile."""
    small = "-Xmx48m", "-XX:ReservedCodeCacheSize=32m"
    command = [str(jdk / "bin/java"), *small, *options, "Host", *tasks]
    # Each arena of malloc would add 64 MB to a core.
    pipe, variables = subprocess.PIPE, os.environ | {"MALLOC_ARENA_MAX": "1"}
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, env=variables) as process:
        try:
            if not (process.stdout and b"ready\n" in process.stdout):
                raise RuntimeError(f"{' '.join(command)} ended before it was ready")
            yield process
        finally:
            process.kill()


def printed_at_end(process: "subprocess.Popen[bytes]") -> dict[str, list[str]]:
    """End a JVM that runs with PRINTING. Gives the lines of each method, by `heading_of`."""
    text = process.communicate(timeout=120)[0].decode(errors="replace")
    _, *parts = _HEADING.split(text)
    return {name: body.splitlines() for name, body in zip(parts[::2], parts[1::2], strict=True)}


def heading_of(method: Method) -> str:
    holder = str(method.holder).replace("/", ".").replace("+0x", "/0x")
    text = f"{holder}::{method.name}{method.descriptor}"
    units = (text.encode("utf-16-be").hex(" ", 2)).split()
    return "".join(chr(int(x, 16)) if int(x, 16) < 127 else f"\\u{x}" for x in units)
