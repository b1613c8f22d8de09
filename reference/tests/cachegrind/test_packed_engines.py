"""The C decoder of packed traces agrees with the plain one, even on a faulty writer's blocks.

test_live_engine.py runs these again under sanitizers.
"""

import struct
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profspec import InvalidInputError
from profspec.cachegrind.api import configure
from profspec.cachegrind.codec.packed import writer
from profspec.cachegrind.codec.packed.reader import PackedReader
from profspec.cachegrind.codec.trace.writer import write_accesses
from profspec.cachegrind.fast.columns import Columns
from profspec.cachegrind.testing import strategies
from profspec.cachegrind.tools.arrays import parts_of
from profspec.cachegrind.tools.packing import pack
from profspec.cachegrind.tools.simulation import read_and_run
from profspec.cachegrind.tools.start import choose_reader
from profspec.compression import zstd
from profspec.values.seeded import Seeded

from .kit import Trickle, small_batches
from .test_packed import PACKED

pytestmark = pytest.mark.usefixtures("c_engine")
SMALL = [configure(["--I1=64,2,16", "--D1=192,3,32", "--LL=256,2,64"])]


def packed(text, engine):
    pack(*choose_reader(BytesIO(text), None), sink := BytesIO(), engine)
    return sink.getvalue()


def outcome(data, engine, hierarchies=SMALL):
    try:
        records = Columns.joined(parts_of(*choose_reader(Trickle(data, 999), None), engine))
        return list(records.records()), read_and_run(data, hierarchies, None, engine)[0]
    except InvalidInputError as error:
        return error.finding


@given(strategies.accesses(), strategies.hierarchies(), st.integers(1, 70))
def test_no_record_is_lost(records, caches, batch):
    text = write_accesses(records, "lackey")
    expected = records, read_and_run(text, [caches], None, "python")[0]
    with small_batches(batch, 100):
        data = packed(text, "c")
        assert packed(text, "python") == data
        assert outcome(data, "c", [caches]) == outcome(data, "python", [caches]) == expected


def changed(random, data):
    data = bytearray(data)
    for _ in range(random.between(1, 3)):
        at = random.below(len(data) + 1)
        byte = bytes([random.choice([0, 1, 31, 32, 224, 255, random.below(256)])])
        data[at : at + random.below(2)] = random.choice([byte, byte, b""])
    return bytes(data)


def faulty_file(random, blocks):
    """Its checksums are right, so the fault reaches the decoder."""
    columns = list(random.choice(blocks).columns())
    at = random.below(len(columns))
    columns[at] = changed(random, columns[at])
    counts = len(columns[0]), len(columns[2]) // 4
    frames = (struct.pack("<I", len(frame)) + frame for frame in map(zstd().compress, columns))
    body = b"".join([struct.pack("<II", *counts), *frames])
    body = body if random.below(8) else changed(random, body)
    chunks = [("block", body), ("finish", struct.pack("<Q", sum(counts)))]
    return b"".join(writer.file_of(chunks, "lackey"))


@pytest.mark.parametrize("count", [500, pytest.param(10_000, marks=pytest.mark.slow)])
def test_faulty_blocks(count):
    random, seen = Seeded(count), set()
    blocks = list(PackedReader().blocks(BytesIO(PACKED)))
    for _ in range(count):
        data = faulty_file(random, blocks)
        expected = outcome(data, "python")
        assert outcome(data, "c") == expected, data
        seen.add(getattr(expected, "message", "valid"))
    for kind in "valid", "fewer numbers", "more numbers", "gaps of", "of kind", "2^64", "frame":
        assert any(kind in message for message in seen), kind
