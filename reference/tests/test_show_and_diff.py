"""`show` and `diff` of documents, several files at once, and `--top`."""

import gzip
import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest

import profspec
from profspec import registry
from profspec.cli.main import app
from profspec.documents import to_text
from profspec.hotspot.tools import replay_files
from profspec_conformance.suite.cases import load_cases
from tests.command_kit import invoke

WRITABLE = [format for format in registry.formats().values() if format.writable]
CALL = {"tag": 5, "bci": 9, "receivers": [{"name": f"a/{x}", "count": 5} for x in "XYZ"]}
WIDE = {"variant": "jdk17", "layout": {"type_profile_width": 4}}
METHOD = {"holder": "a/B", "name": "run", "descriptor": "()V", "records": [CALL]}
BY_HAND = {
    "open64": {"units": [{"name": "f", "tables": {"loop": [{"positive": 2, "back": 5}]}}]},
    "ghc-memory": {
        "cost_centres": [{"id": 1, "label": "MAIN"}, {"id": 2, "label": "f"}],
        "stacks": [
            {"id": 1, "cost_centre": 1},
            {"id": 2, "cost_centre": 2, "parent": 1, "time_ticks": 3},
        ],
    },
    "ghc-cost-centre": {"is_caf": True},
    "ghc-stack": {"scc_count": 2},
    "ghc-header": {"era": 3},
    "ghc-ipe": {"module": "M", "entries": [{"info": "0x10", "table_name": "f_info"}]},
    "hotspot-replay": WIDE | {"methods": [METHOD | {"counters": {"decompiles": 2}}]},
    "hotspot-mdo": WIDE | {"records": [{"tag": 7, "bci": 1, "taken": 3}]},
    **{name: {"records": [{"kind": "L", "address": "0x10"}]} for name in ("lackey", "din", "xdin")},
    "cachegrind-out": {"lines": [{"counts": {"Ir": 2}}, {"function": "f", "counts": {"Dr": 1}}]},
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, input=None):
    result = invoke(app, line.split(), input)
    return result.exit_code, result.stdout


def save(name, format, keys):
    Path(name).write_text(json.dumps(keys | {"format": format}))


def assert_dump_stands_for_file(data, flags):
    Path("file").write_bytes(data)
    Path("dump").write_text(run(f"dump file {flags}")[1])
    assert run(f"diff file dump {flags}") == run(f"diff dump file {flags}") == (0, "")
    assert run(f"show dump {flags}") == run(f"show file {flags}")


@pytest.mark.parametrize(
    ("format", "variant"), [(f.name, variant) for f in WRITABLE for variant in f.variants or [None]]
)
def test_a_dump_stands_for_its_file(format, variant):
    flags = f"--format {format}" + (f" --variant {variant}" if variant else "")
    assert_dump_stands_for_file(profspec.generate(format, 1, variant).data, flags)
    assert run("show dump") == run(f"show file {flags}")
    Path("other").write_bytes(profspec.generate(format, 2, variant).data)
    assert run(f"diff dump other {flags}") == run(f"diff file other {flags}") != (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("format", registry.formats())
def test_the_dump_of_every_valid_case_stands_for_its_file(format):
    cases = [
        case
        for case in load_cases()
        if (case.stored.format, case.stored.op) == (format, "decode") and not case.stored.rejected
    ]
    assert cases
    # The tools refuse on purpose these archives, whose members the specification passes over.
    for case in (each for each in cases if "named-like-objects" not in each.name):
        flags = {"format": format, "variant": case.stored.variant}
        for name, value in case.stored.input.get("options", {}).items():
            Path(name).write_text(json.dumps(value))
            flags[name.replace("_", "-")] = name if isinstance(value, dict) else value
        words = " ".join(f"--{flag} {value}" for flag, value in flags.items() if value is not None)
        assert_dump_stands_for_file(case.data(), words)


@pytest.mark.parametrize("format", [each.name for each in WRITABLE])
def test_a_document_by_hand_stands_for_the_file_that_it_builds(format):
    save("doc", format, BY_HAND[format])
    assert run("build doc -o file") == (0, "")
    flags = f"--format {format}" + (" --variant x86_64" if format.startswith("ghc") else "")
    if format.startswith("hotspot"):
        flags += " --variant jdk17 --type-profile-width 4"
    assert run(f"diff doc file {flags}") == run(f"diff file doc {flags}") == (0, "")
    assert run("show doc") == run(f"show file {flags}")


def test_a_replay_file_equals_a_document_that_knows_its_jvm_better():
    method = METHOD | {"records": [{"tag": 2, "bci": 1}], "counters": {"decompiles": 2}}
    save("doc", "hotspot-replay", {"variant": "jdk17", "methods": [method]})
    run("build doc -o file")
    assert len(profspec.decode(Path("file").read_bytes()).candidates) > 1
    assert run("diff doc file") == run("diff file doc") == (0, "")


def test_an_objects_document_keeps_its_names_and_widths():
    save("doc", "hotspot-mdo", WIDE | {"records": [CALL]})
    assert "33.3% a.Z" in run("show doc")[1]
    run("build doc -o file")
    assert run("diff file doc --variant jdk17 --type-profile-width 4") == (0, "")
    Path("other").write_text(Path("doc").read_text().replace("a/Z", "a/Q"))
    assert '\n\n$.records[bci 9].receivers["a/Z"]: ' in run("diff doc other")[1]


def test_an_objects_symbols_are_filled_in():
    centre = {"label": "f", "module": "M"}
    save("short", "ghc-object", {"cost_centres": [centre]})
    whole = {"variant": "x86_64", "cost_centres": [centre | {"symbol": "M_f_EXPR_cc"}]}
    save("whole", "ghc-object", whole)
    assert run("diff short whole") == (0, "")
    assert run("show short") == run("show whole")


def test_a_tools_replay_document_needs_no_file():
    document = profspec.decode(profspec.generate("hotspot-replay", 1, "jdk21").data)
    Path("doc").write_bytes(to_text(document))
    with patch.object(replay_files, "encode", side_effect=AssertionError):
        assert run("show doc")[0] == run("diff doc doc")[0] == 0


def test_diff_takes_a_method():
    for name, count in ("a", 1), ("b", 2):
        methods = [METHOD, METHOD | {"name": "runner", "count": count}]
        save(name, "hotspot-replay", WIDE | {"methods": methods})
    assert run("diff a b --method B.run") == (0, "")
    assert run("diff a b --method runner") == (1, '$.methods["a/B" "runner" "()V"].count: 1 -> 2\n')
    with pytest.raises(profspec.UsageError, match="neither file"):
        run("diff a b --method absent")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_document_as_saved_packed_or_piped(encoding):
    data = profspec.generate("open64", 1, size=100_000).data
    Path("file").write_bytes(data)
    last_key_first = dict(reversed(json.loads(to_text(profspec.decode(data))).items()))
    text = f"\n {json.dumps(last_key_first, indent=1)}".replace("\n", "\r\n").encode(encoding)
    Path("doc.gz").write_bytes(gzip.compress(text))
    assert run("show doc.gz") == run("show -", text) == run("show file")
    assert run("diff - file", text) == (0, "")


@pytest.mark.parametrize(
    ("command", "text", "words"),
    [
        ("show", '{"format": "open64",\n"units": [}', "line 2: not JSON"),
        ("show", '{"format": "open64", "unit": []}', "DOC-SCHEMA"),
        ("show", '{"units": []}', "JSON, but not a document"),
        ("identify", '{"format": "open64"}', "it seems to be a document"),
        ("check", '{"format": "open64"}', "`profspec build` makes its file"),
    ],
)
def test_what_is_said_of_json_that_is_not_taken(command, text, words):
    result = invoke(app, [command, "-"], text)
    assert result.exit_code == 1
    assert words in result.stdout + result.stderr


def test_a_log_that_starts_with_a_programs_json_is_no_document():
    log = '{"format": "din"}\n==1== Lackey, an example Valgrind tool\nI  00001000,4\n'
    assert run("show -", log)[1].startswith("lackey trace of 1 records")


def test_several_files():
    Path("good").write_text("0 1000\n1 2000\n")
    Path("bad").write_text("Dear diary\n")
    alone = run("show good")[1]
    shown = f"==> good <==\n{alone}\n==> bad <==\n\n==> good <==\n{alone}"
    assert run("show good bad good") == (1, shown)
    assert run("check good good") == (0, "good: valid\n" * 2)
    result = invoke(app, ["check", "missing", "bad", "good"])
    assert result.exit_code == 2
    assert result.stderr == "profspec: missing: cannot read: No such file or directory\n"
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == ["bad", "good"]


@pytest.mark.parametrize("format", ["open64", "ghc-memory", "ghc-ipe", "cachegrind-out"])
def test_top_cuts_each_ranking_and_counts_the_rest(format):
    Path("file").write_bytes(profspec.generate(format, 1, size=100_000).data)
    lengths, counted = [], []
    for flag in "--top 1", "", "--top 0":
        lines = run(f"show file {flag}")[1].splitlines()
        cuts = [re.match(r" *(?:and )?([\d,]+) more", line) for line in lines]
        lengths.append(cuts.count(None))
        counted.append(lengths[-1] + sum(int(cut[1].replace(",", "")) for cut in cuts if cut))
    assert lengths[0] < lengths[1] < lengths[2]
    assert counted == [lengths[2]] * 3
