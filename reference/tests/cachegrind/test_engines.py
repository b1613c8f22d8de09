"""The C engine and the plain model agree, on valid and on malformed text.

test_live_engine.py runs these again under sanitizers.
"""

from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from profspec import InvalidInputError, registry
from profspec.cachegrind import api
from profspec.cachegrind.api import configure, sweep_arrays
from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.codec.trace import check as plain
from profspec.cachegrind.codec.trace.writer import write_accesses
from profspec.cachegrind.document import LEVELS
from profspec.cachegrind.testing import strategies
from profspec.cachegrind.tools.instructions import by_instruction
from profspec.cachegrind.tools.simulation import read_and_run
from profspec.cachegrind.tools.start import choose_reader, lenient_reader_for
from profspec.values.seeded import Seeded

from .kit import Trickle, small_batches

pytestmark = pytest.mark.usefixtures("c_engine")
FORMATS = ["lackey", "din", "xdin"]
STARTS = [
    *(pytest.param(format, b"", id=format) for format in FORMATS),
    pytest.param("lackey", b"L 40,4\n", id="typed"),
    pytest.param("lackey", b"==7== \n" + b"I  00401000,4\n" * 8, id="log"),
]
SMALL = [configure(["--I1=64,2,16", "--D1=192,3,32", "--LL=256,2,64"])]
PIECES = [
    *(b"I  ", b" L ", b" S ", b" M ", b"SB ", b"i ", b"r ", b"m ", b"0 ", b"2 ", b"5 ", b"0x"),
    *(b" ", b"\t", b",", b"\n", b"\r", b"\r\n", b"#", b"==7== ", b"\xef\xbb\xbf", b"\0", b"g"),
    *(b"0", b"8", b"A", b"65535", b"65536", b"ffff", b"10000", b"00401000", b"ffffffffffffffff"),
    *(b"\n==7== \n", b"\n==7== guest instrs: 9\n"),
]


def outcome(source, hierarchies, format, engine):
    try:
        counted, reader = read_and_run(source, hierarchies, format, engine)
    except InvalidInputError as error:
        return error.finding
    return [counted, reader.notes(), reader.num_records, reader.num_fetches]


def assert_checks_agree(data, format):
    from profspec.cachegrind.fast import check as fast

    expected = plain.check(data, lenient_reader_for(format))
    assert fast.check(data, lenient_reader_for(format)) == expected, data


def assert_agree(data, hierarchies, format, step=1000, batch=7, piece=1000):
    expected = outcome(data, hierarchies, format, "python")
    with small_batches(batch, piece):
        assert outcome(Trickle(data, step), hierarchies, format, "c") == expected, data
        assert_checks_agree(data, format)
    assert outcome(Trickle(data, step), hierarchies, format, "python") == expected, data
    return expected


@pytest.mark.parametrize("format", FORMATS)
@given(data=st.data(), step=st.integers(1, 200), batch=st.integers(1, 70))
def test_valid_traces(format, data, step, batch):
    text = write_accesses(data.draw(strategies.accesses(format)), format)
    hierarchies = data.draw(st.lists(strategies.hierarchies(), min_size=1, max_size=4))
    assert isinstance(assert_agree(text, hierarchies, format, step, batch, step), list)


@pytest.mark.parametrize(("format", "start"), STARTS)
@settings(max_examples=60)
@given(pieces=st.lists(st.sampled_from(PIECES) | st.binary(max_size=2), max_size=30))
def test_malformed_text(format, start, pieces):
    assert_agree(start + b"".join(pieces), SMALL, format, step=9, piece=9)


@pytest.mark.parametrize(("format", "start"), STARTS)
def test_seeded_changes_to_valid_text(format, start):
    random, kinds = Seeded(1), set()
    records = [("I", 0x401A0C, 4), ("L", 0x1FFEFFFD48, 4), ("S", 2**64 - 4, 4), ("L", 0x401A1C, 16)]
    for _ in range(700):
        text = bytearray(write_accesses(records, format))
        for _ in range(random.between(1, 2)):
            at = random.below(len(text))
            text[at : at + random.below(3)] = random.choice([b"", random.choice(PIECES)])
        result = assert_agree(start + text, SMALL, format, step=random.between(10, 100))
        kinds.add(getattr(result, "rule", "valid"))
    assert "valid" in kinds
    assert len(kinds) >= 3


@pytest.mark.parametrize("line", [b"I  00401a0c,4\n", b" S 1ffefffd48,8\n"])
def test_every_byte_at_every_place_of_a_usual_line(line):
    for at in range(len(line)):
        for byte in range(256):
            changed = line[:at] + bytes([byte]) + line[at + 1 :]
            assert_agree(changed + line + line, SMALL, "lackey")


@pytest.mark.parametrize("format", FORMATS)
def test_check_reads_only_the_unusual_lines_of_a_broken_trace_in_python(format):
    half = write_accesses([("I", 0x401A0C, 4), ("S", 0x407000, 4)], format) * 100_000
    with patch.object(LineReader, "read", autospec=True, side_effect=LineReader.read) as read:
        findings = profspec.check(half + b"?\n" + half + b"?", format)
    assert [finding.line for finding in findings] == [200_001, 400_002]
    assert read.call_count < 100


@given(strategies.accesses(), strategies.hierarchies())
def test_a_sweep_shares_a_first_level_only_where_clipping_agrees(records, caches):
    same_d1 = [
        configure([f"--I1={i1}", f"--D1={caches.D1}", f"--LL={ll}"])
        for i1 in (caches.I1, "64,2,16")
        for ll in (caches.LL, "1024,2,128")
    ]
    expected, *_ = assert_agree(write_accesses(records, "lackey"), same_d1, "lackey")
    kinds, addresses, sizes = zip(*records, strict=True)
    addresses = np.array(addresses, np.uint64)
    assert sweep_arrays(kinds, addresses, sizes, same_d1) == expected
    assert sweep_arrays(kinds, addresses, sizes, same_d1, engine="python") == expected


@given(strategies.accesses(), st.sampled_from([16, 64]), st.integers(1, 70))
def test_a_sweep_of_many_caches_with_one_line_size(records, line, batch):
    shapes = [(1, 2), (1, 3), (2, 1), (2, 4), (8, 1), (8, 2), (64, 17)]
    values = [f"{sets * ways * line},{ways},{line}" for sets, ways in shapes]
    hierarchies = [configure([f"--I1={each}", f"--D1={each}", "--LL=256,2,32"]) for each in values]
    assert_agree(write_accesses(records, "lackey"), hierarchies, "lackey", batch=batch)


@pytest.mark.parametrize("format", FORMATS)
def test_the_document_of_an_ordinary_trace_needs_no_line_read_in_python(format, monkeypatch):
    data = profspec.generate(format, 1, pattern="random").data
    expected = registry.find_format(format).codec().decode(data, None, {})
    monkeypatch.setattr("profspec.cachegrind.fast.batches.BATCH", 100)
    monkeypatch.delattr(LineReader, "read")
    assert profspec.decode(data, format) == expected


def stretches(data, caches, engine):
    return list(by_instruction(*choose_reader(BytesIO(data), None), caches, engine))


@given(
    parts=st.lists(strategies.accesses(), min_size=1, max_size=3),
    caches=strategies.hierarchies(),
    batch=st.integers(1, 20),
)
def test_counts_by_instruction(parts, caches, batch):
    load = b"--7-- Reading syms from /a.so\n--7--    svma 0x10, avma 0x4010\n"
    data = b"".join(load + write_accesses(part, "lackey") for part in parts) + b"==7== \n"
    expected = stretches(data, caches, "python")
    assert len(expected) == len(parts)
    with small_batches(batch, 100):
        assert stretches(data, caches, "c") == expected


@given(strategies.accesses(), strategies.hierarchies(), st.sampled_from(LEVELS), st.integers(1, 70))
def test_curves_and_outcomes(records, caches, level, batch):
    text = write_accesses(records, "lackey")

    def answers(engine):
        arrays = (
            *api.curve(text, level, caches, engine=engine)[:4],
            *api.read_arrays(text, engine=engine),
        )
        return [each.tolist() for each in (*arrays, api.outcomes(text, caches, engine=engine))]

    with small_batches(batch, 100):
        assert answers("c") == answers("python")
