"""Cases from replay files whose counters and trap history the JVM also wrote to a log."""

import json
import re

from casegen.builder import Cases
from casegen.hotspot import printed
from casegen.hotspot.captured import CAPTURED, UPSTREAM, add_captured
from casegen.hotspot.replays import told
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

LOGGED = CAPTURED / "logged"


def history_in(task: str) -> Json:
    """What a `<task>` element of `-XX:+LogCompilation` says of the method that it compiles."""
    numbers = {key: int(number) for key, number in re.findall(r"(\w+)='(\d+)'", task)}
    traps = {key.removesuffix("_traps"): n for key, n in numbers.items() if key.endswith("_traps")}
    return {"counters": {"decompiles": numbers["decompiles"]}, "trap_history": traps}


def add(cases: Cases) -> None:
    said = json.loads((UPSTREAM / "logged.json").read_bytes())
    for jdk, variant in (("8", "jdk8"), ("11.0.9", "jdk11"), ("17", "jdk17")):
        name = f"jdk{jdk}-Flow.traps"
        about = f"The counters and the history in JDK {jdk}, against its compilation log."
        known = {"Flow::traps": history_in(said[name])}
        _add(cases, f"logged-{name}", name, about, "HS-REPLAY-ORIG HS-HISTORY", known, variant)
    for jdk in ("26", "27"):
        name = f"jdk{jdk}-Late.loop"
        about = f"JDK {jdk} counts a trap for a reason that earlier releases lack."
        traps = sum("short_running_loop" in line for line in said[name])
        known = {"Late::loop": {"trap_history": {"short_running_long_loop": traps}}}
        rules = "HS-REPLAY-RELEASE HS-REPLAY-ORIG HS-HISTORY"
        _add(cases, f"history-{name}", name, about, rules, known, "jdk25", jdk=int(jdk))
    known = {method: _main_area(lines) for method, lines in said["jdk17-jhsdb"].items()}
    about = "What `jhsdb` prints for seven compiled methods, against PrintMethodData."
    _add(cases, "whole-jdk17-jhsdb", "jdk17-jhsdb", about, "HS-REPLAY-JHSDB", known, "jdk17")
    about, rule = "`jhsdb` writes no `JvmtiExport` line.", "HS-REPLAY-IDENTIFY"
    cases.like(
        cases["decode/captured/whole-jdk17-jhsdb"],
        op="identify",
        about=about,
        rules=rule,
        input={},
        is_partial=True,
        expected={"format": "hotspot-replay"},
    )
    about, rule = "An early build of JDK 28 writes `version 3`.", "HS-REPLAY-VERSION"
    data = Data(file="captured/logged/jdk28ea-Arr.work.log.xz")
    fields = told("jdk25") | {"origin": "captured", "format": "hotspot-replay", "rejected": rule}
    cases.add("decode", "captured/whole-jdk28ea-Arr.work", about, rule, data, **fields)


def _main_area(lines: list[str]) -> Json:
    (decompiles,) = re.findall(r"decompile_count: +(\d+)", "\n".join(lines)) or [0]
    records = printed.areas(lines, 17)["records"]
    return {"counters": {"decompiles": int(decompiles)}, "records": records, "arg_info": None}


def _add(
    cases: Cases,
    name: str,
    file: str,
    about: str,
    rules: str,
    known: Json,
    variant: str,
    **options: int,
) -> None:
    text = read_input(LOGGED / f"{file}.log.xz").decode()
    methods = re.findall(r"^ciMethodData (\S+) (\S+)", text, re.MULTILINE)
    expected = {"methods": [known.get("::".join(method), {}) for method in methods]}
    data = Data(file=f"captured/logged/{file}.log.xz")
    fields = {"format": "hotspot-replay", "data": data, "expected": expected}
    add_captured(cases, "decode", name, about, rules, **fields, **told(variant, **options))
