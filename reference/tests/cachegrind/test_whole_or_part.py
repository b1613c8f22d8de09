"""A part of a trace never passes for the whole, in any command or in the library."""

import json
import re
from contextlib import chdir
from pathlib import Path

import pytest

import profspec
from profspec.cachegrind.api import TraceWarning, simulate
from profspec.cachegrind.codec.trace import reader
from profspec.cli.main import app
from tests.command_kit import invoke

CAPTURED = Path(__file__).parents[3] / "conformance/cases/cachegrind/captured"
WHOLE = (CAPTURED / "process.parent.txt").read_bytes()
LINES = WHOLE.splitlines(keepends=True)
PARTS = {
    "cut": (b"".join(LINES[:12]), "the log has no end"),
    "middle": (b"".join(LINES[:6] + LINES[8:]), "`guest instrs` is 18, but the log holds 16"),
    "child": ((CAPTURED / "process.child.txt").read_bytes(), "a forked child"),
    "output": ((CAPTURED / "tiny.quiet.txt").read_bytes(), "skipped 2 lines"),
}
# Only the line end is lost, so what is left looks like a whole record.
CUT_IN_A_LINE = b"".join(LINES[:13]).rstrip()
each_part = pytest.mark.parametrize(("log", "note"), PARTS.values(), ids=PARTS)
each_engine = pytest.mark.parametrize("engine", [None, "python"])


def run(folder, command, status=0):
    with chdir(folder):
        done = invoke(app, command.split())
    assert done.exit_code == status, done.stderr
    return done


def refusal(data, **named):
    with pytest.raises(profspec.InvalidInputError) as caught:
        simulate(data, **named)
    return caught.value.finding


@pytest.mark.parametrize(
    ("log", "note"),
    [PARTS["cut"], (CUT_IN_A_LINE, "so that line is left out [CG-LACKEY-CUT]")],
    ids=["between-lines", "inside-a-line"],
)
def test_every_command_says_that_a_log_was_cut(tmp_path, log, note):
    (tmp_path / "t").write_bytes(log)
    for command in ("cachesim t -o out", "cachesim t --accesses", "show t", "show out"):
        assert note in run(tmp_path, command).stdout, command
    for command in ("cachesim t --csv", "cachesim t --sweep D1=128,2,64", "diff t t"):
        assert note in run(tmp_path, command).stderr, command
    for command in ("cachesim t --json", "cachesim t -o -", "dump t"):
        done = run(tmp_path, command)
        assert note in done.stdout, command
        assert note in done.stderr, command


def test_a_line_that_was_cut_counts_for_nothing(tmp_path):
    (tmp_path / "inside").write_bytes(CUT_IN_A_LINE)
    (tmp_path / "between").write_bytes(PARTS["cut"][0])
    assert run(tmp_path, "diff inside between").stdout == ""
    expected = run(tmp_path, "cachesim between --csv").stdout
    for engine in ("", "--engine python"):
        assert run(tmp_path, f"cachesim inside --csv {engine}").stdout == expected
    assert "the log has no end" in run(tmp_path, "check between").stdout
    assert "CG-LACKEY-CUT" in run(tmp_path, "check inside", status=1).stdout


def test_the_library_refuses_a_log_that_was_cut_inside_a_line():
    assert refusal(CUT_IN_A_LINE).rule == "CG-LACKEY-CUT"
    with pytest.raises(profspec.InvalidInputError, match="CG-LACKEY-CUT"):
        profspec.decode(CUT_IN_A_LINE)


def test_a_log_cut_inside_its_first_record_has_nothing_to_show(tmp_path):
    (tmp_path / "t").write_bytes(WHOLE[: WHOLE.index(b"\nI  ") + 6])
    assert "CG-LACKEY-CUT" in run(tmp_path, "show t", status=1).stderr


@each_part
@each_engine
def test_the_library_warns_of_a_part(log, note, engine):
    with pytest.warns(TraceWarning, match=note) as caught:
        simulate(log, engine=engine)
    assert [warning.filename for warning in caught] == [__file__]


@each_part
def test_check_and_the_document_tell_of_a_part(log, note):
    (finding,) = profspec.check(log)
    assert note in finding.message
    assert profspec.decode(log).notes == [str(finding)]


def test_a_whole_log_has_no_note(tmp_path):
    (tmp_path / "t").write_bytes(WHOLE)
    assert run(tmp_path, "check t").stdout == "t: valid\n"
    assert "notes" not in json.loads(run(tmp_path, "dump t").stdout)
    assert json.loads(run(tmp_path, "cachesim t --json").stdout)["notes"] == []


def test_a_log_cut_at_any_byte_is_refused_or_noted_unless_it_has_its_end():
    end = WHOLE.index(b"== \n", WHOLE.rindex(b"\nI  ")) + len(b"== \n")
    for length in range(len(WHOLE)):
        rules = {finding.rule for finding in profspec.check(WHOLE[:length], "lackey")}
        assert bool(rules - {"CG-LACKEY-SKIPPED"}) == (length < end), length


@each_engine
@pytest.mark.parametrize(
    "log",
    [
        (CAPTURED / "process.fork.txt").read_bytes(),
        (CAPTURED / "process.spawn.txt").read_bytes(),
        WHOLE * 2,
        PARTS["cut"][0] + WHOLE,
        PARTS["output"][0] * 2,
    ],
    ids=["fork", "spawn", "twice", "cut-then-whole", "quiet-twice"],
)
def test_a_log_of_two_runs_is_refused(log, engine):
    finding = refusal(log, engine=engine)
    assert "--log-file=NAME.%p" in finding.message
    assert list(profspec.check(log)) == [finding]


@each_engine
@pytest.mark.parametrize("typo", ["L\xa00x1000,4", "Load 2000,4", "W 0x3000 4", "2. L 4000,4", "?"])
@pytest.mark.parametrize("record", ["L 0x10,4", " L 00000010,4"])
def test_any_other_line_of_a_typed_trace_is_an_error(record, typo, engine):
    finding = refusal(f"{record}\n{typo}\n{record}\nand another\n".encode(), engine=engine)
    assert (finding.line, finding.rule) == (2, "CG-LACKEY-SYNTAX")
    assert repr(typo) in finding.message


def test_a_damaged_record_gets_the_expectation_and_one_hint():
    message = refusal(b"==7== \nI  00401000,7\n S 00406f\n").message
    assert "expected I, L, S or M" in message
    assert message.count("--log-file") == 1


@pytest.mark.parametrize(
    "line",
    ["r 0x4000", "0x7f3a5c0d: W 0x7ffd3bd8", "  12  3:  T71 read  8 byte(s) @ 0x00007ffd3bd8"],
    ids=["rw", "pin", "drcachesim"],
)
def test_another_tools_trace_is_refused_soon_at_its_first_line(line):
    class Endless:
        def read(self, size):
            return f"{line}\n".encode() * (size // 100 + 1)

    for trace in (f"{line}\n{line}0\n".encode(), Endless()):
        finding = refusal(trace)
        assert finding.line == 1
        for shown in (repr(line), "' L 00407000,8'", "'0 407000'", "'r 407000 8'"):
            assert shown in finding.message


@pytest.mark.parametrize(
    ("format", "trace"), [("din", b"0 7 81234560000\n#eof\n"), ("xdin", b"R 401000 4 0x7ff034\n")]
)
def test_a_further_column_is_ignored_only_if_the_format_is_named(format, trace):
    assert f"--format {format}" in refusal(trace).message
    assert [finding.rule for finding in profspec.check(trace)] == ["ID-UNKNOWN"]
    assert simulate(trace, format=format).Dr == 1


@pytest.mark.parametrize("line", ["r 0x4000", "0 7 81234560000"])
def test_show_says_what_a_trace_of_another_tool_should_look_like(tmp_path, line):
    (tmp_path / "t").write_text(f"{line}\n")
    message = run(tmp_path, "show t", status=1).stderr
    for shown in (
        repr(line),
        "'0 407000' (din)",
        "'r 407000 8' (xdin)",
        "more numbers",
        "--format",
    ):
        assert shown in message


def test_a_size_that_may_be_decimal_is_said_to_be_hexadecimal(tmp_path):
    (tmp_path / "t").write_bytes(b"R 7ff040 4\n" * 10_000 + b"R 7ff034 10\n")
    for command in ("cachesim t", "cachesim t --engine python", "show t"):
        assert "sizes were taken as hexadecimal" in run(tmp_path, command).stdout
    assert "sizes were taken as hexadecimal" in run(tmp_path, "dump t").stderr


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"==7== Cachegrind, a cache profiler\n==7== I   refs: 1\n", "cachegrind.out.PID"),
        (b"version: 1\ncreator: xdebug 3.3.1\ncmd: a.php\n", "Xdebug"),
        (b"desc: (none)\ncmd: ./a\ntime_unit: i\n", "Massif"),
        (b"\x28\xb5\x2f\xfd\x00\x58\nL 40,4\n", ".zst"),
        (b"\x7fELF\x02\x01\x01", "--tool=lackey"),
    ],
    ids=["terminal", "xdebug", "massif", "zstd", "program"],
)
def test_a_file_of_another_kind_is_named_and_not_claimed(data, named):
    for format in (None, "lackey", "din"):
        assert named in refusal(data, format=format).message
    assert named in next(profspec.check(data, "lackey")).message
    with pytest.raises(profspec.InvalidInputError):
        profspec.identify(data)


def test_cachesim_names_a_file_of_another_area(tmp_path):
    (tmp_path / "t").write_bytes(profspec.generate("open64", 1).data)
    assert "open64; `profspec show`" in run(tmp_path, "cachesim t", status=1).stderr


def test_diff_of_a_trace_less_one_record_is_one_line(tmp_path):
    lines = profspec.generate("lackey", 1, size=200_000).data.splitlines(keepends=True)
    (tmp_path / "a").write_bytes(b"".join(lines))
    (tmp_path / "b").write_bytes(b"".join(lines[:100] + lines[101:]))
    (line,) = run(tmp_path, "diff a b", status=1).stdout.splitlines()
    assert line.startswith("$.records[100]:")


def test_a_trace_too_long_for_a_document_is_refused_before_it_is_parsed():
    with pytest.raises(profspec.UsageError, match="try cachesim"):
        profspec.decode(b"L 40,0\n" + b"\n" * reader.MOST_RECORDS)


@pytest.mark.parametrize(
    ("log", "remarks"),
    [
        pytest.param(WHOLE, [], id="whole"),
        pytest.param(b" L 10,4\n", [], id="typed"),
        pytest.param(PARTS["cut"][0], ["the log has no end"], id="cut"),
        pytest.param(CUT_IN_A_LINE, ["the log has no end"], id="cut-in-a-line"),
        pytest.param(LINES[0] + b"I  00401000,7\n" * 9000, ["only its start was read"], id="long"),
    ],
)
def test_identify_says_what_it_knows_of_a_logs_end(log, remarks, tmp_path):
    (tmp_path / "log").write_bytes(log)
    format, _, *further = run(tmp_path, "identify log").stdout.splitlines()
    assert format == "lackey"
    assert [re.split("[,;]", line.strip())[0] for line in further] == remarks
