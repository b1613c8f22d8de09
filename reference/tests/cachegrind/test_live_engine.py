"""The C engine, which needs a compiler: that it is in use, and that sanitizers find nothing."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from profspec.cachegrind import fast
from profspec.cachegrind.api import default_engine

pytestmark = pytest.mark.live
HERE = Path(__file__).parent
SANITIZED = ["test_engines.py", "test_packed_engines.py"]


def test_the_c_engine_was_built():
    assert default_engine() == "c"


def test_the_engine_refuses_buffers_that_do_not_fit():
    from profspec.cachegrind.fast import _engine

    two, one = memoryview(bytearray(32)), memoryview(bytearray(16))
    for call in (
        lambda: _engine.parse(3, 1, b"\n", 0, 1, 64, two, two, 0, 0, 0),
        lambda: _engine.parse(0, 1, b"\n", 0, 2, 64, two, two, 0, 0, 0),
        lambda: _engine.parse(0, 1, b"\n", 0, 1, 64, two, two, 2, 2, 1),
        lambda: _engine.parse(0, 1, b"\n", 0, 1, 64, two, two, 0, 2, 0),
        lambda: _engine.reference(two, 0, 6, 64, one, one),
        lambda: _engine.reference(two, 2, 6, 64, two, one),
        lambda: _engine.reference(two, 2, 6, 64, one, one, one),
        lambda: _engine.number(two, two, two, 0, one, two, 64),
        lambda: _engine.charge(two, two, one, 0),
        lambda: _engine.merge(one, one, one),
        lambda: _engine.merge(one, one, memoryview(bytearray(33))[1:]),
        lambda: _engine.unpack(b"\4" * 3, b"", b"", b"", 64, two, two),
    ):
        with pytest.raises(ValueError, match="do not fit"):
            call()


def test_the_engines_agree_under_asan_and_ubsan(tmp_path):
    library, source = (
        tmp_path / "_engine.so",
        Path(fast.__file__).parent / "_engine.c",
    )
    flags = "-shared -fPIC -O1 -g -Wall -Wextra -Werror -DPy_LIMITED_API=0x030B0000"
    flags += " -fsanitize=address,undefined -fno-sanitize-recover=all"
    include = sysconfig.get_path("include")
    subprocess.run(["gcc", *flags.split(), "-isystem", include, source, "-o", library], check=True)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    tests = [
        *(HERE / name for name in SANITIZED),
        "-qxs",
        "-p",
        "no:cacheprovider",
        "-W",
        "default",
    ]
    result = subprocess.run(
        [sys.executable, HERE / "sanitized.py", library, *tests],
        env=os.environ | {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
