"""Packed traces, as a user makes and reads them."""

import json
import subprocess
import sys
import tracemalloc
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import profspec
from profspec import InvalidInputError
from profspec.cachegrind import api
from profspec.cachegrind.codec.packed import writer
from profspec.cachegrind.codec.reading import Load, Unload
from profspec.cachegrind.model.configure import AMD64
from profspec.cachegrind.tools.instructions import by_instruction
from profspec.cachegrind.tools.start import choose_reader
from profspec.cli.main import app
from profspec.generated.cachegrind_packed import CachegrindPacked
from profspec.schema import kaitai
from tests.command_kit import invoke

STORED = Path(__file__).with_name("stored")
TEXT, PACKED = ((STORED / name).read_bytes() for name in ("1.lackey", "1.packed"))
ENGINES = [None, "python"]


def run(*words, input=None):
    return invoke(app, [*map(str, words)], input)


def everything_in(data, engine):
    source, reader = choose_reader(BytesIO(data), None)
    stretches = list(by_instruction(source, reader, AMD64, engine))
    return stretches, reader.changes, reader.command, reader.notes(), list(reader.warnings())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_trace_packed_by_the_first_release_opens_whole(engine):
    assert profspec.decode(PACKED) == profspec.decode(TEXT)
    _, changes, command, notes, _ = found = everything_in(PACKED, engine)
    assert found == everything_in(TEXT, engine)
    assert changes == [
        Load(0, b"/lib/a.so", 0x1060, 0x4001060),
        Unload(268, b"/lib/a.so", 0x4001060),
        Load(268, b"/lib/b.so", 0x2060, 0x4001060),
    ]
    assert (command, len(notes)) == (b"./prog 1", 2)


def test_the_schema_reads_a_whole_file():
    chunks = kaitai.read(CachegrindPacked, PACKED).chunks
    kinds = "load block unload load block command note note finish"
    assert [chunk.head.kind.name for chunk in chunks] == kinds.split()
    assert chunks[-1].body.num_records == len(profspec.decode(TEXT).records)
    end = 16 + 8 + chunks[0].head.len_body
    assert chunks[0].checksum == zlib.crc32(PACKED[:end])


@pytest.mark.parametrize("format", ["lackey", "din", "xdin"])
def test_the_text_can_be_built_again(format, tmp_path):
    text = profspec.generate(format, 1, pattern="straddling").data
    packing = run("cachesim", "-", "--pack", tmp_path / "t", "--json", input=text)
    direct = json.loads(run("cachesim", "-", "--json", input=text).stdout)
    assert json.loads(packing.stdout) == direct | {"format": "packed"}
    document = profspec.decode((tmp_path / "t").read_bytes())
    assert document == profspec.decode(text)
    assert profspec.decode(profspec.encode(document)) == document


@pytest.mark.parametrize("command", ["show", "check", "dump", "cachesim", "cachesim --curve=LL"])
def test_a_command_says_of_a_piped_trace_what_it_says_of_the_text(command):
    text, packed = (run(*command.split(), "-", input=data) for data in (TEXT, PACKED))
    assert (packed.exit_code, packed.stderr) == (0, text.stderr)
    assert packed.stdout.replace("packed", "lackey") == text.stdout


def test_identify_and_diff():
    assert run("identify", "-", input=PACKED).stdout.startswith("packed\n")
    assert run("diff", STORED / "1.lackey", STORED / "1.packed").exit_code == 0
    assert run("diff", "-", STORED / "1.packed", input=b"L 40,4\n").exit_code == 1


def test_packing_into_a_pipe_writes_nothing_else():
    command = [sys.executable, "-m", "profspec", "cachesim", "-", "--pack", "-"]
    done = subprocess.run(command, input=PACKED, capture_output=True, check=True)
    assert everything_in(done.stdout, None) == everything_in(TEXT, None)
    assert b"CG-LACKEY-END" in done.stderr


def test_no_file_is_left_of_a_bad_trace_and_none_is_overwritten(tmp_path):
    assert run("cachesim", "-", "--pack", tmp_path / "t", input=b"L 40,4\nL 40,0\n").exit_code == 1
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "t").write_bytes(TEXT)
    with pytest.raises(profspec.UsageError, match="would overwrite the input"):
        run("cachesim", tmp_path / "t", "--pack", tmp_path / "t")
    with pytest.raises(profspec.UsageError, match="would overwrite the input"):
        api.pack(tmp_path / "t", tmp_path / "t")


def test_every_cut_and_every_changed_byte_is_an_error():
    for at in range(len(PACKED)):
        changed = PACKED[:at] + bytes([PACKED[at] ^ 1 << at % 8]) + PACKED[at + 1 :]
        for data in PACKED[:at], changed:
            with pytest.raises(InvalidInputError):
                api.simulate(data)


def test_a_lost_chunk_a_second_trace_and_a_later_version_are_errors():
    first_chunk = 8 + kaitai.read(CachegrindPacked, PACKED).chunks[0].head.len_body + 4
    for data, reason in [
        (PACKED[:16] + PACKED[16 + first_chunk :], "offset 0x10: the packed trace is damaged"),
        (PACKED + PACKED, "other bytes follow the end mark"),
        (PACKED[:8] + b"\2" + PACKED[9:], "version 2, expected 1"),
        (PACKED.replace(b"\n", b"\r\n"), "expected a packed trace's magic"),
    ]:
        result = run("check", "-", input=data)
        assert result.exit_code == 1
        assert reason in result.stdout


@pytest.mark.parametrize("command", ["show", "check"])
def test_a_long_file_is_not_held_in_memory(command, tmp_path):
    record = np.zeros(1, np.uint8), np.zeros(1, np.uint64), np.ones(1, np.uint16)
    chunks = [("command", bytes(2**20))] * 64
    chunks += [writer.block_chunk(*record), ("finish", (1).to_bytes(8, "little"))]
    (tmp_path / "t").write_bytes(b"".join(writer.file_of(chunks, "lackey")))
    tracemalloc.start()
    try:
        assert run(command, tmp_path / "t").exit_code == 0
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()
