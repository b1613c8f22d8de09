"""The `profspec` command."""

import os
import sys

from profspec.cli import console, memory
from profspec.cli.guard import guarded
from profspec.cli.program import Group, Program

_OPEN64 = Group(
    """Work on feedback files.

    Example: profspec open64 merge prog.instr0.* -o merged.instr0.fb
    """,
    {"merge": "profspec.cli.open64:merge"},
)
_GHC = Group(
    """Emit GHC's profiling records, get profiles from programs and cores, and read provenance.

    Example: profspec ghc profile ./server core > server.prof
    """,
    {
        "header": "profspec.cli.ghc.records:header",
        "emit": "profspec.cli.ghc.records:emit",
        "provenance": "profspec.cli.ghc.provenance:provenance",
        "profile": "profspec.cli.ghc.profiles:profile",
        "fold": "profspec.cli.ghc.profiles:fold",
    },
)
_HOTSPOT = Group(
    """Read the profiles of a running JVM, or of its core dump.

    Example: profspec hotspot profile --pid 4242 -o profiles.json
    """,
    {"profile": "profspec.cli.hotspot:profile"},
)
_TOP = Group(
    """Read, check and make the profiling data of Open64, GHC, HotSpot and Cachegrind.

    Example: profspec dump run.fb
    """,
    {
        "identify": "profspec.cli.conversion:identify",
        "show": "profspec.cli.inspection:show",
        "dump": "profspec.cli.conversion:dump",
        "check": "profspec.cli.conversion:check",
        "explain": "profspec.cli.inspection:explain",
        "diff": "profspec.cli.inspection:diff",
        "build": "profspec.cli.conversion:build",
        "generate": "profspec.cli.fixtures:generate",
        "adapter": "profspec.cli.main:adapter",
        "cachesim": "profspec.cli.cachegrind.arguments:cachesim",
        "open64": _OPEN64,
        "ghc": _GHC,
        "hotspot": _HOTSPOT,
    },
)
app = Program("profspec", _TOP, wrap=guarded)


def adapter() -> None:
    """Answer the conformance runner on the standard streams, as the reference implementation.

    Example: profspec-conformance run -- profspec adapter
    """
    from profspec.adapter import serve

    with memory.collecting(memory.SELDOM):
        serve(sys.stdin.buffer, sys.stdout.buffer)


def main() -> None:
    # Nothing here multiplies matrices, and starting numpy's threads slows every small command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    memory.skip_last_collection()
    with memory.collecting(memory.NEVER):
        console.run(lambda: app(sys.argv[1:]), app.name)
