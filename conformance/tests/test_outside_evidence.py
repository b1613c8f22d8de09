"""The `confirms` marks, as the site reads them."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

import pytest

from profspec.rules import all_rules


@pytest.fixture(scope="module")
def backing():
    # An empty package stands in for the extension, whose __init__ needs Sphinx.
    package = sys.modules["without_sphinx"] = ModuleType("without_sphinx")
    package.__path__ = [str(Path(__file__).parents[2] / "docs" / "_ext" / "specsite")]
    return importlib.import_module("without_sphinx.backing")


def test_confirms_names_real_rules_and_marks_tests_of_real_output(backing):
    marks = backing.confirmations()
    assert marks
    assert [(m.test, rule) for m in marks for rule in m.rules if rule not in all_rules()] == []
    assert [m.test for m in marks if not (m.is_live or m.file.endswith("/test_evidence.py"))] == []


@pytest.mark.parametrize(
    ("before", "is_live"),
    [
        ("", False),
        ("@pytest.mark.live", True),
        ("pytestmark = pytest.mark.live", True),
        ("pytestmark = [pytest.mark.other, pytest.mark.live]", True),
        ("@pytest.mark.live\ndef test_other(): ...", False),
    ],
)
def test_a_test_is_live_by_its_own_mark_or_its_modules(backing, before, is_live):
    source = f"{before}\n@pytest.mark.confirms('A', 'B')\ndef test_it(): ..."
    (mark,) = backing.read_marks(source, "test_x.py")
    assert (mark.test, mark.rules, mark.is_live) == ("test_it", ("A", "B"), is_live)


@pytest.mark.parametrize(
    "source",
    [
        "@pytest.mark.confirms(*RULES)\ndef test_it(): ...",
        "@pytest.mark.confirms()\ndef test_it(): ...",
        "@pytest.mark.confirms('A')\ndef helper(): ...",
        "pytestmark = pytest.mark.confirms('A')",
    ],
)
def test_a_mark_that_cannot_be_read_is_an_error(backing, source):
    with pytest.raises(ValueError, match=r"test_x\.py:1: "):
        list(backing.read_marks(source, "test_x.py"))


def test_only_an_upstream_implementation_that_fails_no_case_backs_a_rule(backing):
    assert backing.backing_of("CG-SYNTAX").adapters == ["Valgrind"]
    assert backing.backing_of("HS-LENGTH").adapters == []  # JVMCI fails it
    assert backing.backing_of("O64-VERSION").adapters == []  # only this project's readers pass it
    assert backing.backing_of("GHC-SET-CCC").adapters == []  # the adapter's own work
