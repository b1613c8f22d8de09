"""The examples on the general pages of the manual run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert found
    return "\n".join(found)


@pytest.mark.parametrize(
    ("page", "made"),
    [
        ("guides/make-fixtures.md", "full.json"),
        ("guides/inspect-a-file.md", "run.html"),
        ("guides/merge-open64-runs.md", "merged.instr0.fb"),
    ],
)
def test_the_commands(page, made, tmp_path):
    (tmp_path / "loop.json").write_text(blocks("guides/make-fixtures.md", "json"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["sh", "-ec", blocks(page, "sh")]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    assert (tmp_path / made).stat().st_size > 0


def test_the_library_page():
    names = {}
    exec(blocks("reference/library.md", "python"), names)
    assert len(names["taken"]) > 0
