"""What the commands and the library guess about a replay file, and the plain reader does not."""

import pytest

import profspec
from casegen.hotspot.captured import CAPTURED
from casegen.hotspot.points.good_lines import jhsdb
from casegen.hotspot.replays import CALL, HIDDEN, LOCK, OLD, START, TAIL, line
from profspec.documents import to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.files import read_input
from profspec.hotspot.codec.replay import reader

NEW = "version 2\n"
EARLY, LATE = ["jdk11", "jdk16", "jdk17"], ["jdk23", "jdk24", "jdk25", "jdk26"]
NO_NAMES = "oops 0 methods 0"
SMALL_CELLS = "0x10002 0x0 0x5 0x9 0x0 0x0"
LAST_CALL = START + line(
    f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x0 0x0 {TAIL}", "oops 1 3 X methods 0"
)


def each(names, table):
    return pytest.mark.parametrize(names, table.values(), ids=table)


def guessed(text, variant=None, **options):
    return to_json(profspec.decode(text.encode(), "hotspot-replay", variant, **options))


def only(cells, **more):
    return line(f"{cells} {TAIL}", NO_NAMES, **more)


# For each JVM: the variant that its files show, and the releases that write the same.
EVIDENT = {
    "jdk8": ("jdk8", ["jdk8"]),
    **dict.fromkeys(["jdk9", "jdk10"], ("jdk8-graal", ["jdk9", "jdk10"])),
    "jdk11.0.1": ("jdk11", ["jdk11", "jdk16"]),
    **dict.fromkeys(["jdk11", "jdk17"], (None, EARLY)),
    "jdk17x32": ("jdk17-32bit", ["jdk17"]),
    **dict.fromkeys(["jdk20", "jdk21"], ("jdk21", ["jdk21"])),
    **dict.fromkeys(["jdk22", "jdk24", "jdk25"], ("jdk25", LATE)),
}


@pytest.mark.parametrize("path", sorted(CAPTURED.glob("*.log.xz")), ids=lambda path: path.name)
def test_a_real_file_needs_no_option(path):
    jdk, run, _ = path.name.split("-")
    document = profspec.decode(read_input(path))
    assert (document.variant, document.candidates) == EVIDENT[jdk]
    assert profspec.identify(read_input(path)).variant == document.variant
    assert document.layout.cell_size == (4 if "x32" in jdk else 8)
    assert document.layout.type_profile_width == (4 if run == "types222" else 2)


@each(
    ("text", "candidates"),
    {
        "an-age-of-101": (START + line(SMALL_CELLS, NO_NAMES, length=40, orig={0: 101}), EARLY),
        "100-decompiles": (
            START + line(SMALL_CELLS, NO_NAMES, length=40, orig={0: 100}),
            ["jdk17"],
        ),
        "orig-40": (START + only("0x10002 0x100000000", length=40), EARLY[:2]),
        "orig-312": (START + line(length=312, orig=LOCK), ["jdk9", "jdk10"]),
        "orig-328": (START + line(length=328, orig=LOCK), ["jdk16"]),
        "orig-376": (START + line(length=376, orig=LOCK), EARLY[:2]),
        "excerpt": (line(), [*EARLY, "jdk21"]),
        "hidden-name": (line(lists=f"oops 2 3 a/X 5  {HIDDEN} methods 0"), ["jdk21"]),
        "no-receivers": (NEW + only(""), ["jdk21", *LATE]),
        "handler": (NEW + line(f"{TAIL} 0x50001", NO_NAMES), LATE),
        "a-flag-that-none-names": (START + only("0x18002 0x1"), EARLY),
        "flag-bit-3": (NEW + only("0x10802 0x1"), LATE),
        "flag-bit-1": (NEW + only("0x10202 0x1"), ["jdk21"]),
    },
)
def test_the_jdks_that_fit(text, candidates):
    assert guessed(text)["candidates"] == candidates


def test_what_the_candidates_differ_on_has_no_name():
    (method,) = guessed(NEW + only("0x900010002 0x1"))["methods"]
    assert method["records"][0]["trap"]["reason"] == 9
    (method,) = guessed(START + line(orig={0: 9, 4: 1, 17: 4, 38: 5}))["methods"]
    assert (method["counters"], method["trap_history"]) == (None, {"null_check": 4, "22": 5})


def test_the_option_jdk_settles_a_reason():
    text = NEW + only("0x900010002 0x1")
    for jdk, reason in ((23, "unloaded"), (25, "auto_vectorization_check")):
        document = guessed(text, jdk=jdk)
        assert document["variant"] == "jdk25"
        assert document["methods"][0]["records"][0]["trap"]["reason"] == reason
    with pytest.raises(UsageError, match="--jdk is 23, expected 18 to 21 with the variant jdk21"):
        guessed(text, "jdk21", jdk=23)


@pytest.mark.parametrize("jdk", range(8, 28))
def test_a_file_can_be_generated_for_any_jdk(jdk):
    made = profspec.generate("hotspot-replay", 1, size=1500, jdk=jdk)
    assert profspec.decode(made.data, jdk=jdk) == made.expected


def test_a_variant_stands_for_another_of_its_jdks_if_the_lines_do():
    assert guessed(line(length=328, orig=LOCK), "jdk11")["candidates"] == ["jdk16"]
    with pytest.raises(UsageError, match="jdk11 has not been seen to write"):
        guessed(line(length=312, orig=LOCK), "jdk11")
    with pytest.raises(InvalidInputError, match=r"valid with no --variant.*HS-REPLAY-FORM"):
        guessed(OLD, "jdk17")


@each(
    ("text", "width", "cells", "other_widths"),
    {
        "an-empty-row-looks-like-two-free-slots": (LAST_CALL, 2, 1, [1, 3, 4, 5]),
        "a-later-line-settles-it": (
            LAST_CALL
            + line(
                f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x40002 0x0 {TAIL}", "oops 1 3 X methods 0"
            ),
            *(1, 1, []),
        ),
        "a-cell-would-leave-five-slots": (
            NEW + only("0x10005 0x9 0x0 0x0 0x0 0x0"),
            *(2, 0, [0, 1, 3, 4, 5]),
        ),
        "a-cell-would-give-an-empty-row-a-count": (
            NEW
            + line(
                f"0x1000b 0x9 0x0 0x0 0x0 0x0 0x2 0x1 0x7f0010000100 {TAIL}", "oops 1 8 X methods 0"
            ),
            *(2, 0, []),
        ),
        "no-rows": (NEW + only("0x10002 0x1"), None, None, []),
    },
)
def test_the_width_and_the_nonprofiled_cell(text, width, cells, other_widths):
    document = guessed(text)
    assert document["layout"]["type_profile_width"] == width
    assert document["layout"]["nonprofiled_cells"] == cells
    assert document["other_widths"] == other_widths


@pytest.mark.parametrize("count", [1 << 8, 1 << 16, 1 << 32], ids=["flags", "bci", "trap"])
def test_a_width_is_dropped_if_it_would_mark_a_free_slot(count):
    text = LAST_CALL.replace("0x6 0x0 0x0", f"0x6 0x0 {count:#x}")
    assert guessed(text)["other_widths"] == [3, 4, 5]


def test_with_no_profile_no_parameter_is_claimed():
    assert set(guessed(NEW + START)["layout"].values()) == {None}


@each(
    ("text", "size"),
    {
        "either-with-orig-79": (line("", NO_NAMES, length=79), 4),
        "either-with-orig-80": (line("", NO_NAMES, length=80), 8),
        "either-with-orig-128": (line("0x10002 0x5", "oops 0", length=128), 4),
        "either-with-orig-247": (line("0x10002 0x5", "oops 0", length=247), 4),
        "either-with-orig-248": (line("0x10002 0x5", "oops 0", length=248), 8),
        "only-8-fits": (line("0x9 0x0", NO_NAMES, length=48), 8),
        "only-4-fits": (line(SMALL_CELLS, NO_NAMES), 4),
    },
)
def test_the_cell_size(text, size):
    assert guessed(text)["layout"]["cell_size"] == size


@pytest.mark.parametrize(
    ("variant", "length", "cells"), [("jdk17", 71, 0), ("jdk17", 72, 1), ("jdk11", 376, 0)]
)
def test_whether_the_jvm_was_built_with_jvmci(variant, length, cells):
    without = "0x10005 0x1 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
    lists = f"oops 2 {2 + cells} a/X {4 + cells} a/Y methods 0"
    text = line(f"{CALL if cells else without} {TAIL}", lists, length=length, orig=LOCK)
    assert guessed(text, variant)["layout"]["nonprofiled_cells"] == cells


@pytest.mark.parametrize(
    ("written", "holder"),
    [("T$two words$1 invoke", "T$two words$1"), ("U$a b c d", "U$a b"), ("X$a b c", "X$a")],
)
def test_a_holder_that_the_file_lists_is_preferred(written, holder):
    known = "instanceKlass X$a b c\ninstanceKlass T$two words$1\nciInstanceKlass U$a b 1 1 3 7 1\n"
    text = known + line(method=f"{written} ()V 2 1")
    assert guessed(text)["methods"][0]["holder"] == holder
    assert profspec.encode(profspec.decode(text.encode())) == text.encode()
    (plain,) = reader.decode(text.encode(), "jdk21", {}).methods
    assert str(plain.holder) == written.split()[0]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (CALL, ["T$adds 4 items$1", "T$or 2000 more$1"]),
        ("0x10005 0x1 0x0 0x7f0010000100 0xffffff 0x1000000 0x3", ["a 4 b", "c"]),
    ],
)
def test_a_number_is_an_index_only_if_its_cell_could_be_a_pointer(cells, names):
    text = line(f"{cells} {TAIL}", "oops 2 3 {} 5 {} methods 0".format(*names))
    rows = guessed(text, "jdk21")["methods"][0]["records"][0]["receivers"]
    assert [row["name"] for row in rows] == names
    with pytest.raises(InvalidInputError, match="HS-REPLAY-SYNTAX"):
        reader.decode(text.encode(), "jdk21", {})


def test_a_spoilt_profile_is_not_skipped():
    text = f"{START}> {line()}"
    with pytest.raises(InvalidInputError, match="remove any prefix"):
        guessed(text)
    assert reader.decode(text.encode(), "jdk17", {}).methods == []


@pytest.mark.parametrize(("variant", "version"), [("jdk17", None), ("jdk21", 2)])
def test_a_document_written_by_hand_gets_its_jdks_version_line(variant, version):
    text = f'{{"format": "hotspot-replay", "variant": "{variant}", "jvmti_exports": {{"a": 0}}}}'
    written = profspec.encode(profspec.read_document(text.encode()))
    assert profspec.decode(written).version == version


def test_a_later_line_of_another_jdk_is_found_in_a_file_that_is_still_identified():
    data = (jhsdb() + jhsdb(more=LOCK)).encode()
    assert profspec.identify(data).format == "hotspot-replay"
    assert [(each.rule, each.line) for each in profspec.check(data)] == [("HS-REPLAY-FORM", 2)]
