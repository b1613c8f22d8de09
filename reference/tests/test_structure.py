"""The shape of the code that the import contracts cannot state without naming every area."""

from collections import Counter
from pathlib import Path

import grimp
import pytest

from profspec import registry

ROOT = Path(__file__).parents[2]
MOST_MODULES = 15


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph("profspec", "profspec_conformance", cache_dir=None)


@pytest.mark.parametrize("area", registry.areas())
def test_only_the_registry_and_its_own_commands_import_an_area(imports, area):
    inside = {f"profspec.{area}", *imports.find_descendants(f"profspec.{area}")}
    importers = {
        each for name in inside for each in imports.find_modules_that_directly_import(name)
    }
    others = {each for each in importers - inside if each.split(".")[1:3] != ["cli", area]}
    assert others == {"profspec.registry"}


def test_no_folder_holds_too_many_modules_to_take_in():
    folders = Counter(
        module.parent.relative_to(ROOT).as_posix()
        for top in ("reference/profspec", "conformance/profspec_conformance", "conformance/casegen")
        for module in (ROOT / top).rglob("[!_]*.py")
        if "generated" not in module.parts
    )
    assert len(folders) > 10
    assert {name: count for name, count in folders.items() if count > MOST_MODULES} == {}
