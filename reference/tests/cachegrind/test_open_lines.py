"""What the tools make of lines that the specification leaves open, and of unclear first lines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from profspec import InvalidInputError, UsageError
from profspec.cachegrind.api import simulate
from profspec.registry import find_format

BANNER, END = "==7== Lackey, an example Valgrind tool\n", "==7== \n"
FETCH, STORE = "I  00401a00,7\n", " S 00407171,16\n"
DIN = "0 407000\n"


def records(text, format="lackey"):
    document = profspec.decode(text.encode(), format)
    return [(record.kind, record.address, record.size) for record in document.records]


def assert_left_open(text, format="lackey"):
    with pytest.raises(UsageError, match="leaves the meaning of line"):
        find_format(format).codec().decode(text.encode(), None, {})


def assert_refused_at(number, text):
    data = text.encode()
    assert [(each.line, each.rule) for each in profspec.check(data)] == [
        (number, "CG-LACKEY-SYNTAX")
    ]
    for read in (profspec.decode, simulate, lambda data: simulate(data, engine="python")):
        with pytest.raises(InvalidInputError, match=f"line {number}: .*CG-LACKEY-SYNTAX"):
            read(data)
    assert_left_open(text)


@pytest.mark.parametrize(
    "text",
    [
        "s 407171,16\n",
        "S 0x407171,16\n",
        "S\t407171 , 16\n",
        "S 407171,16 miss eviction\n",
        "# L 10,1\n// 00,1\nS 407171,16# a\n",
        "# L 00407000,8\n S 00407171,16 # was L 00407000,8\n",
        "SB  0x401000\n" + STORE,
        BANNER + "s 00407171,16\n" + END,
        BANNER + " S 00407171,16 // a\n" + END,
        BANNER + " S 00407171,16 // a\n" + END + " ",
    ],
)
def test_a_loose_spelling_is_read(text):
    assert records(text) == [("S", 0x407171, 16)]
    assert simulate(text.encode()).Dw == 1
    assert_left_open(text)


@pytest.mark.parametrize(("format", "record"), [("din", DIN), ("xdin", "r 407000 4\n")])
def test_a_comment_in_dineros_formats_is_skipped(format, record):
    text = f"# a title\n{record} \t# more\n"
    assert records(text, format) == [("L", 0x407000, 4)]
    assert_left_open(text, format)


@pytest.mark.parametrize(
    "remains",
    [
        *(" S 00407171,\n", " S 00407171 16\n", " S 1ffe\n", " S \n", " S 00407171,1f\n"),
        *(" S 00407171,-16\n", " S 00407171,16X\n", " S 10,16\n", " S 00407171,16", " S 004"),
    ],
)
@pytest.mark.parametrize("start", [BANNER, "\n"], ids=["banner", "quiet"])
def test_the_remains_of_a_record_are_refused_in_a_log(start, remains):
    assert_refused_at(3, start + FETCH + remains + STORE + END)


@pytest.mark.parametrize("line", ["S 407171,16\n", "#" + STORE])
def test_a_typed_line_before_the_first_message_is_refused(line):
    assert_refused_at(2, FETCH + line + END)


def test_output_that_only_starts_like_a_record_is_skipped():
    text = BANNER + " L shaped\n" + STORE + END
    assert records(text) == [("S", 0x407171, 16)]
    assert_left_open(text)


PIECES = ["I  ", " S ", "S ", "s ", "SB ", "0 ", "r ", " ", "\t", "0x", "10", "00407171", ",", ",8"]
PIECES += ["#", "//", "x", "\ufeff", FETCH.rstrip(), STORE.rstrip()]
LINES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
LINES |= st.sampled_from([FETCH, STORE, DIN, BANNER, END, "r 10 4\n"]).map(str.rstrip)


@pytest.mark.parametrize("format", ["lackey", "din", "xdin"])
@settings(max_examples=300)
@given(lines=st.lists(LINES, max_size=5), last=st.sampled_from(["\n", ""]))
def test_the_tools_differ_from_the_specification_only_where_it_is_open(format, lines, last):
    def outcome(codec):
        try:
            return codec.decode(("\n".join(lines) + last).encode(), None, {}).records
        except InvalidInputError:
            return "rejected"
        except UsageError:
            return "open"

    engines = find_format(format)
    assert outcome(engines.codec()) in ("open", outcome(engines.tools_codec()))


def record_ending_at(end):
    return f"{DIN * 2}#".ljust(end - len("\nL 10,4"), "x") + "\nL 10,4\n"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        pytest.param("cachegrind-out", "# a\ncmd: a\nevents: Ir\nsummary: 0\n", id="comment"),
        pytest.param("lackey", BANNER, id="only-a-banner"),
        pytest.param("lackey", "hello\n" + FETCH, id="output-first"),
        pytest.param("din", f"==7== Footman, a tool\nfrom Lackey, b\n{DIN * 2}", id="half"),
        pytest.param("xdin", DIN * 2 + "r 407000 8\n" * 3, id="mostly-xdin"),
        pytest.param("din", "2 401000 add\n0 407000 # 8\n", id="no-further-number"),
        pytest.param("xdin", " # a\n\t# b\nr 407000 8\n", id="indented-comments"),
        pytest.param("lackey", record_ending_at(2**16), id="record-in-head"),
        pytest.param("din", record_ending_at(2**16 + 1), id="record-past-head"),
    ],
)
def test_the_format_is_guessed_from_the_head(format, text):
    assert profspec.identify(text.encode()).format == format
