"""Running the programs in programs/ on a real JDK, of version 17 or later."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from profspec.values.scalars import Json

PROGRAMS = Path(__file__).with_name("programs")
JVMCI = (
    *("-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI", "--add-modules=jdk.internal.vm.ci"),
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    *(
        f"--add-opens=jdk.internal.vm.ci/jdk.vm.ci.{package}=ALL-UNNAMED"
        for package in ("hotspot", "meta", "runtime")
    ),
)
_SECONDS = 120


class Asker(Protocol):
    def __call__(self, line: str) -> Json: ...


def compile_programs(folder: Path) -> None:
    """Into `folder`/classes, and the stand-in for the JVM's test interface into /whitebox."""
    # SaPrint is written against JDK 8's serviceability agent.
    sources = [each for each in PROGRAMS.glob("*.java") if each.stem != "SaPrint"]
    for name, files in (("classes", sources), ("whitebox", PROGRAMS.glob("whitebox/**/*.java"))):
        _run(["javac", "-nowarn", "-d", folder / name, *files], folder)
    _run(
        [sys.executable, PROGRAMS / "make_jsr_class.py", "JsrRet", "3", folder / "classes"], folder
    )


def capture(compiled: Path, folder: Path, options: Sequence[str], workloads: Sequence[str]) -> Json:
    """Returns the workloads' objects and JVMCI's answers. Replay files are left in `folder`."""
    command = [
        *(
            "java",
            "-Xbatch",
            "-XX:+UseSerialGC",
            "-XX:+UnlockDiagnosticVMOptions",
            *JVMCI,
            *options,
        ),
        *("-XX:+WhiteBoxAPI", f"-Xbootclasspath/a:{compiled / 'whitebox'}", "-Drecompile=true"),
        *(f"-XX:CompileCommand=option,{workload}::*,DumpReplay" for workload in workloads),
        *("-cp", str(compiled / "classes"), "Capture", ".", *workloads),
    ]
    _run(command, folder)
    return json.loads((folder / "capture.json").read_bytes())


@contextmanager
def asking(compiled: Path, options: Sequence[str] = (), java: str = "java") -> Iterator[Asker]:
    """Start `Ask`, and give a function from one of its lines to its answer."""
    command = [java, *JVMCI, *options, "-cp", str(compiled / "classes"), "Ask"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=compiled) as process:

        def ask(line: str) -> Json:
            assert process.stdin
            assert process.stdout
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def _run(command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, input="\n", capture_output=True, text=True, timeout=_SECONDS
    )
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
