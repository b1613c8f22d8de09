"""Cases from the objects that `harvest` kept, with what their JVMs printed of them."""

import json
import re

from casegen.builder import Cases
from casegen.hotspot import logged, printed
from casegen.hotspot.captured import CAPTURED, UPSTREAM, add_captured, rules_for
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

FOLDER = CAPTURED / "real"
SAID = UPSTREAM / "real.json"
_RENAMED = {"short_running_loop": "short_running_long_loop"}


def add(cases: Cases) -> None:
    for name, said in json.loads(SAID.read_bytes()).items():
        body = _known(said)
        add_captured(
            cases,
            "decode",
            f"real-{name}",
            f"The object of {said['method'].partition('(')[0]}, from JDK {said['release']}.",
            [*rules_for(body), "HS-OBJECT"],
            data=Data(file=f"captured/real/{name}.mdo"),
            input={"options": {"names": said["names"]}},
            expected={"format": "hotspot-mdo", "variant": said["variant"]} | body,
        )


def _known(said: Json) -> Json:
    areas = printed.areas(said["printed"], int(said["release"].partition(".")[0]))
    (decompiles,) = re.findall(r"decompile_count: +(\d+)", "\n".join(said["printed"])) or [0]
    body = {key: areas[key] for key in ("records", "parameters")}
    if "task" in said:
        history = logged.history_in(said["task"])["trap_history"].items()
        # A JVMCI build gives some reasons a second meaning, as in `bimorphic_or_…`.
        counts = ((reason.partition("_or_")[0], count) for reason, count in history)
        body["trap_history"] = {_RENAMED.get(reason, reason): count for reason, count in counts}
    return body | {"counters": {"decompiles": int(decompiles)}}
