"""Reading a running Python, which the tests start."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from profspec.errors import UsageError
from profspec.native import live
from profspec.native.in_memory import load_from_memory
from profspec.native.live import LiveProcess, ProcessGoneError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")

ECHO = """
import ctypes, sys
text = ctypes.create_string_buffer(bytes(range(256)) * 64)
print(ctypes.addressof(text), ctypes.cast(ctypes.pythonapi.Py_IsInitialized, ctypes.c_void_p).value)
for line in sys.stdin.buffer:
    text[:3] = line[:3]
    print()
"""


@pytest.fixture
def start():
    """Gives the child, and the numbers on its first line."""

    def start(code, *arguments):
        command = [sys.executable, "-Suc", code, *arguments]
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        children.enter_context(child)
        children.callback(child.kill)
        return child, *map(int, child.stdout.readline().split())

    with ExitStack() as children:
        yield start


def test_memory_is_kept_until_it_is_forgotten(start):
    child, text, _ = start(ECHO)
    with LiveProcess(child.pid) as view:
        assert view.peek(text, 256 * 64) == bytes(range(256)) * 64
        assert view.command.endswith(ECHO.encode())
        child.stdin.write(b"new\n")
        child.stdout.readline()
        view.forget(text + 8192, 8)
        assert view.peek(text, 3) == b"\0\1\2"
        view.forget(text, 3)
        assert view.peek(text, 3) == b"new"
        for wild in (0, 8, -8, 2**63 - 4097, 2**63 - 1, 2**64 - 8, 2**70):
            assert view.peek(wild, 16) == b""


def test_without_kept_pages_each_read_is_fresh(start):
    child, text, _ = start(ECHO)
    with LiveProcess(child.pid, keeps_pages=False) as view:
        assert view.peek(text, 3) == view.peek(text, 8192)[:3] == b"\0\1\2"
        child.stdin.write(b"new\n")
        child.stdout.readline()
        assert view.peek(text, 3) == view.peek(text, 8192)[:3] == b"new"
        assert {view.peek(wild, 16) for wild in (0, -8, 2**63 - 1, 2**70)} == {b""}


def test_an_export_is_where_the_dynamic_linker_says(start):
    child, _, function = start(ECHO)
    with LiveProcess(child.pid) as view:
        file = view.file_at(function)
        loaded, from_memory = view.load(file), load_from_memory(view, file)
        assert loaded.address(b"Py_IsInitialized") == function
        assert from_memory.elf.exports == loaded.elf.exports
        assert from_memory.elf.build_id == loaded.elf.build_id
        program = view.load(view.executable)
        assert view.program_bias(program.elf) == program.bias


@pytest.mark.parametrize("name", ["a  b ", "a\nb\r", r"a\012b", "a (deleted)", "caf\udce9"])
def test_a_file_with_an_odd_name_is_opened(start, tmp_path, name):
    (tmp_path / name).write_bytes(b"content")
    (tmp_path / "a").write_bytes(b"another")
    code = """
import ctypes, mmap, sys
file = open(sys.argv[1])
data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
print(ctypes.addressof(ctypes.c_char.from_buffer(data)))
input()
"""
    child, address = start(code, tmp_path / name)
    with LiveProcess(child.pid) as view:
        assert view.content(view.file_at(address))[:] == b"content"


def test_a_process_that_ends_is_reported_at_each_stage(start):
    child, text, _ = start(ECHO)
    with LiveProcess(child.pid) as view:
        child.kill()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        with pytest.raises(ProcessGoneError, match="while it was read"):
            view.peek(text, 1)
        with pytest.raises(ProcessGoneError):
            view.load(view.executable)
    with pytest.raises(UsageError, match="is a zombie"):
        LiveProcess(child.pid)
    child.wait()
    with pytest.raises(UsageError, match=f"there is no process {child.pid}"):
        LiveProcess(child.pid)


def test_a_process_whose_first_thread_has_ended_is_read(start):
    code = """
import ctypes, threading
text = ctypes.create_string_buffer(b"alive")
threading.Thread(target=input).start()
print(ctypes.addressof(text))
ctypes.CDLL(None).pthread_exit(None)
"""
    child, text = start(code)
    while b") Z " not in Path(f"/proc/{child.pid}/stat").read_bytes():
        time.sleep(0.01)
    with LiveProcess(child.pid) as view:
        assert view.peek(text, 5) == b"alive"


def test_refused_permission_says_what_to_do(start):
    # Only a privileged reader may read a process that has cleared PR_SET_DUMPABLE.
    child, _ = start("import ctypes; print(ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)); input()")
    reader = f"""
import os
from profspec.native.live import LiveProcess, UsageError
if os.getuid() == 0:
    os.setuid(65534)
try:
    LiveProcess({child.pid})
except UsageError as error:
    print(error)
"""
    (line,) = subprocess.check_output([sys.executable, "-c", reader], text=True).splitlines()
    assert line.startswith(f"no permission to read process {child.pid}: ")


@pytest.mark.parametrize(
    ("scope", "advice"),
    [("0", "same user"), ("1", "ptrace_scope=0"), ("2", "CAP_SYS_PTRACE"), ("3", "give a core")],
)
def test_the_advice_follows_yama(monkeypatch, tmp_path, scope, advice):
    (tmp_path / "scope").write_text(f"{scope}\n")
    monkeypatch.setattr(live, "_PTRACE_SCOPE", tmp_path / "scope")
    assert advice in live.permission_advice()


def test_a_kernel_thread_and_another_system_are_named(monkeypatch, tmp_path):
    (tmp_path / "2").mkdir()
    (tmp_path / "2/stat").write_text("2 (a) b) S 0 0 0 0 -1 2129984 0 0\n")
    monkeypatch.setattr(live, "_PROC", tmp_path)
    with pytest.raises(UsageError, match="2 is a kernel thread"):
        LiveProcess(2)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UsageError, match="only on Linux"):
        LiveProcess(2)
