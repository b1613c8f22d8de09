"""What users stored keeps opening. The samples in stored/ are never edited or made again."""

import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from profspec.errors import UsageError
from profspec_conformance.judging.known import read_known, write_known
from profspec_conformance.reports.report import read_report, to_json_text
from profspec_conformance.schemas import schema_folder
from profspec_conformance.suite.cases import load_cases
from tests.runner_kit import SAMPLES, command_line

pytestmark = pytest.mark.usefixtures("own_folder")
FIRST = SAMPLES / "1"


def read_manifest(path):
    return [(case.stored, case.input(), case.expected()) for case in load_cases([path.parent])]


KINDS = [
    ("report.json", "report", "report_version", read_report),
    ("../2/report.json", "report", "report_version", read_report),
    ("known-failures.json", "known-failures", "known_failures_version", read_known),
    ("../2/known-failures.json", "known-failures", "known_failures_version", read_known),
    ("exported/manifest.cases.json", "cases", "manifest_version", read_manifest),
    (
        min(FIRST.glob("saved/*.json")).relative_to(FIRST),
        "cases",
        "manifest_version",
        read_manifest,
    ),
]


@pytest.mark.parametrize(("name", "schema", "key", "read"), KINDS)
class TestEachKind:
    def test_it_fits_its_schema(self, name, schema, key, read):
        validator = Draft202012Validator(
            json.loads((schema_folder() / "stored" / f"{schema}.json").read_bytes())
        )
        content = json.loads((FIRST / name).read_bytes())
        validator.validate(content)
        assert not validator.is_valid(content | {key: 3})

    def test_an_editor_changes_nothing(self, name, schema, key, read):
        for path in Path(shutil.copytree(SAMPLES, "copy")).rglob("*.json"):
            path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
        assert read("copy/1" / Path(name)) == read(FIRST / name)

    def test_a_later_version_is_refused_by_name(self, name, schema, key, read):
        later = Path("later.cases.json")
        later.write_text(json.dumps({"something_new": 1, key: 3}))
        with pytest.raises(UsageError, match=f"{key} is 3, .* reads up to [12]; upgrade profspec"):
            read(later)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_report_opens_whole(version):
    path = SAMPLES / version / "report.json"
    assert json.loads(to_json_text(read_report(path))) == json.loads(path.read_bytes())


def test_known_failures_open_whole():
    (entry,) = read_known(FIRST / "known-failures.json").values()
    assert entry.case == "open64/decode/captured/whirl-key-lp64-large"
    assert entry.reason == "wrong answer at $.units[0].tables.branch[0].taken [O64-BRANCH]"
    assert entry.fault == "wrong answer"


def test_known_failures_of_version_2_open_whole():
    sample = SAMPLES / "2" / "known-failures.json"
    write_known(Path("again.json"), read_known(sample).values())
    assert Path("again.json").read_bytes() == sample.read_bytes()


def test_exported_and_saved_cases_still_run():
    done = command_line("run", "--cases", FIRST / "exported", "--cases", FIRST / "saved")
    assert "6 passed, 0 failed, 0 unclaimed" in done.stdout
