"""Finding a program's symbols, which a stripped executable leaves to its debug file."""

from pathlib import Path

from profspec.formats import Sliceable
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.process import Executable
from profspec.native.debug_files import WrongDebugFileError, find_debug_file

_LOCAL_SYMBOL = b"\0prof_arena\0"
"""One of the runtime's. `strip -x` removes it, and leaves enough for most cores."""
_BUILT_IN_LABEL = b"OVERHEAD_of\0"


def load_executable(
    data: Sliceable,
    path: Path,
    debug_file: Path | None = None,
    root: Path = Path("/"),
    *,
    is_lazy: bool = False,
) -> Executable:
    """The program in `data`, which is from `path` below `root`.

    If it is stripped, its symbols come from `debug_file`, or from the file that its build id or
    debug link leads to.
    """
    elf = Elf(data)
    names = [elf.contents(elf.section(index).link) for index in elf.sections_of("SHT_SYMTAB")[:1]]
    is_whole = any(_LOCAL_SYMBOL in each for each in names)
    if elf.kind not in ("ET_EXEC", "ET_DYN") or (is_whole and debug_file is None):
        return Executable(data, is_lazy=is_lazy)
    try:
        debug = find_debug_file(elf, path, given=debug_file, root=root)
    except WrongDebugFileError:
        if debug_file or not names:
            raise
        debug = None
    if debug or names or b"CCS_MAIN" in elf.exports:
        return Executable(data, debug, is_lazy=is_lazy)
    if data.find(_BUILT_IN_LABEL) < 0:
        message = "it holds no profiling runtime: expected a Haskell program built with -prof"
        raise refuse_bytes("GHC-CORE-KIND", message)
    message = (
        "the executable is stripped, and no build id or debug link leads to its debug file; "
        "give that, or the file from before `strip`, with --debug-file"
    )
    raise refuse_bytes("GHC-STRIPPED", message)
