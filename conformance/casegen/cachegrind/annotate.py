"""Ask the `cg_annotate` on the PATH about the cases' output files, and keep its answers."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from casegen.cachegrind.common import CAPTURED, UPSTREAM
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases

ANSWERS = UPSTREAM / "cg_annotate.json"
_PREFIX = "cachegrind/decode/out/"
_SHARE = re.compile(r"\([^()]*(?:%|n/a)[^()]*\)")
_ROW = re.compile(r"[<> ]*(-?[\d,]+) +(?:(?:-?[\d,]+|\.) +)*(\S.*)")


def output_files() -> dict[str, Case]:
    cases = load_cases([CAPTURED.parent])
    return {case.name.removeprefix(_PREFIX): case for case in cases if _PREFIX in case.name}


def installed_version() -> str:
    printed = subprocess.run(["cg_annotate", "--version"], capture_output=True, text=True)
    return (printed.stdout + printed.stderr).strip().removeprefix("cg_annotate-")


def ask(data: bytes) -> Json:
    """`refused`, `warned`, or the first event's count for each `file:function` that has any."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "out").write_bytes(data)
        command = ["cg_annotate", "--auto=no", "--threshold=0", "out"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode or done.stderr:
        return "refused" if done.returncode else "warned"
    printed = done.stdout.decode(errors="replace")
    table = printed.partition("file:function\n")[2].partition("-- Function:file")[0]
    counts, file = {}, ""
    for line in table.split("\n"):
        row = _ROW.fullmatch(_SHARE.sub("", line).rstrip())
        # From 3.21, a file of several functions has a row of its own, and they follow it.
        if row and row[2].endswith(":"):
            file = row[2]
        elif row and row[1] != "0":
            name = file + row[2] if file and not line.startswith("<") else row[2]
            counts[name] = row[1].replace(",", "")
    return dict(sorted(counts.items()))


def ask_about_all() -> dict[str, Json]:
    return {name: ask(case.data() or b"") for name, case in sorted(output_files().items())}


if __name__ == "__main__":
    answers = json.loads(ANSWERS.read_bytes()) | {installed_version(): ask_about_all()}
    ANSWERS.write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")
