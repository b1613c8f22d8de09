"""The simulator as a library: geometries, arrays, odd text and either engine."""

import gzip
import json
import lzma
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict

import profspec
from profspec import InvalidInputError, UsageError
from profspec.cachegrind import api, fast
from profspec.cachegrind.api import Caches, configure, parse_geometry, simulate, simulate_arrays
from profspec.cachegrind.codec.syntax.lines import LONGEST_LINE
from profspec.cachegrind.document import triple
from profspec.cachegrind.model.geometry import check_geometry
from profspec.cachegrind.model.suggest import nearest_valid
from profspec.cachegrind.testing import strategies
from profspec.cachegrind.tools import simulation
from profspec.documents import from_json
from profspec_conformance.suite.cases import load_cases

CONFORMANCE = Path(__file__).parents[3] / "conformance"
CAPTURED = CONFORMANCE / "cases/cachegrind/captured"
INT32 = st.integers(-(2**31), 2**31 - 1)


def golden(program):
    path = CONFORMANCE / f"casegen/cachegrind/upstream/{program}.expected.json"
    for run in json.loads(path.read_text())["cases"]:
        yield configure(f"--{level}={run[level]}" for level in ("I1", "D1", "LL")), run["counters"]


def refusal(call, *arguments, **named):
    with pytest.raises(InvalidInputError) as caught:
        call(*arguments, **named)
    return caught.value.finding


@pytest.mark.slow
def test_the_c_engine_answers_every_case(c_engine):
    """The adapter puts the cases to the plain engine, all but the longest."""
    by_trace = {}
    for case in load_cases([CAPTURED.parent]):
        if case.stored.op == "simulate":
            # A capture comes with many geometries, and one sweep answers them all.
            file = case.stored.data and case.stored.data.file
            by_trace.setdefault(file or case.name, []).append(case)
    assert len(by_trace) > 100
    for cases in by_trace.values():
        first, hierarchies = (
            cases[0].stored,
            [from_json(c.stored.input["caches"], Caches) for c in cases],
        )
        question = cases[0].data(), hierarchies, first.format, "c"
        if first.rejected:
            assert refusal(simulation.read_and_run, *question).rule == first.rejected, first.name
        else:
            counted, _ = simulation.read_and_run(*question)
            assert list(map(asdict, counted)) == [c.expected()["counters"] for c in cases], (
                first.name
            )


def test_arrays_give_cachegrinds_counters():
    records = profspec.decode(
        lzma.decompress((CAPTURED / "bigcode.lackey.xz").read_bytes())
    ).records
    kinds = np.array([each.kind for each in records], "S1")
    addresses = np.array([each.address for each in records], np.int64)
    caches, expected = next(golden("bigcode"))
    assert asdict(simulate_arrays(kinds, addresses, [r.size for r in records], caches)) == expected


def test_one_kind_and_one_size_stand_for_all():
    counters = simulate_arrays("S", np.arange(4096, 8192, 8), 8)
    assert (counters.Dw, counters.D1mw, counters.Dr) == (512, 64, 0)


@pytest.mark.parametrize(
    ("arrays", "rule", "path"),
    [
        (("L", [64, -1], 4), "CG-TRACE-RANGE", "addresses[1]"),
        (("L", np.array([2**64 - 3], np.uint64), 4), "CG-TRACE-RANGE", "addresses[0]"),
        (("L", [64, 64], [4, 65536]), "CG-TRACE-SIZE", "sizes[1]"),
        (("L", [64], np.array([0], np.int8)), "CG-TRACE-SIZE", "sizes[0]"),
        (("L", [], 4), "CG-TRACE-EMPTY", None),
    ],
)
def test_a_bad_record_in_arrays_is_named(arrays, rule, path):
    finding = refusal(simulate_arrays, *arrays)
    assert (finding.rule, finding.path) == (rule, path)


@pytest.mark.parametrize(
    "arrays",
    [("X", [64], 4), ([1], [64], 4), ("L", [64.0], 4), ("L", [[64]], 4), ("L", [64], [4, 4])],
)
def test_arrays_of_the_wrong_type_or_shape_are_a_bad_call(arrays):
    with pytest.raises(UsageError):
        simulate_arrays(*arrays)


def test_an_unchecked_geometry_is_refused():
    caches = Caches(I1=triple(128, 2, 64), D1=triple(192, 1, 64), LL=triple(128, 2, 64))
    assert refusal(simulate, b" L 40,4\n", caches).rule == "CG-SET-COUNT"


@pytest.mark.parametrize(
    ("value", "nearest"),
    [
        ("32768,3,64", "32768,4,64"),
        ("32769,8,64", "32768,8,64"),
        ("49152,10,64", "49152,12,64"),
        ("1024,2,8", "1024,2,16"),
        ("8M,16,0x40", "8388608,16,64"),
        ("9" * 5000 + ",16,64", "2013265920,15,64"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_nearest_valid_geometry(value, nearest):
    assert refusal(parse_geometry, value).message.endswith(f"the nearest valid one is {nearest}")


@given(INT32, INT32, INT32, strategies.geometries(20))
def test_the_nearest_geometry_is_valid_and_a_valid_one_is_its_own(size, assoc, line_size, valid):
    assert check_geometry(nearest_valid(triple(size, assoc, line_size)))
    assert nearest_valid(valid) == valid


def test_a_log_cut_anywhere_inside_a_record_is_refused_at_that_line():
    log = (CAPTURED / "tiny.superblocks.txt").read_bytes()
    start, cuts = 0, 0
    for number, line in enumerate(log.splitlines(keepends=True), 1):
        for length in range(1, len(line)) if line.startswith((b"I  ", b" ")) else ():
            assert refusal(simulate, log[: start + length]).line == number
            cuts += 1
        start += len(line)
    assert cuts == 30 * 13


def test_output_glued_to_every_record_loses_none():
    log = (CAPTURED / "tiny.stderr.txt").read_bytes()
    for noise in (b"I", b"S ", b"50%\r", b"\xff\0", b"a, 1", b"==", b"SB", b"# ", b"12345678"):
        glued = log.replace(b"\nI  ", b"\n" + noise + b"I  ").replace(
            b"\n L", b"\n" + noise + b" L"
        )
        assert profspec.decode(glued).records == profspec.decode(log).records, noise


@pytest.mark.parametrize("filler", [b" ", b"0", b"I  ", b" L 0", b",", b"I  00000000,1", b"-"])
@pytest.mark.parametrize("start", [b"", b"I ", b"==", b"0 "])
def test_a_long_line_takes_no_quadratic_time(start, filler):
    for format in ("lackey", "din", "xdin"):
        assert refusal(simulate, start + filler * 60_000 + b"?", format=format).line == 1


def test_an_endless_line_is_refused_soon():
    class Endless:
        taken = 0

        def read(self, size):
            self.taken += size
            return b"x" * size

    source = Endless()
    assert refusal(simulate, source).rule == "CG-TRACE-LIMIT"
    assert source.taken < 2 * LONGEST_LINE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (" L 40,4\n".encode("utf-16"), "UTF-16"),
        (gzip.compress(b" L 40,4\n"), "gzip"),
        (b"==1== Command: ./a\n", "--trace-mem=yes"),
        (b"cmd: a\nevents: Ir\nsummary: 0\n", "cachegrind.out"),
    ],
    ids=["utf-16", "gzip", "no-tracing", "profile"],
)
def test_a_file_with_no_records_is_refused_with_its_cause(data, cause):
    assert cause in refusal(simulate, data).message


def test_check_lists_every_bad_line():
    findings = profspec.check(b" L 40,4\n L 40,\n L 40,0\n")
    assert [(f.line, f.rule) for f in findings] == [(2, "CG-LACKEY-SYNTAX"), (3, "CG-TRACE-SIZE")]


def test_without_the_extension_python_simulates(monkeypatch):
    monkeypatch.setattr(fast, "find_spec", lambda name: None)
    assert simulation.default_engine() == "python"
    assert simulate(b" L 40,4\n").DLmr == 1
    assert list(profspec.check(b" L 40,4\n")) == []
    with pytest.raises(UsageError, match="not built"):
        simulate(b" L 40,4\n", engine="c")


def test_the_command_is_spelt_as_cachegrind_spells_it(tmp_path):
    """Both spellings are Valgrind 3.19's, for one run."""
    banner = rb"==7== Command: /bin/true a\ b c\\d \<e\> h\\\ i  end"
    (tmp_path / "log").write_bytes(banner + b"\nI  00400000,4\n")
    with pytest.warns(api.TraceWarning):
        profile = api.simulate_by_line(tmp_path / "log")
    assert profile.command == rb"/bin/true a b c\d <e> h\ i  end"
