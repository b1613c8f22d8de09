"""Run the real implementations, and rewrite each one's known-failures.json and summary.json.

    python -m conformance.adapters.refresh [NAME...]

Reasons that are there are kept, and a list of an older version is migrated.
The exit status is 1 while a failure still needs one.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Json = Any

FOLDER = Path(__file__).parent
ROOT = FOLDER.parents[1]
IMPLEMENTATIONS = tomllib.loads((FOLDER / "implementations.toml").read_text(encoding="utf-8"))
UNTRACED = "Not traced to its cause."
# A compiler or a JVM starts inside some replies, on a machine that may be busy.
TIMEOUTS = ("--start-timeout", "120", "--timeout", "60")


def run(name: str, *options: str) -> Json:
    """The runner's report on an implementation, held to its known failures."""
    entry, claim = IMPLEMENTATIONS[name], FOLDER / name / "claim"
    with tempfile.TemporaryDirectory() as build:
        values = {"python": sys.executable, "build": build}
        if claim.exists():
            values["claim"] = claim.read_text(encoding="utf-8").strip()

        def words(key: str) -> list[str]:
            return [word.format_map(values) for word in entry[key].split()]

        if "prepare" in entry:
            subprocess.run(words("prepare"), cwd=ROOT, check=True)
        report = Path(build, "report.json")
        command = [
            *(sys.executable, "-m", "profspec_conformance", "run", *TIMEOUTS, *options),
            *("--known-failures", str(FOLDER / name / "known-failures.json")),
            *("--json", str(report), *words("run")),
        ]
        subprocess.run(command, cwd=ROOT, check=False)
        if not report.exists():
            raise SystemExit(f"{name}: the run ended without a report")
        return json.loads(report.read_bytes())


def summarise(name: str, report: Json) -> Json:
    """What the site shows of a report: its failures by reason, and its counts by rule."""
    failures = defaultdict(list)
    for case in report["cases"]:
        if case["status"] == "known failure":
            failures[case["reason"]].append(case)
    reasons = sorted(failures, key=lambda reason: (-len(failures[reason]), reason))
    cited = [{rule for case in failures[reason] for rule in case["rules"]} for reason in reasons]
    own_rules = IMPLEMENTATIONS[name].get("own_rules", [])
    rules = {
        rule: {
            "passed": counts["passed"],
            "failed": counts["known"],
            "findings": [index for index, each in enumerate(cited) if rule in each],
        }
        for rule, counts in sorted((key, each["counts"]) for key, each in report["rules"].items())
        if counts["passed"] + counts["known"]
        and not any(fnmatchcase(rule, pattern) for pattern in own_rules)
    }
    return {
        "version": report["adapter"]["version"],
        "level": report["level"],
        "passed": report["counts"]["passed"],
        "failed": report["counts"]["known"],
        "findings": [_finding(reason, failures[reason]) for reason in reasons],
        "rules": rules,
    }


def _finding(reason: str, cases: list[Json]) -> Json:
    direct = [case for case in cases if case["failure"]["fault"] != "parent failed"]
    smallest = min(direct or cases, key=lambda case: (case["failure"]["size"], case["name"]))
    return {"reason": reason, "cases": len(cases), "smallest": smallest["name"]}


def to_text(summary: Json) -> str:
    """JSON with a rule on each line, so that a change makes a small diff."""
    head = json.dumps(summary | {"rules": {}}, indent=2, ensure_ascii=False).removesuffix("}\n}")
    lines = (f'\n    "{rule}": {json.dumps(each)}' for rule, each in summary["rules"].items())
    return head + ",".join(lines) + "\n  }\n}\n"


def refresh(name: str) -> bool:
    """Whether the run succeeded, with a reason for every failure."""
    reason = IMPLEMENTATIONS[name].get("usual_reason", UNTRACED)
    report = run(name, "--prune-known-failures", "--reason", reason)
    if not report["is_success"]:
        return False
    (FOLDER / name / "summary.json").write_text(to_text(summarise(name, report)), encoding="utf-8")
    untraced = [case["name"] for case in report["cases"] if case.get("reason") == UNTRACED]
    for case in untraced:
        print(f"{name}/known-failures.json: give {case} a reason, then run again", file=sys.stderr)
    return not untraced


if __name__ == "__main__":
    names = sys.argv[1:] or list(IMPLEMENTATIONS)
    if unknown := set(names) - set(IMPLEMENTATIONS):
        sys.exit(f"{', '.join(unknown)}: not one of {', '.join(IMPLEMENTATIONS)}")
    unfinished = [name for name in names if not refresh(name)]
    sys.exit(f"Not finished: {', '.join(unfinished)}" if unfinished else 0)
