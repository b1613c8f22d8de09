"""What compiled code does for profiling, one method for each of the code generator's functions.

`model.profiling_word` has the arithmetic of the profiling word, `assembly` the static records, and
`ipe.info_table_provenance` the IPE node.
"""

from dataclasses import dataclass

from profspec.ghc.codec.engine import PLAIN
from profspec.ghc.model import profiling_word
from profspec.ghc.report import U64
from profspec.ghc.runtime import CostCentre, Runtime, Stack
from profspec.ghc.variants import Target

PROFILING_WORDS = 2
"""The words that profiling adds to each closure, and that are not charged."""


@dataclass(eq=False)
class Closure:
    """The header of a closure."""

    info: int
    ccs: Stack
    word: int = 0
    is_static: bool = False


@dataclass(frozen=True)
class UpdateFrame:
    """What entering a thunk pushes. It has a slot for the profiling word, which is never set."""

    ccs: Stack
    updatee: Closure


def untag(target: Target, pointer: int) -> int:
    """A closure's address, without the tag in the pointer's low bits."""
    return pointer & -target.word_size


def header_bytes(target: Target, info: int, ccs: int, word: int = 0) -> bytes:
    """A header's three words. With the default `word` it is `staticProfHdr`'s."""
    return PLAIN.write(target.header, {"info": info, "ccs": ccs, "word": word})


def update_frame_bytes(target: Target, info: int, ccs: int, updatee: int) -> bytes:
    """A frame's four words, with 0 for the garbage."""
    return PLAIN.write(target.update_frame, {"info": info, "ccs": ccs, "updatee": updatee})


class Emitter:
    """One capability of a profiled program. `current` is its register CCCS."""

    def __init__(self, target: Target, runtime: Runtime, era: int = 0, user_era: int = 0) -> None:
        self.target, self.runtime = target, runtime
        self.era, self.user_era = era, user_era
        self.current = runtime.main

    def static_header(self, info: int, stack: Stack) -> Closure:
        """`staticProfHdr`."""
        return Closure(info, stack, is_static=True)

    def dynamic_header(self, info: int, stack: Stack) -> Closure:
        """`dynProfHdr`."""
        return Closure(
            info, stack, profiling_word.dynamic_word(self.target, self.era, self.user_era)
        )

    def header_create(self, closure: Closure) -> None:
        """`profHeaderCreate`."""
        closure.word = profiling_word.prof_header_create(
            self.target, closure.word, self.era, self.user_era
        )

    def ldv_record_create(self, closure: Closure) -> None:
        """`ldvRecordCreate`, which `profHeaderCreate` replaced in GHC 9.10."""
        closure.word = profiling_word.ldv_record_create(self.target, self.era)

    def ldv_enter(self, closure: Closure) -> None:
        """`ldvEnter` and `ldvEnterClosure`."""
        closure.word = profiling_word.ldv_enter(self.target, closure.word, self.era)

    def charge(self, size: int, stack: Stack) -> None:
        """`profAlloc`, for a closure of `size` words with its header."""
        charged = (size - PROFILING_WORDS) & self.target.word_mask
        stack.mem_alloc = (stack.mem_alloc + charged) & U64

    def allocate(self, info: int, payload: int, is_thunk: bool = False) -> Closure:
        """A heap closure with `payload` words: `profDynAlloc` and `dynProfHdr`."""
        header = self.target.header.size // self.target.word_size
        self.charge(header + is_thunk + payload, self.current)
        return self.dynamic_header(info, self.current)

    def count_entry(self, stack: Stack) -> None:
        """`bumpSccCount`."""
        stack.scc_count = (stack.scc_count + 1) & U64

    def set_cost_centre(self, centre: CostCentre, tick: bool = True, push: bool = True) -> None:
        """`emitSetCCC`. The stack is made even if it is neither counted nor kept."""
        stack = self.runtime.push(self.current, centre)
        if tick:
            self.count_entry(stack)
        if push:
            self.current = stack

    def save(self) -> Stack:
        """`saveCurrentCostCentre`."""
        return self.current

    def restore(self, saved: Stack) -> None:
        """`restoreCurrentCostCentre` and `storeCurCCS`."""
        self.current = saved

    def enter_thunk(self, thunk: Closure) -> UpdateFrame:
        """`ldvEnter`, `initUpdFrameProf`, then `enterCostCentreThunk`."""
        self.ldv_enter(thunk)
        frame = UpdateFrame(self.current, thunk)
        self.current = thunk.ccs
        return frame

    def update(self, frame: UpdateFrame) -> None:
        """Return to an update frame: the thunk is born again, as an indirection to its value."""
        self.current = frame.ccs
        self.header_create(frame.updatee)

    def enter_function(self, function: Closure) -> None:
        """`ldvEnter`, then `enterCostCentreFun`. A top-level function has neither."""
        if not function.is_static:
            self.ldv_enter(function)
            self.current = self.runtime.enter_function(self.current, function.ccs)

    def timer_ticks(self, count: int = 1) -> None:
        """What the runtime's timer does."""
        self.current.time_ticks = (self.current.time_ticks + count) & self.target.word_mask
