"""A running process, read through /proc. It is never stopped, and nothing is written to it.

Memory is read a page at a time and kept, so many small reads are cheap. The process goes on
meanwhile, and two pages may thus show different moments: check what you read, then `forget` it and
read it again. Memory that is only reserved may read as zeros, so bound every size and every list.
"""

import errno
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from profspec.errors import UsageError
from profspec.native.elf import ElfFile
from profspec.native.mapped_files import MappedFile, Mapping, below, group_by_file
from profspec.native.memory import PAGE, Memory
from profspec.native.process import ProcessView, parse_vector

_PROC = Path("/proc")
_PTRACE_SCOPE = _PROC / "sys/kernel/yama/ptrace_scope"
_MAPS_LINE = re.compile(rb"^(\w+)-(\w+) (.)... (\w+) (\w+):(\w+) (\d+) *(.*)$", re.MULTILINE)
_PF_KTHREAD = 0x200000
_MOST_PAGES = 2**16
"""The cache is emptied at this size, which is 256 MiB."""
_LAST_PAGE = 2**63 // PAGE - 2
"""The last whose end is still a valid offset in a file."""


class ProcessGoneError(UsageError):
    """The process ended while it was read."""


class LiveProcess(ProcessView):
    """Use it in a `with`. Its command and files are those that it had when this was made.

    Without `keeps_pages`, each read asks the process. What a pointer leads to is then never older
    than the pointer, which is all that a structure needs if it only grows.
    """

    noun = "process"
    absence = "the process lacks"
    _advice = "root can read the file that is mapped even if it was replaced, so try sudo"

    def __init__(self, pid: int, *, keeps_pages: bool = True) -> None:
        super().__init__()
        if sys.platform != "linux":
            raise UsageError("a running process can be read only on Linux; give a core dump")
        self.pid, self.held, self._keeps_pages = pid, self, keeps_pages
        self._pages: dict[int, bytes] = {}
        if not (_PROC / str(pid)).exists():
            hint = "give its id as `ps` shows it here, which differs inside a container"
            raise UsageError(f"there is no process {pid}; {hint}")
        with self._explaining_errors():
            self._folder = folder = self._find_folder()
            self.root = folder / "root"
            self._memory = (folder / "mem").open("rb", buffering=0)
            try:
                self._read_description(folder)
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._memory.close()
        self._pages.clear()

    @property
    def command(self) -> bytes:
        return self._command

    @property
    def auxiliary_vector(self) -> dict[int, int]:
        return self._vector

    @property
    def files(self) -> list[MappedFile]:
        return self._files

    @property
    def input_size(self) -> int:
        return self._readable_size

    def peek(self, address: int, size: int) -> bytes:
        """Raises ProcessGoneError."""
        if not self._keeps_pages and 0 < size <= PAGE:
            return self._read(address, size)
        number, start = divmod(address, PAGE)
        if 0 <= size <= PAGE - start:
            return (self._pages.get(number) or self._fetch(number))[start : start + size]
        parts = []
        while size > 0 and (page := self._pages.get(number) or self._fetch(number)):
            parts.append(page[start : start + size])
            number, start, size = number + 1, 0, size - (PAGE - start)
        return b"".join(parts)

    def locate(self, address: int | None) -> None:
        return None

    def forget(self, address: int | None = None, size: int = 1) -> None:
        if address is None or size > _MOST_PAGES * PAGE:
            self._pages.clear()
            return
        for number in range(address // PAGE, (address + size - 1) // PAGE + 1):
            self._pages.pop(number, None)

    def laid_over(self, elf: ElfFile, bias: int) -> Memory:
        return self

    def _fetch(self, number: int) -> bytes:
        page = self._read(number * PAGE, PAGE)
        if len(self._pages) >= _MOST_PAGES:
            self._pages.clear()
        if page and self._keeps_pages:
            self._pages[number] = page
        return page

    def _read(self, address: int, size: int) -> bytes:
        if not 0 <= address <= _LAST_PAGE * PAGE:
            return b""
        try:
            data = os.pread(self._memory.fileno(), size, address)
        except OSError as error:
            if error.errno == errno.EIO:
                return b""
            raise UsageError(f"cannot read process {self.pid}: {error.strerror}") from None
        # An address that is not mapped is an error. Only memory that is gone reads as nothing.
        if not data:
            raise self._gone()
        return data

    def _find_folder(self) -> Path:
        """The folder of a thread that still runs. The first may have ended before the others."""
        folder = _PROC / str(self.pid)
        state, flags = _state_and_flags(folder)
        if flags & _PF_KTHREAD:
            raise UsageError(
                f"{self.pid} is a kernel thread, and has no memory; give a program's id"
            )
        if state not in b"ZX":
            return folder
        for task in (folder / "task").iterdir():
            if task.name != folder.name:
                return _PROC / task.name
        raise UsageError(f"process {self.pid} has exited and is a zombie; give its core, if any")

    def _read_description(self, folder: Path) -> None:
        with (folder / "exe").open("rb") as executable:
            self.machine = ElfFile(executable.read(PAGE)).machine
        self._command = (folder / "cmdline").read_bytes().rstrip(b"\0").replace(b"\0", b" ")
        self._vector = parse_vector(self.machine, (folder / "auxv").read_bytes())
        self._files, self._readable_size = parse_maps((folder / "maps").read_bytes())
        # If the memory is still there, then all of the above was whole, and was this process's.
        self._fetch(0)

    def _starts(self) -> Iterable[int]:
        return sorted(x.start for file in self.files for x in file.mappings if x.offset == 0)

    def _places(self, file: MappedFile) -> list[Path]:
        self._fetch(0)  # If the process is gone, so are these places, and that is the error.
        start, end, _ = file.mappings[0]
        places = [below(self.root, file.path), self._folder / "map_files" / f"{start:x}-{end:x}"]
        if file is self.executable:
            places.append(self._folder / "exe")
        # A name can truly end in " (deleted)", or hold the escape for a line break.
        listed = os.fsdecode(file.listed_name)
        places += [below(self.root, Path(x)) for x in (listed, listed.replace("\n", r"\012"))]
        # After a mere chroot, the kernel gives paths from the reader's root.
        return list(dict.fromkeys([*places, file.path]))

    def _is_untouched(self, file: MappedFile, place: Path, status: os.stat_result) -> bool:
        is_link = place.parent in (self._folder, self._folder / "map_files")
        if is_link or (status.st_dev, status.st_ino) == file.identity:
            return True
        if file.is_deleted or place != below(self.root, file.path):
            return False
        # On overlayfs and Btrfs, one file can show two identities. It is the same file if the
        # kernel, asked now that the file is open, does not call it deleted.
        with self._explaining_errors():
            files, _ = parse_maps((self._folder / "maps").read_bytes())
        return any((x.listed_name, x.identity) == (file.listed_name, file.identity) for x in files)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except PermissionError:
            raise UsageError(
                f"no permission to read process {self.pid}: {permission_advice()}"
            ) from None
        except (FileNotFoundError, ProcessLookupError):
            raise self._gone() from None

    def _gone(self) -> ProcessGoneError:
        return ProcessGoneError(
            f"process {self.pid} exited, or became another program, while it was read; "
            "read it earlier, or give a core dump"
        )


def permission_advice() -> str:
    privileged = "as root with CAP_SYS_PTRACE (in Docker, --cap-add SYS_PTRACE)"
    scope = _PTRACE_SCOPE.read_text().strip() if _PTRACE_SCOPE.exists() else "0"
    if scope == "3":
        return "kernel.yama.ptrace_scope is 3, which bars everyone until a restart; give a core"
    if scope == "0":
        return f"run as the same user and group, or {privileged}"
    return (
        f"kernel.yama.ptrace_scope is {scope}; run {privileged}, "
        "or as the same user after `sudo sysctl kernel.yama.ptrace_scope=0`"
    )


def parse_maps(text: bytes) -> tuple[list[MappedFile], int]:
    """The files in /proc/PID/maps, and the number of bytes that the process can read."""
    rows, readable = [], 0
    for start, end, access, offset, major, minor, inode, name in _MAPS_LINE.findall(text):
        mapping = Mapping(int(start, 16), int(end, 16), int(offset, 16))
        readable += mapping.end - mapping.start if access == b"r" else 0
        if name.startswith(b"/"):
            identity = os.makedev(int(major, 16), int(minor, 16)), int(inode)
            rows.append((name.replace(rb"\012", b"\n"), identity, mapping))
    return group_by_file(rows), readable


def _state_and_flags(folder: Path) -> tuple[bytes, int]:
    # The fields follow the command's name, which is in parentheses and may hold anything.
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    return fields[0], int(fields[6])
