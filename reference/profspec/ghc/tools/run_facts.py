"""What the head of a `-pj` report says of a run, from the runtime's variables.

The profile is whole without these facts. So one that memory does not show is None, not an error.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from profspec.errors import InvalidInputError
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.process import Process

_FLAG_OFFSETS = {(8, 440): (192, 400), (8, 472): (200, 432), (8, 496): (208, 448)}
"""By word size and size of `RtsFlags`: where `tickInterval` and `nCapabilities` lie.

The structure changes with each release. These are those of GHC 9.0, 9.6 and 9.10.
"""
_UNSET_INTERVAL = 10_000_000
"""What the timer's own variable holds until it is set, which under `-V0` it never is."""
_MOST_ARGUMENT_BYTES = 2**23
"""The most that Linux lets a program's arguments take, with their pointers."""


@dataclass(frozen=True)
class RunFacts:
    program: bytes
    arguments: list[bytes] | None
    rts_arguments: list[bytes] | None
    initial_capabilities: int | None
    capabilities: int | None
    tick_interval: int | None
    """In nanoseconds."""

    @property
    def prunes(self) -> bool:
        """Whether the run's own report drops stacks that have no costs. The last flag decides.

        If no flag is found, either the run makes no report, or the report is over and the runtime
        has freed the flags. Both count as pruning.
        """
        flag = _last(self.rts_arguments, rb"-[pP](?!o)")
        return flag is None or flag[2:3] not in (b"a", b"j")


def read_facts(process: Process, default_program: bytes) -> RunFacts:
    arguments, flags = _strings(process, "prog"), _strings(process, "rts")
    capabilities = process.variable("n_capabilities", 4) or None
    interval, initial = shown = _interval(process, flags), _initial(process, flags, capabilities)
    # An unknown release may have an `RtsFlags` of a known size and another layout. So the stored
    # values are believed only if they agree with all that the core shows in other ways.
    stored = _stored_flags(process)
    if stored and all(ours in (None, theirs) for ours, theirs in zip(shown, stored, strict=True)):
        interval, initial = stored
    program = default_program
    # At exit the runtime frees the name along with the arguments, and leaves `prog_name` dangling.
    if arguments is not None:
        with suppress(InvalidInputError):
            program = process.memory.string(
                Pointer(process.variable("prog_name") or 0, "prog_name")
            )
    return RunFacts(program, arguments, flags, initial, capabilities, interval)


def _stored_flags(process: Process) -> tuple[int, int] | None:
    """The tick interval and the initial capabilities, if the size of `RtsFlags` is a known one."""
    symbol, number = process.executable.symbols.get(b"RtsFlags"), process.target.number
    if symbol and (offsets := _FLAG_OFFSETS.get((process.target.word_size, symbol.size))):
        data = process.memory.peek(symbol.value + process.bias, symbol.size)
        if len(data) == symbol.size:
            return number(data[offsets[0] :][:8]), number(data[offsets[1] :][:4])
    return None


def _interval(process: Process, flags: list[bytes] | None) -> int | None:
    timers = (process.variable(name, 8) for name in ("itimer_interval", "ticker_interval"))
    timer, flag = next(filter(None, timers), None), _last(flags, rb"-V")
    if flag and re.fullmatch(rb"-V[0.]+", flag):
        return 0
    return timer if flag or timer != _UNSET_INTERVAL else None


def _initial(process: Process, flags: list[bytes] | None, capabilities: int | None) -> int | None:
    """How many capabilities the run started with.

    The number never falls, so a run that has 1 now had 1 then. Otherwise only the flags can tell.
    """
    if process.address("ccs_mutex") is None:
        # Only the threaded runtime has this lock, and the other reports 0. But the lock's symbol is
        # local, so its absence counts only if another local symbol has not been stripped.
        return 0 if process.address("prof_arena") and process.address("RtsFlags") else None
    flag = _last(flags, rb"-N|-maxN")
    if capabilities == 1 or (flags is not None and flag is None):
        return 1
    return int(flag[2:]) if flag and re.fullmatch(rb"-N[0-9]{1,9}", flag) else None


def _last(flags: list[bytes] | None, start: bytes) -> bytes | None:
    return next((flag for flag in reversed(flags or []) if re.match(start, flag)), None)


def _strings(process: Process, prefix: str) -> list[bytes] | None:
    """The strings of `prog_argv` or `rts_argv`, or None unless all of them can be read."""
    memory, array = process.memory, process.variable(f"{prefix}_argv")
    texts: list[bytes] = []
    left = _MOST_ARGUMENT_BYTES
    with suppress(InvalidInputError):
        while array and left > 0:
            if not (at := memory.word(Pointer(array, prefix))):
                return texts
            texts.append(memory.string(Pointer(at, prefix)))
            array += process.target.word_size
            left -= process.target.word_size + len(texts[-1])
    return None
