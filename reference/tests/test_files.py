"""Every command's files: no input is lost, streams stay streams, and packing goes by suffix."""

import bz2
import gzip
import json
import lzma
import shlex
import subprocess
import sys
import tracemalloc
from random import Random

import pytest

import profspec
from profspec import files, recognition
from profspec.cli.main import app
from profspec.cli.parameters import parameters_of
from profspec.cli.reading import read_file

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FEEDBACK = profspec.generate("open64", 1).data
DOCUMENT = b'{"format": "open64"}'
PACKERS = {"a.gz": gzip, "a.XZ": lzma, "a.bz2": bz2, "a.zst": zstd}
# Each command that writes a file, with `in` as an input and `out` as the output.
WRITERS = {
    "build": "in -o out",
    "explain": "in --html out",
    "generate": "hotspot-mdo --names in -o out",
    "cachesim": "in -o out",
    "open64 merge": "other in -o out",
    "ghc emit": "in -o out",
    "ghc profile": "other in -o out",
    "ghc fold": "in -o out",
    "hotspot profile": "in -o out",
}


@pytest.fixture
def shell(tmp_path):
    """Runs a line of the shell in an empty folder."""

    def run(line):
        script = f'profspec() {{ {shlex.quote(sys.executable)} -m profspec "$@"; }}; {line}'
        return subprocess.run(["sh", "-c", script], capture_output=True, cwd=tmp_path, check=False)

    return run


def assert_refused(done, words, status=2):
    (line,) = done.stderr.decode().splitlines()
    assert words in line
    assert done.returncode == status


def test_the_table_names_every_command_that_writes_a_file():
    writers = {
        name.removeprefix("profspec ")
        for name, command in app.walk()
        if callable(command)
        and any(each.metavar == "PAGE" or "-o" in each.flags for each in parameters_of(command))
    }
    assert writers == set(WRITERS)


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_overwrites_its_input(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_bytes(DOCUMENT)
    (tmp_path / "out").symlink_to("in")
    with pytest.raises(profspec.UsageError, match="out would overwrite the input in"):
        app(f"{command} {WRITERS[command]}".split())
    assert (tmp_path / "in").read_bytes() == DOCUMENT


@pytest.mark.parametrize(
    "line",
    [
        "profspec build in -o ./in",
        "ln in hard; profspec build in -o hard",
        "profspec build - -o in < in",
        "profspec build /dev/stdin -o in < in",
        "profspec build in -o /dev/stdout >> in",
        "profspec dump in >> in",
        "ln in a.expected.json; profspec generate hotspot-mdo --names in -o a",
    ],
)
def test_an_input_is_known_under_any_name(shell, tmp_path, line):
    (tmp_path / "in").write_bytes(b"{}")
    assert_refused(shell(line), "would overwrite the input")
    assert (tmp_path / "in").read_bytes() == b"{}"


@pytest.mark.parametrize("output", ["/dev/stdout >> log", "/dev/fd/3 3>> log", "link 2>> log"])
def test_a_descriptor_is_appended_to_and_gets_no_file_beside_it(shell, tmp_path, output):
    (tmp_path / "log").write_bytes(b"kept")
    (tmp_path / "link").symlink_to("/dev/stderr")
    assert shell(f"profspec generate open64 --seed 1 -o {output}").returncode == 0
    assert (tmp_path / "log").read_bytes() == b"kept" + FEEDBACK
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "log"]


def test_a_named_pipe_is_written_to(shell, tmp_path):
    done = shell("mkfifo pipe; profspec generate open64 --seed 1 -o pipe & cat pipe; wait")
    assert done.stdout == FEEDBACK
    assert [path.is_fifo() for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("profspec dump - <&-", "a standard stream is closed"),
        ("profspec adapter <&-", "a standard stream is closed"),
        ("profspec dump in >&-", "a standard stream is closed"),
        ("profspec generate open64 -o - >&-", "standard output: cannot write"),
        ("profspec dump loop", "loop: cannot read: Too many levels"),
        ("profspec generate open64 -o loop", "loop: cannot write: Too many levels"),
        ("profspec diff - -", "only one of the files can be standard input"),
    ],
)
def test_an_unusable_file_gets_one_line(shell, tmp_path, line, words):
    (tmp_path / "in").write_bytes(FEEDBACK)
    (tmp_path / "loop").symlink_to("loop")
    assert_refused(shell(line), words)
    assert (tmp_path / "loop").is_symlink()


def test_a_closed_stream_that_is_not_needed_does_no_harm(shell, tmp_path):
    assert shell("profspec generate open64 --seed 1 -o out <&- >&- 2>&-").returncode == 0
    assert (tmp_path / "out").read_bytes() == FEEDBACK


@pytest.mark.parametrize("name", PACKERS)
def test_the_suffix_decides_packing(tmp_path, name):
    path, packer = tmp_path / name, PACKERS[name]
    files.write_output(path, FEEDBACK)
    assert packer.decompress(path.read_bytes()) == FEEDBACK
    path.write_bytes(packer.compress(FEEDBACK[:99]) + packer.compress(FEEDBACK[99:]))
    assert files.read_input(path) == FEEDBACK


@pytest.mark.parametrize("name", PACKERS)
@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: packed[:-3],
        lambda packed: b"plain text",
        lambda packed: packed + b"X" + packed[1:],
        lambda packed: packed + packed[:9],
    ],
    ids=["cut", "not packed", "second stream damaged", "second stream cut"],
)
def test_part_of_a_packed_file_is_never_taken_for_the_whole(tmp_path, name, damage):
    (tmp_path / name).write_bytes(damage(PACKERS[name].compress(Random(0).randbytes(2**18))))
    with pytest.raises(profspec.InvalidInputError, match="IO-COMPRESSED"):
        files.read_input(tmp_path / name)


@pytest.mark.parametrize("command", ["check --format lackey", "cachesim", "identify"])
def test_every_command_refuses_bad_packing_alike(shell, tmp_path, command):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b" L 40,4\n")[:-5])
    done = shell(f"profspec {command} a.gz 2>&1")
    assert done.returncode == 1
    assert done.stdout.startswith(b"a.gz: the name ends in .gz, but it does not decompress")


def test_a_huge_trace_is_identified_from_its_head_and_refused_whole(shell, tmp_path):
    with (tmp_path / "huge").open("wb") as sparse:
        sparse.write(b" L 00000040,4\n" * 9000)
        sparse.truncate(3 * 10**9)
    assert json.loads(shell("profspec identify huge --json").stdout)["format"] == "lackey"
    assert_refused(shell("profspec dump huge"), "over the limit of 2 GiB")


def test_an_unknown_file_is_not_unpacked_to_its_end(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(bytes(2**20)) * 320)
    with pytest.raises(profspec.InvalidInputError):
        recognition.format_of_head(b"\0")  # So that what it imports is not counted.
    tracemalloc.start()
    try:
        assert len(files.read_input(tmp_path / "a.gz", recognition.bytes_to_identify)) == 2**16
        with (
            files.open_head(tmp_path / "a.gz") as opened,
            pytest.raises(profspec.InvalidInputError, match="ID-UNKNOWN"),
        ):
            read_file(opened, None)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()
