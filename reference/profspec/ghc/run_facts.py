"""What the head of a `-pj` report says of a run, from the runtime's variables.

None of it is a cost, so a variable that cannot be read gives a default and no error.
"""

from contextlib import suppress
from dataclasses import dataclass

from profspec.errors import InvalidInputError
from profspec.ghc.memory import Link
from profspec.ghc.process import Process

_FLAG_OFFSETS = {(8, 440): (192, 400)}
"""By word size and size of `RtsFlags`: where `tickInterval` and `nCapabilities` lie.

The structure changes with each release. This one is GHC 9.0's, measured with `offsetof`.
"""
_DEFAULT_INTERVAL = 1_000_000
_MOST_ARGUMENTS = 2**20


@dataclass(frozen=True)
class RunFacts:
    program: bytes
    arguments: list[bytes]
    rts_arguments: list[bytes]
    initial_capabilities: int
    capabilities: int
    tick_interval: int
    """In nanoseconds."""

    @property
    def prunes(self) -> bool:
        """Whether the run's own report drops stacks that have no costs. The last flag decides.

        With no flag, either there is no report, or it is over and the runtime has freed them.
        """
        flags = [x for x in self.rts_arguments if x[:2] in (b"-p", b"-P") and x[2:3] != b"o"]
        return not flags or flags[-1][2:3] not in (b"a", b"j")


def read_facts(process: Process, default_program: bytes) -> RunFacts:
    capabilities = process.variable("n_capabilities", 4) or 1
    is_threaded = process.address("ccs_mutex") is not None
    initial = capabilities if is_threaded else 0
    timers = (process.variable(name, 8) for name in ("itimer_interval", "ticker_interval"))
    interval = next(filter(None, timers), _DEFAULT_INTERVAL)
    flags = process.executable.symbols.get(b"RtsFlags")
    if flags and (offsets := _FLAG_OFFSETS.get((process.target.word_size, flags.size))):
        data = process.memory.peek(flags.value + process.bias, flags.size)
        if len(data) == flags.size:
            interval = process.target.number(data[offsets[0] :][:8])
            initial = process.target.number(data[offsets[1] :][:4])
    program = default_program
    with suppress(InvalidInputError):
        program = process.memory.string(Link(process.variable("prog_name") or 0, "prog_name"))
    arguments, rts_arguments = _strings(process, "prog"), _strings(process, "rts")
    return RunFacts(program, arguments, rts_arguments, initial, capabilities, interval)


def _strings(process: Process, prefix: str) -> list[bytes]:
    memory, array = process.memory, process.variable(f"{prefix}_argv")
    texts: list[bytes] = []
    with suppress(InvalidInputError):
        while array and len(texts) < _MOST_ARGUMENTS and (at := memory.word(Link(array, prefix))):
            texts.append(memory.string(Link(at, prefix)))
            array += process.target.word_size
    return texts
