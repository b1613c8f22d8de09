"""Refusing, before any work is done, an output that cannot be written or would destroy an input."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, is_stream, protect_inputs


def check_outputs(inputs: Iterable[Path], outputs: Sequence[Path] = ()) -> None:
    """Standard output is checked too, since a shell may have redirected it to one of the files."""
    for path in outputs:
        if _exists(path) and path.is_dir():
            raise UsageError(f"{path} is a folder; name a file")
        if not is_stream(path):
            folder = path.resolve().parent
            if not folder.is_dir():
                raise UsageError(f"{path}: there is no folder {os.path.relpath(folder)}")
            _check_permission(path, folder, path)
    if sum(map(is_standard_output, outputs)) > 1:
        raise UsageError("only one report can go to standard output")
    protect_inputs(inputs, [*outputs, STANDARD_STREAM])


def check_folder(folder: Path) -> None:
    """Refuse a folder that is to be filled, if it cannot be made or written to."""
    if folder == STANDARD_STREAM:
        raise UsageError("cases are several files, and cannot go to standard output; name a folder")
    nearest = next(filter(_exists, [folder, *folder.parents]))
    if not nearest.is_dir():
        raise UsageError(f"{nearest} is not a folder")
    _check_permission(folder, nearest)


def is_standard_output(path: Path) -> bool:
    """Whether it is `-`, or another name for that stream, such as /dev/stdout."""
    if path == STANDARD_STREAM:
        return True
    is_shared = path.exists() and os.path.samestat(path.stat(), os.fstat(1))
    return is_shared and is_stream(path) and path != Path(os.devnull)


def files_named_in(command: Sequence[str]) -> Iterator[Path]:
    """The adapter's program, and each file in its words, as in `--script=a` or `sh -c './a b'`."""
    pieces = [piece for word in command for piece in re.split(r"""[\s=:,;@<>|&()'"]+""", word)]
    programs = map(shutil.which, command[:1])
    for name in filter(None, [*programs, *command, *pieces]):
        # A word may be too long for a file's name, and Path.is_file would then raise an error.
        if os.path.isfile(name):  # noqa: PTH113
            yield Path(name)


def _exists(path: Path) -> bool:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror}") from None
    return True


def _check_permission(output: Path, *needed: Path) -> None:
    if any(each.exists() and not os.access(each, os.W_OK) for each in needed):
        raise UsageError(f"{output}: cannot write: Permission denied")
