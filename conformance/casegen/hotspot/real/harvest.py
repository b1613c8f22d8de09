"""Keep the few real objects that reach cover points which no captured case reaches yet.

In conformance/, run `python -m casegen.hotspot.real.harvest JDK...` with the folders of JDKs from
11 on, and then make the cases as `agree.py` says. What is already kept stays.
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import profspec
from casegen.cover import coverage
from casegen.hotspot.real import host
from casegen.hotspot.real.cases import FOLDER, SAID
from profspec.documents import to_json
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.document import MethodData
from profspec.hotspot.jvm import read_profiles
from profspec.native.live import LiveProcess
from profspec.values.edges import edges_of
from profspec.values.places import places_in, root_of, values_in
from profspec.values.scalars import Json

_LARGEST = 1200
_OWN = "hotspot-mdo decode wide: "
_ROOT = root_of(MethodData)
_EDGES = {place.name: list(edges_of(place)) for place in places_in(_ROOT)}
_TRAPPING = (
    *("-XX:-TieredCompilation", "-XX:-UseOnStackReplacement", "-XX:CompileCommand=quiet"),
    *("-XX:CompileCommand=dontinline,Late::*", "-XX:+LogCompilation", "-XX:LogFile=log.xml"),
)
_OF_PROFILE = re.compile(r" *\d+ *bci: | {12}|.*(parameter types|ParametersType)|  decompile_count")
"""The lines to keep of what a JVM prints. The others are bytecodes."""


class Found(NamedTuple):
    name: str
    data: bytes
    said: Json


def _objects(jdk: Path, folder: Path, tasks: Sequence[str], more: Sequence[str]) -> Iterator[Found]:
    """Not those of the JDK's library, which runs on until the JVM has printed them."""
    options = ["-Xbatch", "-XX:TypeProfileLevel=222", *host.PRINTING, *more]
    with host.running(jdk, folder, tasks, options) as process:
        with LiveProcess(process.pid) as view:
            document, objects, variant = read_profiles(view)
        printed = host.printed_at_end(process)
    for method, data in zip(document.methods, objects, strict=True):
        if document.jvm and not re.match(rb"(java|jdk|sun)/|.*\$\$", method.holder):
            heading = host.heading_of(method)
            said = {
                "release": str(document.jvm.release),
                "variant": variant,
                "method": heading,
                "names": {hex(x.address or 0): str(x.name) for x in pointers_in(method) if x.name},
                "printed": list(filter(_OF_PROFILE.match, printed[heading])),
            }
            short = re.sub(r"[^\w.]+", "", f"{str(method.holder).split('/')[-1]}.{method.name}")
            yield Found(f"{variant}-{short}", data, said)


def _with_history(jdk: Path, folder: Path) -> Iterator[Found]:
    """Two methods that trap, with the compiler's log of its last work on each."""
    host.compile_host(jdk, folder, ["Late.java"])
    for each in _objects(jdk, folder, ["Flow", "Late"], _TRAPPING):
        if (method := each.name.partition("-")[2]) in ("Flow.traps", "Late.loop"):
            log, words = (folder / "log.xml").read_text(), method.replace(".", " ")
            tasks = re.findall(rf"<task compile_id='(\d+)' method='{words} [^']*'(.*)", log)
            each.said["task"] = max(tasks, key=lambda task: int(task[0]))[1]
            yield each._replace(name=f"{each.name}-logged")


def _points(found: Found) -> set[str]:
    document = profspec.decode(found.data, None, found.said["variant"], names=found.said["names"])
    return {
        f"{_OWN}{place.name} {edge.name}"
        for place, _, value in values_in(_ROOT, to_json(document))
        for edge in _EDGES[place.name]
        if edge.is_reached_by(value)
    }


def _harvest(jdks: Sequence[Path]) -> None:
    wanted = {
        point.name
        for point, cases in coverage("hotspot").cases.items()
        if point.name.startswith(_OWN) and not any("/captured/" in name for name in cases)
    }
    kept: list[Found] = []
    others: list[Found] = []
    for jdk in jdks:
        with tempfile.TemporaryDirectory() as name:
            host.compile_host(jdk, folder := Path(name))
            others += _objects(jdk, folder, ["Flow", "Shapes", "shapes", "javac"], ())
            if others[-1].said["variant"] in ("jdk26", "jdk27"):
                kept += _with_history(jdk, folder)
    left = wanted.difference(*map(_points, kept))
    choice = [(each, _points(each) & left) for each in others if len(each.data) <= _LARGEST]
    while choice := [(each, points & left) for each, points in choice if points & left]:
        best, points = max(choice, key=lambda pair: (len(pair[1]), -len(pair[0].data)))
        kept.append(best._replace(name=f"{best.name}-{len(best.data)}"))
        left -= points
    reached = f"{len(wanted - left)} of the {len(wanted)} points that no captured case did"
    print(f"{len(kept)} of {len(others):,} objects reach {reached}")
    said = json.loads(SAID.read_bytes())
    for each in kept:
        if each.name not in said:
            said[each.name] = each.said
            (FOLDER / f"{each.name}.mdo").write_bytes(each.data)
    rows = (f"{json.dumps(name)}: {json.dumps(said[name])}" for name in sorted(said))
    SAID.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    _harvest([Path(each) for each in sys.argv[1:]])
