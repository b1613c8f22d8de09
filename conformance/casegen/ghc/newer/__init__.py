"""Cases of eras, info-table provenance and cores, from GHC 9.6 and 9.10. `capture` ran those."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

from casegen.builder import Cases
from casegen.ghc import oracle
from casegen.ghc.arithmetic import words_after
from casegen.ghc.captured import EMIT_RULES, OBJECTS, UPSTREAM, load, memory_runs
from casegen.ghc.images import container
from casegen.ghc.packing import document
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

ERA_RUNS = {
    "he": "5 +RTS -he -i0",
    "he-automatic": "0 +RTS -he -i0 --automatic-era-increment",
    "hb-with-user-era": "5 +RTS -hb -i0",
    "user-era-alone": "5",
    "plain": "0",
}
"""The arguments of each run of Eras.hs."""
_LIVES = {
    "static": (None, ["static"]),
    "fun-dynamic": (None, ["dynamic"]),
    "thunk-dynamic": (None, ["dynamic"]),
    "int-made-by-C": (None, ["runtime-create"]),
    "fun-entered": ("fun-dynamic", ["enter"]),
    "thunk-updated": ("thunk-dynamic", ["enter", "create"]),
    "fun-after-gc": ("fun-entered", []),
}
"""For each look of Eras.hs, the last look at that closure, and what it went through since."""
_ENTRY_KEYS = ("table_name", "closure_type", "type", "label", "file", "span")


class Look(NamedTuple):
    """A header as era_probe.c saw it, and the `emit-header` steps that led to it."""

    name: str
    header: bytes
    steps: list[Json]

    @property
    def words(self) -> dict[str, str]:
        values = (int.from_bytes(self.header[at : at + 8], "little") for at in (0, 8, 16))
        return dict(zip(("info", "ccs", "word"), map(hex, values), strict=True))


def looks(printed: str, arguments: str) -> Iterator[Look]:
    profile = "era" if "-he" in arguments else "biography" if "-hb" in arguments else None
    steps: dict[str | None, list[Json]] = {None: []}
    for name, *pairs, header in map(str.split, printed.splitlines()):
        if name in _LIVES:
            said, (before, actions) = dict(pair.split("=") for pair in pairs), _LIVES[name]
            now = {"era": int(said["era"]), "user_era": said["user_era"], "heap_profile": profile}
            steps[name] = steps[before] + [{"action": action} | now for action in actions]
            yield Look(name, bytes.fromhex(header), steps[name])


def node_document(said: Json, layout: str, bias: int = 0) -> Json:
    """A line of ipe_probe.c, as the document of that node in a file."""
    ((unit, module),) = {(each["unit"], each["module"]) for each in said["entries"]}
    entries = [
        {"info": hex(each["info"] - bias)} | {key: each[key] for key in _ENTRY_KEYS}
        for each in said["entries"]
    ]
    keys = {"is_compressed": False, "next": "0x0", "unit": unit, "module": module}
    return document("ghc-ipe", "x86_64", layout=layout, **keys, entries=entries)


def add(cases: Cases) -> None:
    for path in sorted(UPSTREAM.glob("eras-*")):
        _eras(cases, path.name.removesuffix(".expected.json.xz"))
    for path in sorted(UPSTREAM.glob("ipe-*.expected.json.xz")):
        _nodes(cases, path.name.removesuffix(".expected.json.xz"))
    for path in sorted(OBJECTS.glob("*.core.xz")):
        _core(cases, path.name.removesuffix(".core.xz"))


def _eras(cases: Cases, name: str) -> None:
    said = load(f"{name}.expected")
    common: Json = {"format": "ghc-header", "variant": "x86_64", "origin": "captured"}
    for run, arguments in ERA_RUNS.items():
        for look in looks(said["printed"][run], arguments):
            title = f"{name}-{run}/{look.name.lower()}"
            about = f"`{look.name}` of Eras.hs under GHC {said['ghc']}, run with {arguments}."
            words = [*map(hex, words_after("x86_64", 0, look.steps))]
            cases.add(
                "emit-header",
                f"captured/{title}",
                about,
                [EMIT_RULES[step["action"]] for step in reversed(look.steps)],
                expected={"hex": look.header.hex(), "words": words},
                input={key: look.words[key] for key in ("info", "ccs")} | {"steps": look.steps},
                **common,
            )
            births = [x for x in look.steps if x["action"] not in ("enter", "static")]
            if "-he" in arguments and births:
                era = births[-1]["user_era"]
                decoded = cases.add(
                    "decode",
                    f"captured/header/{title}",
                    about,
                    "GHC-WORD-ERA GHC-HEADER",
                    look.header,
                    expected=document("ghc-header", "x86_64", **look.words, era=era),
                    input={"options": {"heap_profile": "era"}},
                    **common,
                )
                cases.also_written(decoded, "GHC-WRITE")


def _nodes(cases: Cases, name: str) -> None:
    said = load(f"{name}.expected")
    is_inline = said["layout"] == "9.6"
    rules = "GHC-IPE-INLINE GHC-IPE-MODULE" if is_inline else "GHC-IPE-ENTRY GHC-IPE-NODE"
    for index, node in enumerate(said["nodes"]):
        expected = node_document(node, said["layout"]) | {"next": hex(node["next"])}
        case = cases.add(
            "decode",
            f"captured/ipe/{name}-{index}",
            f"A node of Ipe.hs as it ran under GHC {said['ghc']}, and the answers of lookupIPE.",
            f"{rules} GHC-IPE-CLOSURE-TYPE",
            container("x86_64", 6 if is_inline else 3, node["start"], 0, memory_runs(node)),
            expected=expected,
            parts=["inline"] * is_inline,
            origin="captured",
        )
        cases.also_written(case, "GHC-WRITE")
        cases.also_identified(case, "GHC-IDENTIFY")


def _core(cases: Cases, name: str) -> None:
    said, executable = load(f"{name}.expected"), read_input(UPSTREAM / f"{name}.executable.xz")
    cases.add(
        "recover",
        f"captured/{name}",
        f"gdb's core of Basic.hs under GHC {said['ghc']}, and the run's own -pj file. "
        "Both files are cut down to the profile's records.",
        "GHC-CORE-MEMORY GHC-CORE-WALK GHC-JSON-REPORT",
        Data(file=f"captured/{name}.core.xz"),
        format="ghc-memory",
        variant="x86_64",
        input={"executable": base64.b64encode(executable).decode()},
        expected=oracle.flat_report(load(f"{name}.pj")),
        origin="captured",
    )
