"""A failure, as the runner explains it while the site is built."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from .summaries import ROOT

_FAILURE = re.compile(r"^== .*?^  rerun .*?$", re.MULTILINE | re.DOTALL)


class FailureDirective(SphinxDirective):
    required_arguments = 2
    option_spec = dict.fromkeys(("old", "new"), directives.unchanged_required)

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        adapter, case = self.arguments
        source = (ROOT / adapter).read_text(encoding="utf-8")
        output = _run(source.replace(self.options["old"], self.options["new"]), case)
        if not (failure := _FAILURE.search(output)):
            raise self.error(f"the edited {adapter} does not fail {case}:\n{output}")
        return [nodes.literal_block(text=failure[0], language="text", classes=["failure"])]


def _run(adapter: str, case: str) -> str:
    runner = [sys.executable, "-m", "profspec_conformance", "run", "--name", case]
    # The runner repeats the command, so it must hold no path of this machine.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    with TemporaryDirectory() as folder:
        Path(folder, "my_adapter.py").write_text(adapter, encoding="utf-8")
        return subprocess.run(
            [*runner, "python", "my_adapter.py"],
            cwd=folder,
            env={"PATH": path, "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
