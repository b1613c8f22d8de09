"""The general commands, run as a user runs them."""

import json
import subprocess
import sys

import pytest

from producers.open64.upstream import captures

CAPTURE = captures()["opencc-tour-m64-O0-ph0-n3"]


@pytest.fixture
def profspec(tmp_path):
    (tmp_path / "run.fb").write_bytes(CAPTURE.data)

    def run(*arguments, stdin=b""):
        command = [sys.executable, "-m", "profspec", *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, check=False)

    return run


def test_dump_and_build_through_pipes(profspec):
    dumped = profspec("dump", "run.fb").stdout
    assert json.loads(dumped)["units"] == CAPTURE.document()["units"]
    built = profspec(
        "build", "-", "-o", "-", stdin=b"\xef\xbb\xbf" + dumped.replace(b"\n", b"\r\n")
    )
    assert profspec("dump", "-", stdin=built.stdout).stdout == dumped


def test_identify(profspec):
    assert profspec("identify", "run.fb").stdout.startswith(b"open64 key\n")
    unknown = profspec("identify", "-", stdin=b"\xfe\xed")
    assert unknown.returncode == 1
    assert b"[ID-UNKNOWN]" in unknown.stderr


def test_check(profspec, tmp_path):
    assert profspec("check", "run.fb").returncode == 0
    (tmp_path / "cut.fb").write_bytes(CAPTURE.data[:-1])
    checked = profspec("check", "cut.fb")
    assert checked.returncode == 1
    assert checked.stdout.startswith(b"cut.fb: offset 0x24: the string table")
    assert checked.stdout.endswith(b"[O64-STRING-BOUNDS]\n")


def test_a_failed_build_leaves_the_output_alone(profspec, tmp_path):
    failed = profspec("build", "-", "-o", "run.fb", stdin=b'{"format": "open64",\n"phase": }')
    assert failed.returncode == 1
    assert failed.stderr.startswith(b"<stdin>: line 2: not JSON")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CAPTURE.data]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dump", "missing\x1b.fb"], b"missing\\x1b.fb: cannot read: No such file"),
        (["dump", "."], b"cannot read: Is a directory"),
        (["dump", "run.fb", "--variant", "mips"], b"choose from key, nokey"),
        (["dump", "run.fb", "--format", "gcov"], b"unknown format 'gcov'"),
        (["build", "-", "-o", "/dev/full"], b"cannot write: No space left"),
    ],
)
def test_wrong_usage_gets_one_line(profspec, arguments, message):
    failed = profspec(*arguments, stdin=b'{"format": "open64"}')
    assert failed.returncode == 2
    assert message in failed.stderr
    assert failed.stderr.count(b"\n") == 1
