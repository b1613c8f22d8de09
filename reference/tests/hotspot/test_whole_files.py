"""A replay file comes back whole from its document, and one that is not whole says so."""

import json

import pytest

import profspec
from casegen.hotspot import replays
from casegen.hotspot.logged import LOGGED
from casegen.hotspot.replays import LOCK, PLAIN, START, TAIL, line
from profspec import registry
from profspec.documents import to_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.files import read_input

REPLAY = registry.find_format("hotspot-replay")
REAL = read_input(LOGGED / "jdk17-Flow.traps.log.xz")
JHSDB = read_input(LOGGED / "jdk17-jhsdb.log.xz")
SAVED = {
    "real": REAL,
    "jhsdb": JHSDB,
    "crlf": REAL.replace(b"\n", b"\r\n"),
    "mixed-ends": PLAIN.replace("\n", "\r", 2).encode() + b"\r\n\n",
    "mark": b"\xef\xbb\xbf" + PLAIN.removeprefix(START).encode(),
    "not-utf-8": PLAIN.encode().replace(b"a/Y", b"a/\xff").replace(b"stop", b"\xe9") + b"# \x80\n",
    "respelt": PLAIN.replace("0xff", "0X00FF")
    .replace(" ", " \t")
    .replace("a/B \t", "a/B ")
    .encode(),
    "ignored-bits": line("0x50009 0xffffffff00000001 0x7", "oops 0 methods 0").encode(),
    "unended": PLAIN[: PLAIN.index("\ncompile")].encode(),
}


def dumped(data):
    return to_json(profspec.decode(data))


def built(document):
    return profspec.encode(profspec.read_document(to_text(document)))


def shown(data):
    return "\n".join(REPLAY.views().show(data, None, {}))


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_comes_back_and_an_edit_changes_one_line(data):
    document = dumped(data)
    assert built(document) == data
    document["methods"][-1]["count"] = 4321
    edited = built(document)
    pairs = zip(data.splitlines(True), edited.splitlines(True), strict=True)
    ((old, new),) = (pair for pair in pairs if pair[0] != pair[1])
    assert old[len(old.rstrip(b"\r\n")) :] == new[len(new.rstrip(b"\r\n")) :]
    assert dumped(edited)["methods"] == document["methods"]


def test_methods_can_be_removed_and_added_before_the_compile_line():
    start, _, stop, end = PLAIN.encode().splitlines(True)
    document = dumped(PLAIN.encode())
    del document["methods"][0]
    assert built(document) == start + stop + end
    document["methods"] += [{"holder": "a/B", "name": n, "descriptor": "()V"} for n in "xy"]
    assert [row.split()[2] for row in built(document).splitlines()[1:]] == b"stop x y run".split()
    empty = dumped(start + end) | {"variant": "jdk17", "methods": document["methods"][:1]}
    assert built(empty) == start + stop + end


def test_an_edited_export_is_written():
    document = dumped(PLAIN.encode()) | {"jvmti_exports": {"can_post_on_exceptions": 1}}
    assert built(document).decode() == PLAIN.replace("exceptions 0", "exceptions 1")


def test_a_method_with_no_count_gets_that_of_its_first_record():
    method = {"holder": "a", "name": "b", "descriptor": "()V"}
    records = [{"tag": 2, "bci": 0}, {"tag": 7, "bci": 4, "taken": 10, "not_taken": 990}]
    methods = [method | {"records": records}, method, method | {"count": 0}]
    data = built({"format": "hotspot-replay", "variant": "jdk21", "methods": methods})
    assert [each["count"] for each in dumped(data)["methods"]] == [1000, 1, 0]


@pytest.mark.parametrize(
    ("candidates", "length", "kept", "counters", "history", "orig"),
    [
        (
            ["jdk11", "jdk16"],
            320,
            {at - 7: byte for at, byte in LOCK.items()} | {215: 9},
            {"overflow_recompiles": 7 << 24, "overflow_traps": 2 << 24},
            {"12": 6},
            {144: 7, 148: 2, 164: 6},
        ),
        (["jdk8"], 144, {24: 1, 44: 4}, None, {}, {}),
        (
            ["jdk23", "jdk24", "jdk25"],
            48,
            {43: 1},
            {"decompiles": 1},
            {"range_check": 2},
            {0: 1, 19: 2},
        ),
    ],
    ids=["320", "144", "48"],
)
def test_a_document_of_version_1_gives_the_orig_that_it_came_from(
    candidates, length, kept, counters, history, orig
):
    method = {"holder": "a", "name": "b", "descriptor": "()V", "count": 5, "counters": counters}
    opaque = bytes(kept.get(at, 0) for at in range(length))
    method |= {"trap_history": history, "opaque": opaque.hex()}
    document = {"document_version": 1, "format": "hotspot-replay", "candidates": candidates}
    lists = "oops 0" if length == 144 else "oops 0 methods 0"
    expected = line("", lists, "a b ()V 2 5", length, kept | orig)
    assert built(document | {"methods": [method]}).decode() == expected


@pytest.mark.parametrize("end", [b"\nciMethodData", b" oops "], ids=["at-line-end", "in-a-line"])
def test_every_command_says_that_a_file_stops_early(end, tmp_path, command):
    cut = REAL[: REAL.rindex(end) + 1]
    (tmp_path / "cut.log").write_bytes(cut)
    for words in (["check"], ["show"], ["identify"], ["dump"], ["diff", tmp_path / "cut.log"]):
        status, output, error = command(*words, "-", data=cut)
        assert "the JVM did not finish" in output + error
        assert ": valid" not in output
        assert status == (end == b" oops " and words[0] in ("check", "show"))
    document = json.loads(command("dump", "-", data=cut)[1])
    assert document["methods"] == dumped(REAL)["methods"][:-1]
    assert built(document) == cut


@pytest.mark.parametrize("text", [PLAIN, replays.OLD + "compile a/B run ()V -1 4\n"])
def test_no_cut_looks_clean(text):
    assert list(profspec.check(text.encode())) == []
    for end in range(len(START), len(text)):
        data = text[:end].encode()
        assert list(profspec.check(data))
        notes = REPLAY.tools_codec().notes(REPLAY.tools_codec().decode_cut_file(data, None, {}))
        assert any("`compile` line" in note for note in notes)


def test_a_second_dump_that_stops_early_is_noticed():
    (finding,) = profspec.check(JHSDB[: JHSDB.rindex(b"compile ")])
    assert finding.rule == "HS-REPLAY-WHOLE"


@pytest.mark.parametrize("jdk", [26, 27])
def test_a_reason_of_a_later_jdk_is_offered(jdk):
    text = shown(read_input(LOGGED / f"jdk{jdk}-Late.loop.log.xz"))
    assert "short_running_long_loop in JDK 26" in text
    assert ("transfer_to_interpreter" in text) == (jdk == 26)


def test_a_newer_file_is_named_as_such():
    data = read_input(LOGGED / "jdk28ea-Arr.work.log.xz")
    assert "newer than any JDK known here" in profspec.identify(data).reasons[0]
    with pytest.raises(InvalidInputError, match="newer than any JDK known here"):
        shown(data)


def test_no_layout_is_claimed_without_evidence():
    assert "-bit" not in shown(START.encode())
    text = shown(f"version 2\n{line(TAIL, 'oops 0 methods 0')}".encode())
    assert "\n64-bit, little-endian\n" in text


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (line(length=300), "the counters and the trap history are not given"),
        (PLAIN, "the counters are not given"),
        (
            "version 2\n" + line(f"0x10005 0x9 0x0 0x0 0x0 0x0 0x0 {TAIL}", "oops 0 methods 0"),
            "with and without a nonprofiled cell",
        ),
    ],
    ids=["history", "counters", "cell"],
)
def test_what_is_left_open_has_a_note(text, note):
    assert note in "\n".join(REPLAY.tools_codec().notes(profspec.decode(text.encode())))
    assert note in shown(text.encode())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_identified_as_such(encoding):
    with pytest.raises(InvalidInputError, match="UTF-16"):
        profspec.identify(REAL.decode().encode(encoding))


def test_a_small_document_cannot_ask_for_a_huge_file():
    method = {"holder": "a", "name": "b", "descriptor": "()V", "free_slots": 500_000}
    with pytest.raises(InvalidInputError, match="2,500,000 free slots; the limit"):
        built({"format": "hotspot-replay", "variant": "jdk21", "methods": [method] * 5})


def test_a_long_name_is_not_repeated_without_bound():
    cells = "0x10002 0x0 " * 100 + TAIL
    data = line(cells, "oops 0 methods 0", f"{'a' * 100_000} b ()V 2 1").encode()
    assert sum(len(finding.message) for finding in profspec.check(data)) < len(data)
    made = profspec.generate("hotspot-mdo", 1, size=100_000).data
    with pytest.raises(UsageError, match="64 MiB of names"):
        profspec.decode(made, None, "jdk21", names={"0x10": "a" * 60_000})


def test_an_edited_line_cannot_differ_in_form_from_those_that_are_kept():
    document = dumped(PLAIN.encode())
    document["methods"][0]["opaque"] += "00" * 8
    with pytest.raises(InvalidInputError, match="HS-REPLAY-ONE-JVM"):
        built(document)


def test_a_line_of_jhsdb_is_not_kept_beside_one_of_the_jvm():
    document = dumped(JHSDB) | {"is_from_jhsdb": False}
    for method in document["methods"]:
        method["opaque"] = None
    assert not dumped(built(document))["is_from_jhsdb"]
    with pytest.raises(InvalidInputError):
        built(dumped(JHSDB) | {"is_from_jhsdb": False})


def test_counters_of_0_are_refused_if_a_candidate_would_read_others():
    document = dumped(line(orig={0: 1, 4: 1}).encode())
    document |= {"variant": None, "candidates": ["jdk11", "jdk17"]}
    document["methods"][0]["counters"] = {"decompiles": 0}
    with pytest.raises(InvalidInputError, match="place of the counters is not known"):
        built(document)
