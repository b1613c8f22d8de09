"""The general commands, run as a user runs them."""

import json
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from casegen.open64.upstream import captures
from profspec.cli.main import app
from profspec.cli.program import help_of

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
    assert checked.stdout.startswith(b"cut.fb: offset 0x28: header.len_strings is ")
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


def test_generate_writes_the_answer_beside_the_file(profspec, tmp_path):
    assert (
        profspec("generate", "open64", "--seed", "7", "--size", "30000", "-o", "a.fb").returncode
        == 0
    )
    assert 30000 <= (tmp_path / "a.fb").stat().st_size < 33000
    expected = json.loads((tmp_path / "a.fb.expected.json").read_bytes())
    assert json.loads(profspec("dump", "a.fb").stdout) == expected


def test_explain_marks_the_fault_under_its_field(profspec):
    profspec("generate", "open64", "--break", "o64-phase", "-o", "a.fb")
    explained = profspec("explain", "a.fb")
    assert explained.returncode == 1
    assert re.search(rb"header.phase = .*\n\^{8}  offset 0x2c: .*\[O64-PHASE\]\n", explained.stdout)


def test_diff_ignores_variant_and_order(profspec):
    document = CAPTURE.document()
    document["units"].reverse()
    profspec(
        "build", "-", "--variant", "loongson-be", "-o", "b.fb", stdin=json.dumps(document).encode()
    )
    assert profspec("diff", "run.fb", "b.fb").returncode == 0
    (main,) = (unit for unit in document["units"] if unit["name"] == "tour.c/main")
    main["tables"]["invoke"][0]["invoke"] = 5
    profspec("build", "-", "-o", "b.fb", stdin=json.dumps(document).encode())
    compared = profspec("diff", "run.fb", "b.fb")
    assert compared.returncode == 1
    assert compared.stdout == b'$.units["tour.c/main"].tables.invoke[0].invoke: 1 -> 5\n'


def test_control_characters_never_reach_the_terminal(profspec):
    unit = {"name": "\x1b[2J\x9b\u202e\x7f", "tables": {"invoke": [{"invoke": 1}]}}
    profspec(
        "build", "-", "-o", "a.fb", stdin=json.dumps({"format": "open64", "units": [unit]}).encode()
    )
    for arguments in (["show"], ["explain"], ["dump"], ["diff", "run.fb"]):
        printed = profspec(*arguments, "a.fb").stdout.decode()
        assert "[2J" in printed
        assert printed.replace("\n", "").isprintable()


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "big.fb").write_bytes(captures()["whirl-key-lp64-big"].data)
    command = f"{shlex.quote(sys.executable)} -m profspec dump big.fb | head -c 1"
    done = subprocess.run(command, shell=True, capture_output=True, cwd=tmp_path, check=True)
    assert (done.stdout, done.stderr) == (b"{", b"")


def test_ctrl_c_is_quiet():
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "profspec", "adapter"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child:
        child.stdin.write(b'{"id": 0, "op": "hello", "protocol": 1}\n')
        child.stdin.flush()
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.wait(), child.stderr.read()) == (130, b"")


def test_every_command_has_an_example():
    found = dict(app.walk())
    assert len(found) > 10
    assert [name for name, each in found.items() if "Example" not in help_of(each)] == []


def test_the_version_is_the_installed_one(profspec):
    assert profspec("--version").stdout.decode() == f"profspec {version('profspec')}\n"
