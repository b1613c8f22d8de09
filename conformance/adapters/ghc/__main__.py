"""GHC's profiling runtime, which ccs_oracle.c drives with a script. This renumbers its ids."""

import json
import platform
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from ..serving import Json, RejectedError, serve

ORACLE = Path(__file__).parents[2] / "casegen" / "ghc" / "ccs_oracle.c"
COUNTERS = ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks")
BAD_SCRIPT = 2
LINE = re.compile(
    rb"|#.*|(cc|caf|set) [^ \0]+|scc [^ \0]+ [01] [01]"
    rb"|(save|restore|enter) [0-9]{1,3}|(alloc|ticks) [0-9]{1,18}"
)


def check_lines(script: str) -> None:
    """The driver parses with `sscanf`, which takes much that is no line of a script."""
    for line in script.encode().split(b"\n"):
        if not LINE.fullmatch(b" ".join(line.split())):
            raise RejectedError(f"no form fits the line {line!r}")


def link(folder: Path) -> None:
    shutil.copy(ORACLE, folder)
    options = ["-v0", "-prof", "-no-hs-main", "-optc-DPROFILING", "-o", "oracle"]
    subprocess.run(["ghc", *options, ORACLE.name], cwd=folder, check=True)


def answer(folder: Path, op: str, given: Json) -> Json:
    check_lines(given["script"])
    # -V0 stops the timer, whose ticks would differ from run to run.
    command = [str(folder / "oracle"), "+RTS", "-V0", f"-{given.get('report', 'p')}"]
    done = subprocess.run(
        command, cwd=folder, input=given["script"], capture_output=True, encoding="utf-8"
    )
    if done.returncode == BAD_SCRIPT:
        raise RejectedError(done.stderr)
    done.check_returncode()
    return renumbered(json.loads(done.stdout), given["script"])


def renumbered(printed: Json, script: str) -> Json:
    """Real ids depend on the libraries that are linked in, so each becomes its rank."""
    # Bytes are split at ASCII's white space alone, as a script is.
    lines = map(bytes.split, script.encode().split(b"\n"))
    labels = [tokens[1].decode() for tokens in lines if tokens[:1] in ([b"cc"], [b"caf"])]
    centres = {label: number for number, label in enumerate([*labels, "MAIN"], 1)}
    real = sorted(stack["ccsID"] for stack in printed["before_report"])
    ids = {number: rank for rank, number in enumerate(real)}

    def stack(each: Json) -> Json:
        return {
            "id": ids[each["ccsID"]],
            "cost_centre": centres[each["cc"]],
            "parent": ids.get(each["prevStack"]),
            "root": ids[each["root"]],
            "selected": 1,
            **{key: each[key] for key in ("depth", *COUNTERS)},
            "index_table": [
                {"stack": ids[number], "is_back_edge": is_back_edge}
                for _, number, is_back_edge in each["indexTable"]
            ],
        }

    return {
        "current": [ids[number] for number in printed["current_after_each_op"]],
        **{key: list(map(stack, printed[key])) for key in ("before_report", "after_report")},
    }


if __name__ == "__main__":
    version = subprocess.check_output(["ghc", "--numeric-version"], text=True).strip()
    claim = {"format": "ghc-memory", "operations": ["run-stacks"], "variants": [platform.machine()]}
    with tempfile.TemporaryDirectory() as name:
        link(Path(name))
        serve("ghc-runtime", version, claim, partial(answer, Path(name)))
