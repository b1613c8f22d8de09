"""Ask the `cg_annotate` on the PATH about the cases' output files, and keep its answers."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from casegen.cachegrind.common import CAPTURED, OUT, UPSTREAM
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases

ANSWERS = UPSTREAM / "cg_annotate.json"
REFUSALS = UPSTREAM / "cg_annotate_refusals.json"
_PREFIX = "cachegrind/decode/out/"
_SHARE = re.compile(r"\([^()]*(?:%|n/a)[^()]*\)")
_ROW = re.compile(r"[<> ]*(-?[\d,]+) +(?:(?:-?[\d,]+|\.) +)*(\S.*)")


def output_files() -> dict[str, Case]:
    cases = load_cases([CAPTURED.parent])
    return {case.name.removeprefix(_PREFIX): case for case in cases if _PREFIX in case.name}


def valid_files() -> dict[str, Case]:
    """Every valid file that a reader is given, by the last word of its case's name.

    Medleys are left out, since they mix what only one version reads with what only the other does.
    """
    return {
        case.name.rpartition("/")[2]: case
        for case in load_cases([CAPTURED.parent])
        if (case.stored.format, case.stored.op) == (OUT, "decode")
        and not case.stored.rejected
        and "/medleys/" not in case.name
    }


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


def refusals() -> list[str]:
    return sorted(
        name for name, case in valid_files().items() if ask(case.data() or b"") == "refused"
    )


if __name__ == "__main__":
    for file, answer in ((ANSWERS, ask_about_all()), (REFUSALS, refusals())):
        kept = json.loads(file.read_bytes()) | {installed_version(): answer}
        file.write_text(json.dumps(kept, indent=1) + "\n", encoding="utf-8")
