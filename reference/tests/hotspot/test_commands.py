"""What a person sees who holds a replay file or an object."""

import json
import lzma
import re
from pathlib import Path

import pytest
from kaitaistruct import ConsistencyNotCheckedError
from msgspec.structs import replace

import profspec
from casegen.hotspot import documents, replays
from casegen.hotspot.captured import CAPTURED, captures
from casegen.hotspot.points import newest
from profspec import registry
from profspec.diff import diff
from profspec.documents import to_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.hotspot.codec.records.walk import walk
from profspec.hotspot.tools import detect_layout
from profspec.hotspot.variants import preset
from profspec.schema import kaitai

GUIDE = (Path(__file__).parents[3] / "docs/guides/read-a-replay-file.md").read_text(
    encoding="utf-8"
)
REPLAY, OBJECT = map(registry.find_format, ("hotspot-replay", "hotspot-mdo"))
TRAPS = CAPTURED / "jdk17-jvmci-Flow.traps.mdo"


def log(name):
    return lzma.decompress((CAPTURED / f"{name}.log.xz").read_bytes())


def built(document, variant=None):
    return profspec.encode(profspec.read_document(to_text(document)), variant)


def test_the_guides_document_builds():
    (text,) = re.findall(r"```json\n(.*?)```", GUIDE, re.DOTALL)
    branch, call, _ = to_json(profspec.decode(built(json.loads(text))))["methods"][0]["records"]
    assert (branch["target"], branch["profile"]["branch_taken_probability"]) == (21, 0.01)
    assert call["profile"]["type_profile"]["items"] == [
        {"name": "java/util/ArrayList", "probability": 1}
    ]


@pytest.mark.parametrize(
    "wanted",
    [
        "polluted",
        "Flow.polluted",
        "Flow::polluted",
        "POLLU",
        "Flow polluted (LFlow$A;)I",
        "Flow.polluted(Flow$A)",
    ],
)
def test_show_narrows_to_one_method(wanted):
    shown = "\n".join(
        REPLAY.views().show(log("jdk21-types222-Flow.speculates"), None, {"method": wanted})
    )
    assert re.findall(r"^Flow\.\w+", shown, re.MULTILINE) == ["Flow.polluted"]
    assert "megamorphic" in shown
    assert "failed type speculation in Flow.speculates(Flow$A); trap: class_check" in shown


def test_show_says_that_no_method_matches():
    with pytest.raises(UsageError, match="none of the file's 2 profiles"):
        list(REPLAY.views().show(log("jdk21-types222-Flow.speculates"), None, {"method": "absent"}))


def test_show_does_not_take_failed_checks_for_other_classes():
    data = (CAPTURED / "jdk17x32-default-Shapes.casts.mdo").read_bytes()
    shown = "\n".join(OBJECT.views().show(data, "jdk17-32bit", {}))
    assert re.search(r"failed 1,706 times; null seen\n +75.0% unnamed", shown)


def test_an_undecided_reason_is_shown_with_each_meaning():
    shown = "\n".join(REPLAY.views().show(replays.line(orig={39: 2}).encode(), None, {}))
    assert "reason 23 (unstable_fused_if in JDK 11; unstable_if in JDK 17, 18-21): 2" in shown


def test_a_cut_file_is_named_and_still_shown(command):
    data = log("jdk17-types222-Flow.speculates")
    cut = data[: data.rindex(b" oops ") - 9]
    number = cut.count(b"\n") + 1
    status, output, _ = command("check", "-", data=cut)
    assert status == 1
    assert f"line {number}: the last line is cut short" in output
    status, output, error = command("show", "-", data=cut)
    assert (status, len(re.findall(r"^Flow\.", output, re.MULTILINE))) == (1, 1)
    assert "HS-REPLAY-CUT" in error


@pytest.mark.parametrize("text", [replays.PLAIN, replays.OLD], ids=["jdk17", "jdk8"])
def test_no_cut_gives_a_wrong_profile(text):
    whole = profspec.decode(text.encode()).methods
    for end in range(text.index("\n") + 1, len(text)):
        if not any(f.rule == "HS-REPLAY-CUT" for f in profspec.check(text[:end].encode())):
            methods = profspec.decode(text[:end].encode()).methods
            assert methods == whole[: len(methods)]


def test_a_tiny_file_gets_the_default_width_and_a_note(command):
    status, output, error = command("dump", "-", data=log("jdk17-names-Names.lambdas"))
    assert (status, json.loads(output)["other_widths"]) == (0, [3, 4, 5])
    assert "widths 2, 3, 4, 5 all fit" in error
    assert "--type-profile-width" in error


def test_a_tiny_file_that_the_default_does_not_fit_asks_for_the_width():
    data = captures()["jdk17-width0-Shapes.casts"]["replay_line"]
    assert profspec.decode(data.encode()).layout.type_profile_width == 0
    rows = " ".join(f"0x7f0010000{n}00 0x5" for n in (1, 2, 3))
    line = replays.line(f"0x10005 0x0 0x0 {rows} {replays.TAIL}", "oops 3 3 A 5 B 7 C methods 0")
    with pytest.raises(UsageError, match=r"widths 3, 4, 5, 6 all fit.*--type-profile-width"):
        profspec.decode(line.encode())
    assert profspec.decode(line.encode(), type_profile_width=4).methods[0].free_slots == 4


def test_an_object_asks_for_its_variant_and_takes_names(tmp_path, command):
    status, _, error = command("dump", TRAPS)
    assert status == 2
    assert "give --variant (this one is valid as jdk17, jdk21)" in error
    names = tmp_path / "names.json"
    names.write_text(json.dumps(captures()[TRAPS.stem]["klasses"]))
    assert "100.0% Flow$A" in command("show", TRAPS, "--variant", "jdk17", "--names", names)[1]


def test_a_variant_alone_takes_a_short_copy_for_an_object():
    (finding,) = profspec.check(TRAPS.read_bytes()[:100], None, "jdk17")
    assert (finding.rule, finding.offset) == ("HS-OBJECT-SIZE", 100)


def test_a_wrong_variant_is_pointed_out():
    with pytest.raises(InvalidInputError, match="valid with --variant jdk17 or jdk21"):
        profspec.decode(TRAPS.read_bytes(), None, "jdk8")
    data = log("jdk25-crash-Shapes.casts")
    (finding,) = profspec.check(data, None, "jdk21")
    assert "valid with no --variant" in finding.message
    with pytest.raises(InvalidInputError, match="valid with no --variant"):
        list(REPLAY.views().show(data, None, {"type_profile_width": 4}))


def test_a_file_that_several_jdks_write_asks_for_the_number():
    reasons = profspec.identify(log("jdk24-plain-TreeMap.merge")).reasons
    (reason,) = (each for each in reasons if each.startswith("JDK "))
    assert reason.endswith("(give it as --jdk N)")


def test_a_ruined_file_is_walked_about_once_and_each_line_is_named(monkeypatch):
    walks, areas_of = [], detect_layout.areas_of
    monkeypatch.setattr(detect_layout, "areas_of", lambda *a: walks.append(a) or areas_of(*a))
    ruined = replays.line(f"{replays.CALL} 0xe {replays.TAIL}") * 2000
    findings = list(profspec.check(f"{ruined}compile a/B run ()V -1 4\n".encode()))
    assert [finding.line for finding in findings] == list(range(1, 2001))
    assert 2000 <= len(walks) < 2 * 2000


def test_a_changed_record_cannot_be_written_unchecked():
    (record,) = walk((0x10001).to_bytes(8, "little"), preset("jdk17"))
    record.stored.bci = 2
    with pytest.raises(ConsistencyNotCheckedError):
        kaitai.write(record.stored, 8)


def test_a_wrong_width_is_pointed_out():
    data = (CAPTURED / "jdk17-types222-Shapes.calls.mdo").read_bytes()
    with pytest.raises(InvalidInputError, match="valid with --type-profile-width 4"):
        profspec.decode(data, None, "jdk17")


@pytest.mark.parametrize(
    ("at", "new", "rule", "offset"),
    [
        (0x130, b"\x0e", "HS-TAG", 0x130),
        (0x1F8, b"\x06", "HS-BOUNDS", 0x1F8),
        (0x1FB, b"\x80", "HS-LENGTH", 0x1F8),
    ],
)
def test_a_fault_has_its_offset_and_is_still_explained(at, new, rule, offset):
    data = TRAPS.read_bytes()
    data = data[:at] + new + data[at + 1 :]
    (finding,) = profspec.check(data, None, "jdk17")
    assert (finding.rule, finding.offset) == (rule, offset)
    assert max(span.offset for span in OBJECT.views().explain(data, "jdk17", {})) >= offset - 8


@pytest.mark.parametrize("variant", OBJECT.variants)
def test_explain_covers_every_kind_of_record_and_points_into_the_document(variant):
    is_newest = variant not in documents.VARIANTS
    data = built(newest.distinct(int(variant[3:])) if is_newest else documents.method_data(variant))
    spans, document = (
        sorted(OBJECT.views().explain(data, variant, {})),
        to_json(OBJECT.codec().decode(data, variant, {})),
    )
    assert [span.offset for span in spans] == [0, *(s.offset + s.size for s in spans[:-1])]
    assert spans[-1].offset + spans[-1].size == len(data)
    for meaning in filter(None, (span.meaning for span in spans)):
        place = document
        for step in re.findall(r"\w+", meaning):
            place = place[int(step) if step.isdigit() else step]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"type_profile_width": 9}, "is 9, expected 0 to 8"),
        ({"names": []}, "expected an object"),
        ({"names": {"x": "A"}}, "at 'x'"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(UsageError, match=message):
        profspec.decode(TRAPS.read_bytes(), None, "jdk17", **options)


@pytest.mark.parametrize("end", ["\r", "\r\n", " \n\n"])
def test_any_line_end_gives_the_same_document(end):
    text = f"version 2\n{replays.PLAIN}"
    saved, clean = (profspec.decode(each.encode()) for each in (text.replace("\n", end), text))
    assert replace(saved, source=clean.source) == clean
    assert list(diff(saved, clean)) == []


@pytest.mark.parametrize(
    ("old", "new"), [(" ", "\xa0"), ("ciMethodData", "\x1b[31mciMethodData\x1b[m"), ("ci", "> ci")]
)
def test_a_disguised_profile_is_named_and_not_skipped(old, new):
    text = replays.PLAIN + replays.line().replace(old, new)
    with pytest.raises(InvalidInputError, match=r"line 5: .*non-breaking spaces"):
        profspec.decode(text.encode())


def test_utf_16_is_named_as_the_cause():
    with pytest.raises(InvalidInputError, match="UTF-16"):
        profspec.decode(replays.PLAIN.encode("utf-16"))


def test_converting_renumbers_flags_and_reasons_and_moves_counts():
    check = {"tag": 4, "bci": 1, "flags": ["exception_seen"], "nonprofiled_count": 9}
    source = {
        "format": "hotspot-mdo",
        "variant": "jdk11",
        "trap_history": {"unstable_if": 3},
        "records": [check],
    }
    data = built(source, "jdk25")
    assert (data[48 + 23], data[208 + 1], data[208 + 8]) == (3, 8, 9)
    back = profspec.encode(profspec.decode(data, None, "jdk25"), "jdk11")
    assert back == built(source)


@pytest.mark.parametrize(
    ("name", "own", "target", "path"),
    [
        ("jdk17-crash-Shapes.casts", "jdk17", "jdk25", r"records\[1\].count"),
        ("jdk25-crash-Shapes.casts", "jdk25", "jdk21", "handlers"),
        ("jdk17-types222-Flow.speculates", "jdk17", "jdk8", "parameters|traps"),
        ("jdk11-types222-Flow.speculates", None, "jdk25", "trap_history"),
        ("jdk17-names-Names.lambdas", None, "jdk25", "opaque"),
    ],
)
def test_converting_refuses_to_lose_data(name, own, target, path):
    with pytest.raises(InvalidInputError, match=rf"\.({path}): .*HS-WRITE-RANGE"):
        profspec.encode(profspec.decode(log(name), None, own), target)


@pytest.mark.parametrize("target", ["jdk11", "jdk17-32bit", "jdk25"])
def test_a_converted_replay_file_reads_as_its_new_variant(target):
    source = profspec.decode(log("jdk21-types222-Flow.speculates"))
    converted = profspec.decode(profspec.encode(source, target))
    assert target.removesuffix("-32bit") in converted.candidates
    for old, new in zip(source.methods, converted.methods, strict=True):
        assert [r.profile.type_profile for r in new.records] == [
            r.profile.type_profile for r in old.records
        ]


def test_a_damaged_count_is_blamed_with_the_sound_record_after_it():
    data = (CAPTURED / "jdk17-types222-Flow.switches.mdo").read_bytes()
    switch = profspec.decode(data, None, "jdk17", type_profile_width=4).records[0]
    for offset in (296, 304 + switch.position + 8):
        for change in (-16, 16) if offset == 296 else (-2, 2):
            damaged = data[:offset] + bytes([(data[offset] + change) % 256]) + data[offset + 1 :]
            findings = profspec.check(damaged, None, "jdk17", type_profile_width=4)
            assert offset in [finding.offset for finding in findings]


def test_only_an_object_is_identified_as_one():
    for path in CAPTURED.glob("*.mdo"):
        assert OBJECT.identifier().identify(path.read_bytes()), path.name
    assert OBJECT.identifier().identify(TRAPS.read_bytes()[:400])
    size = (1000).to_bytes(4, "little")
    for data in (size * 250, bytes(16) + size + b"\xff" * 980, "text\n".encode("utf-16-le") * 9999):
        assert OBJECT.identifier().identify(data) is None
