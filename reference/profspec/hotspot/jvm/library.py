"""Finding libjvm in a process, and the files whose pages a JVM's core leaves out.

Those are libjvm itself, and the *class-data archives*, which hold the names and the bytecodes of
the classes that come with the JDK.
"""

from pathlib import Path

from profspec.errors import UsageError
from profspec.native.core import Core
from profspec.native.mapped_files import LoadedElf, MappedFile
from profspec.native.process import MissingFileError, ProcessView
from profspec.values.scalars import Name
from profspec.values.wording import brief

_LIBRARY = "libjvm.so"
_ARCHIVES = (".jsa", ".aot")
_ADVICE = "--files takes a folder that holds the copy, such as that JDK's"


def load_libjvm(view: ProcessView) -> LoadedElf:
    if (file := view.file_named(_LIBRARY)) is None:
        advice = "" if isinstance(view, Core) else "; `pgrep -a java` lists the JVMs"
        raise UsageError(
            f"{brief(str(Name(view.command)))} is no JVM: it has no {_LIBRARY}{advice}"
        )
    try:
        return view.load(file)
    except MissingFileError as error:
        raise _with_advice(error) if isinstance(view, Core) else error from None


def require_files(view: ProcessView) -> None:
    """Refuse a core of which some part was needed, and was in a file that could not be used."""
    for file, error in view.missing_files.items() if isinstance(view, Core) else ():
        if _is_needed(file):
            raise _with_advice(error)


def supply_from(folder: Path, core: Core) -> None:
    """Use the copies below a folder. Of several, the best has the path that ends most alike."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder; {_ADVICE}")
    for file in filter(_is_needed, core.files):
        copies = [each for each in folder.rglob(f"*{file.path.suffix}") if _likeness(each, file)]
        if copies:
            core.supply(file, max(sorted(copies), key=lambda each: _likeness(each, file)))


def _is_needed(file: MappedFile) -> bool:
    return file.path.name == _LIBRARY or file.path.suffix in _ARCHIVES


def _likeness(copy: Path, file: MappedFile) -> int:
    """How many parts at the end of the two paths are the same."""
    pairs = [*zip(reversed(copy.parts), reversed(file.path.parts), strict=False), ("", "/")]
    return next(count for count, (ours, theirs) in enumerate(pairs) if ours != theirs)


def _with_advice(error: MissingFileError) -> MissingFileError:
    return MissingFileError(f"the core needs a file: {error}. {_ADVICE}")
