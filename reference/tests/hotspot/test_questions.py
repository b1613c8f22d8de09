"""The rankings, the inline tree, lambdas' names and the headline of `diff`."""

import json
import lzma
import re
from pathlib import Path

import pytest

import profspec
from casegen.hotspot.captured import CAPTURED
from profspec.documents import to_json
from profspec.hotspot.tools.compile_line import compilation_in
from profspec.hotspot.views.names import class_name

SHOP = Path(__file__).parent / "shop"
GUIDE = (Path(__file__).parents[3] / "docs/guides/read-a-replay-file.md").read_text("utf-8")
BEFORE, AFTER = SHOP / "before.json.xz", SHOP / "after.json.xz"


def ranked(output, title):
    """The first number in each row of a ranking."""
    section = output.partition(f"{title}\n")[2].partition("\n\n")[0]
    return [int(n.replace(",", "")) for n in re.findall(r"^ +([\d,]+)  ", section, re.MULTILINE)]


@pytest.fixture
def saved(tmp_path):
    def save(name, *methods, **keys):
        usual = {"holder": "a/B", "descriptor": "()V"}
        listed = [usual | {"name": f"m{i}"} | each for i, each in enumerate(methods)]
        document = {"format": "hotspot-replay", "variant": "jdk25", "methods": listed} | keys
        (tmp_path / name).write_text(json.dumps(document))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("show replay_pid4242_compid34.log", ["show", SHOP / "replay.log.xz"]),
        ("show after.json --top 2", ["show", AFTER, "--top", 2]),
        ("show after.json --method Shop.total", ["show", AFTER, "--method", "Shop.total"]),
        ("diff before.json after.json", ["diff", BEFORE, AFTER]),
    ],
)
def test_the_guide_shows_how_real_output_begins(command, typed, words):
    (shown,) = re.findall(rf"\$ profspec {typed}\n(.*?)(?:…\n)?```", GUIDE, re.DOTALL)
    assert shown.count("\n") > 5
    assert command(*words)[1].startswith(shown)


def test_rankings_agree_with_a_count_from_the_json(command):
    data = profspec.generate("hotspot-replay", 3, "jdk25", 60_000).data
    methods = to_json(profspec.decode(data, None, "jdk25"))["methods"]
    full = [
        (int(site["count"]), sum(int(row["count"]) for row in site["receivers"]))
        for method in methods
        for site in method["records"]
        if sum(row["name"] is not None for row in site.get("receivers", ())) == 2
    ]
    expected = {
        "Hottest methods": [each["count"] for each in methods],
        "Megamorphic sites": [missed + seen for missed, seen in full if missed],
        "Bimorphic sites": [seen for missed, seen in full if not missed],
        "Most traps": [sum(each["trap_history"].values()) for each in methods],
    }
    whole, short = (command("show", "-", "--top", n, data=data)[1] for n in (0, 2))
    for title, counts in expected.items():
        counts = sorted(filter(None, counts), reverse=True)
        assert len(counts) > 2
        assert (ranked(whole, title), ranked(short, title)) == (counts, counts[:2])
        assert f"  and {len(counts) - 2} more\n" in short


def test_a_jvms_methods_are_ranked_by_calls_and_loops(command):
    codes = [each["code"] for each in json.loads(lzma.decompress(AFTER.read_bytes()))["methods"]]
    codes.sort(key=lambda code: -code["invocations"] - code["backedges"])
    assert ranked(command("show", AFTER)[1], "Hottest methods") == [
        code["invocations"] for code in codes[:10]
    ]


@pytest.mark.parametrize("late", ["", "0 ", "1 "])
def test_an_inline_tree_with_spaces_in_its_names(late):
    methods = [
        "T$a adds 2 items (LT$x y;)V",
        " @bci T run (I)V 13 <appendix> argL0 ; get ()Ljava/lang/Object;",
        "T <init> ()V",
    ]
    calls = "".join(f" {i} {7 * i - 1} {late}{each}" for i, each in enumerate(methods))
    line = f"compile {methods[0]} 12 4 inline 3{calls}\r\n".encode()
    found = compilation_in(line)
    assert (found.method.name, found.entry_bci, found.level) == (b"adds 2 items", 12, 4)
    listed = [(each.depth, each.bci, each.method.name) for each in found.inlined]
    assert listed == [(1, 6, b"get"), (2, 13, b"<init>")]
    for end in range(len(line)):
        cut = compilation_in(line[:end])
        assert cut is None or cut.inlined == found.inlined[: len(cut.inlined)]


@pytest.mark.parametrize(
    ("end", "said"),
    [
        ("-1\u00a03", "line cannot be read: 'compile a/B f ()V -1\\xa03'"),
        ("-1 3", "with C1 at level 3\n  the file does not say what was inlined"),
        ("9 4 inline 1 0 -1 a/B f ()V", "running loop at bci 9\n  nothing was inlined"),
        ("-1 4 inline 3 0 -1 a/B f ()V 1 5 a/B g (", "and 2 calls that cannot be read"),
    ],
)
def test_a_compilation_with_no_tree(command, end, said):
    data = f"JvmtiExport can_post_on_exceptions 0\ncompile a/B f ()V {end}\n".encode()
    assert said in command("show", "-", data=data)[1]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a/B$$Lambda$14+0x0000000800c03000", "a.B$$Lambda$14"),
        ("a/B$$Lambda$14/1831932724", "a.B$$Lambda$14"),
        ("a/B$$Lambda+0x00007f12d5000c30", "a.B$$Lambda/000c30"),
        ("@bci a/B run (La/C;)V 22 <appendix> member <vmtarget> ;", "<lambda at a.B.run bci 22>"),
        (
            "@bci a/B run ()V 5 <appendix> form vmentry <vmtarget> ;",
            "<method handle at a.B.run bci 5>",
        ),
        ("@cpi a/B 7 form vmentry <vmtarget> ;", "<method handle at a.B constant 7>"),
        ("[La/B;", "a.B[]"),
    ],
)
def test_a_hidden_class_is_named_readably(written, shown):
    assert class_name(written.encode()) == shown


def test_a_method_is_found_by_the_name_that_is_shown(command):
    wanted = "<lambda at Names.run bci 13>.applyAsInt"
    output = command("show", CAPTURED / "jdk21-names-Names.lambdas.log.xz", "--method", wanted)[1]
    assert re.findall(r"^(\S.*)\(int\): ", output, re.MULTILINE) == [wanted]


@pytest.mark.parametrize(("tag", "matters"), [(5, False), (4, True)])
def test_other_widths_are_named_only_if_they_would_show_otherwise(command, saved, tag, matters):
    # Two rows are all that a type check of JDK 17 has at width 2, so it may have met more classes.
    site = {"tag": tag, "bci": 1, "receivers": [{"name": n, "count": 5} for n in ("X", "Y")]}
    document = saved("doc", {"records": [site], "free_slots": 6, "arg_info": [0]}, variant="jdk17")
    command("build", document, "-o", path := document.with_name("file"))
    assert 3 in json.loads(command("dump", path)[1])["other_widths"]
    own, wider = (command("show", path, *x)[1] for x in ([], ["--type-profile-width", 3]))
    assert (own.partition("a.B.m0")[2] != wider.partition("a.B.m0")[2]) == matters
    assert ("all fit" in own) == ("all fit" in command("diff", path, path)[2]) == matters


def call(missed=0, **rows):
    receivers = [{"name": name, "count": count} for name, count in rows.items()]
    return {"records": [{"tag": 5, "bci": 1, "count": missed, "receivers": receivers}]}


def branch(taken, not_taken):
    return {"records": [{"tag": 7, "bci": 1, "taken": taken, "not_taken": not_taken}]}


def switch(*counts):
    return {"records": [{"tag": 8, "bci": 1, "cases": [{"count": n} for n in counts]}]}


@pytest.mark.parametrize(
    ("before", "after", "title", "moved"),
    [
        (call(X=100), call(Y=900), "Receivers that changed", [100]),
        (call(X=1000), call(X=990, Y=10), "Receivers that changed", [10]),
        (call(X=500, Y=500), call(20, X=490, Y=490), "Receivers that changed", [20]),
        (call(X=60, Y=40), call(Y=410, X=590), "Receivers that changed", []),
        (call(50, X=30, Y=20), call(45, Z=25, X=30), "Receivers that changed", []),
        (call(10, X=30, Y=60), call(10, Z=60, X=30), "Receivers that changed", [50]),
        (call(10, X=90), call(70, X=30), "Receivers that changed", []),
        (branch(90, 10), branch(200, 800), "Branches whose bias changed", [70]),
        (branch(1000, 0), branch(999, 1), "Branches whose bias changed", [1]),
        (branch(50, 50), branch(5100, 4900), "Branches whose bias changed", []),
        (branch(0, 0), branch(1, 9), "Branches whose bias changed", []),
        (switch(80, 20, 0), switch(20, 20, 60), "Branches whose bias changed", [60]),
        ({"trap_history": {"age": 1}}, {"trap_history": {"age": 4}}, "New traps", [3]),
        ({"trap_history": {"age": 4}}, {"trap_history": {"age": 1}}, "New traps", []),
    ],
)
def test_what_the_headline_counts_as_a_change(command, saved, before, after, title, moved):
    status, output, _ = command("diff", saved("a", before), saved("b", after))
    assert (status, ranked(output, title)) == (1, moved)
    assert output.startswith(title if moved else "$.methods")


def test_the_largest_change_comes_first(command, saved):
    a = saved("a", branch(10, 0), branch(900, 100), branch(100, 0))
    b = saved("b", branch(0, 10), branch(700, 300), branch(50, 50))
    title = "Branches whose bias changed"
    assert ranked(command("diff", a, b)[1], title) == [200, 50, 10]
    assert ranked(command("diff", a, b, "--top", 1)[1], title) == [200]
    assert ranked(command("diff", a, b, "--method", "m2")[1], title) == [50]


def test_a_lambda_is_matched_by_its_body_and_not_its_number(command, tmp_path):
    text = lzma.decompress(AFTER.read_bytes()).decode()
    (tmp_path / "b").write_text(text.replace("$$Lambda$1+", "$$Lambda$9+"))
    assert "No site's receivers" in command("diff", AFTER, tmp_path / "b")[1]
    (tmp_path / "b").write_text(text.replace("lambda$main$0", "lambda$main$9"))
    assert ranked(command("diff", AFTER, tmp_path / "b")[1], "Receivers that changed") == [3072]


def test_diff_passes_over_what_only_a_jvm_knows(command, tmp_path):
    text = lzma.decompress(AFTER.read_bytes()).decode()
    (tmp_path / "moved.json").write_text(text.replace("Shop.java", "Other.java"))
    assert command("diff", AFTER, tmp_path / "moved.json")[:2] == (0, "")


def call(missed, *counts):
    rows = [{"name": f"a/C{i}", "count": count} for i, count in enumerate(counts)]
    return {"count": 1, "records": [{"tag": 5, "bci": 3, "count": missed, "receivers": rows}]}


def overview_in(output):
    return output.partition("==> ")[0]


def test_several_files_are_ranked_as_one_by_each_methods_largest_profile(command, saved, tmp_path):
    early = saved("early", call(0, 10, 10), call(5, 20, 20))
    late = saved("late", call(100, 300, 200), call(1, 2, 2), call(0, 4, 3))
    assert command("build", late, "-o", tmp_path / "late.log")[0] == 0
    for files in ([early, tmp_path / "late.log"], [late, early, late]):
        status, output, _ = command("show", *files)
        lead = overview_in(output)
        assert (status, output.count("==> ")) == (0, len(files))
        assert lead.startswith("3 methods in 2 files")
        assert ranked(lead, "Megamorphic sites") == [600, 45]
        assert ranked(lead, "Bimorphic sites") == [7]
        sources = re.findall(r" in .*/(early|late)", lead.partition("Megamorphic")[2])
        assert sources == ["late", "early", "late"]


def test_each_file_is_ranked_at_its_own_width(command, saved):
    narrow = saved("narrow", call(5, 10, 10))
    wide = saved("wide", call(9, 30, 30) | {"name": "other"}, layout={"type_profile_width": 3})
    lead = overview_in(command("show", narrow, wide)[1])
    assert (ranked(lead, "Megamorphic sites"), ranked(lead, "Bimorphic sites")) == ([25], [69])


def test_two_methods_of_one_name_in_one_file_stay_two(command, saved):
    twins = saved("twins", call(1, 2, 2), call(10, 20, 20) | {"name": "m0"})
    lead = overview_in(command("show", twins, saved("one", call(9, 9, 9)))[1])
    assert ranked(lead, "Megamorphic sites") == [50, 5]


def test_files_without_the_method_are_passed_over(command, saved):
    files = saved("a", call(1, 2, 2)), saved("b", call(1, 2, 2), call(3, 3, 3))
    status, output, errors = command("show", *files, "--method", "m1")
    assert (status, re.findall("==> (.*) <==", output)) == (0, [str(files[1])])
    assert output.startswith("1 method in 1 of 2 files")
    status, output, errors = command("show", *files, "--method", "m9")
    assert (status, output) == (2, "")
    assert errors == "profspec: no profile in 2 files is of a method 'm9'\n"


def test_a_file_that_is_not_ranked_is_named_and_still_gets_its_turn(command, saved, tmp_path):
    good, bad = saved("good", call(1, 2, 2)), tmp_path / "bad"
    bad.write_text("Dear diary\n")
    status, output, errors = command("show", bad, good, "-", data=good.read_bytes())
    lead = overview_in(output)
    assert (status, ranked(lead, "Megamorphic sites")) == (1, [5])
    assert re.findall("(.*) is not ranked", lead) == [str(bad), "<stdin>"]
    assert (errors.count("ID-UNKNOWN"), output.count("a.B.m0(): ")) == (1, 2)


def test_files_of_several_formats_have_no_overview(command, saved, tmp_path):
    (tmp_path / "trace").write_text("0 1000\n1 2000\n")
    status, output, _ = command("show", saved("a", call(1, 2, 2)), tmp_path / "trace")
    assert (status, overview_in(output)) == (0, "")
