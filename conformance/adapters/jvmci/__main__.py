"""JVMCI's reader of method data, which Ask.java points at the cells. This renames its answers."""

import json
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ..serving import Json, RejectedError, serve

PROGRAMS = Path(__file__).parents[2] / "casegen" / "hotspot" / "programs"
# JVMCI follows class pointers, so the classes that the cases name must be there to load.
SOURCES = ("Ask", "Capture", "Shapes", "Flow")
OPTIONS = (
    *("-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI", "--add-modules=jdk.internal.vm.ci"),
    # A small heap, given up on early, soon ends a walk that never moves on.
    *("-Xmx8m", "-XX:+UseParallelGC", "-XX:ParallelGCThreads=1", "-XX:GCTimeLimit=20"),
    *("-XX:GCHeapFreeLimit=50", "-XX:+ExitOnOutOfMemoryError", "-XX:-CreateCoredumpOnCrash"),
    *("-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.lang=ALL-UNNAMED"),
    *(
        f"--add-opens=jdk.internal.vm.ci/jdk.vm.ci.{package}=ALL-UNNAMED"
        for package in ("hotspot", "meta", "runtime")
    ),
)
TRUTH = {"TRUE": True, "FALSE": False, "UNKNOWN": None}


class Jvms(ExitStack):
    """A running `Ask` for each TypeProfileWidth, which a JVM cannot change once it has started."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = self.enter_context(tempfile.TemporaryDirectory())
        self.running: dict[int, subprocess.Popen[str]] = {}
        sources = [str(PROGRAMS / f"{name}.java") for name in SOURCES]
        subprocess.run(
            ["javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-d", self.folder, *sources],
            check=True,
        )

    def ask(self, width: int, line: str) -> Json:
        if width not in self.running:
            command = ["java", *OPTIONS, f"-XX:TypeProfileWidth={width}", "-cp", ".", "Ask"]
            pipe = subprocess.PIPE
            started = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=self.folder)
            self.running[width] = self.enter_context(started)
        jvm = self.running[width]
        assert jvm.stdin
        assert jvm.stdout
        print(line, file=jvm.stdin, flush=True)
        reply = jvm.stdout.readline()
        if not reply.startswith("{"):
            self.running.pop(width).kill()
            raise RuntimeError(f"the JVM ended without an answer: {reply}")
        return json.loads(reply)

    def answer(self, op: str, given: Json) -> Json:
        layout = dict(given.get("layout") or {})
        width = layout.pop("type_profile_width", 2)
        if layout:
            raise NotImplementedError(f"this JVM cannot set {', '.join(layout)}")
        reply = self.ask(width, line_for(given))
        if "error" in reply:
            raise RejectedError(reply["error"])
        return {
            "records": list(map(record, reply["records"])),
            "by_bci": list(map(profile, reply["byBci"])),
        }


def line_for(given: Json) -> str:
    """The request as `Ask` takes it, with a class's name in place of each pointer to it."""
    names = {int(address, 0): f"@{name}" for address, name in given.get("names", {}).items()}

    def cells(area: list[Json]) -> str:
        numbers = (int(str(cell), 0) for cell in area)
        return " ".join(names.get(number, hex(number)) for number in numbers)

    slots = given.get("trap_slots")
    areas = cells(given["cells"]), cells([0] if slots is None else slots)
    bcis = " ".join(map(str, given.get("bcis", [])))
    return "|".join([*areas, bcis, json.dumps(given.get("is_mature", True))])


def record(said: Json) -> Json:
    return {
        "position": said["position"],
        "tag": said["getTag"],
        "bci": said["getBCI"],
        "size": said["getSize"],
        "profile": profile(said) | {"text": said["appendTo"]},
    }


def profile(said: Json) -> Json:
    count, probability = said["getExecutionCount"], said["getBranchTakenProbability"]
    return {
        "execution_count": None if count == -1 else count,
        "branch_taken_probability": None if probability == -1 else probability,
        "switch_probabilities": said["getSwitchProbabilities"],
        "type_profile": said["getTypeProfile"] and type_profile(said["getTypeProfile"]),
        "method_profile": said["getMethodProfile"],
        "null_seen": TRUTH[said["getNullSeen"]],
        "exception_seen": TRUTH[said["getExceptionSeen"]],
    }


def type_profile(said: Json) -> Json:
    return {
        "items": [item | {"name": internal_name(item["name"])} for item in said["items"]],
        "not_recorded_probability": said["notRecordedProbability"],
        "null_seen": TRUTH[said["nullSeen"]],
    }


def internal_name(descriptor: str) -> str:
    return descriptor[1:-1] if descriptor.startswith("L") else descriptor


if __name__ == "__main__":
    version = subprocess.check_output(["java", "--version"], text=True).split()[1]
    variant = f"jdk{version.partition('.')[0]}"
    claim = {"format": "hotspot-mdo", "operations": ["accessors"], "variants": [variant]}
    with Jvms() as jvms:
        serve("jvmci", version, claim, jvms.answer)
