"""Run a GHC of 9.6 or later on x86_64, and store what it and its runtime say. It needs gdb.

In conformance/: `python -m casegen.ghc.newer.capture GHC FOLDER`. It compiles in the new FOLDER.
"""

import json
import lzma
import re
import shutil
import subprocess
import sys
from pathlib import Path

from casegen.ghc.captured import OBJECTS, UPSTREAM
from casegen.ghc.newer import ERA_RUNS
from casegen.ghc.newer.excerpts import excerpts
from profspec.values.scalars import Json

PROBED = "-prof -rtsopts -optc-DPROFILING"
IPE = "-finfo-table-map -fdistinct-constructor-tables -rtsopts Ipe.hs Shapes.hs"
IPE_PROBE = "ipe_probe.c -optl-Wl,--wrap=registerInfoProvList"
_PROBE = "probe.c -optl-Wl,--wrap=reportCCSProfiling"
_FLAVOURS = "-O -fprof-auto -fprof-cafs -fprof-late -fprof-callers=*.g -finfo-table-map"
_DUMPED_CENTRE = r"const 0;" + r"\s+const (\w+_str);" * 3 + r"\s+const 0;" * 2 + r"\s+const (0|99);"


class Capture:
    def __init__(self, ghc: str, folder: Path) -> None:
        shutil.copytree(UPSTREAM.with_name("programs"), folder)
        self.ghc, self.folder = ghc, folder
        self.version = self.run(ghc, "--numeric-version").strip()
        self.has_eras = int(self.version.split(".")[1]) >= 10

    def run(self, *command: str) -> str:
        return subprocess.check_output(command, cwd=self.folder, encoding="utf-8")

    def compile(self, flags: str) -> str:
        return self.run(self.ghc, "-v0", "-fforce-recomp", *flags.split())

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def store(self, name: str, content: bytes, folder: Path = UPSTREAM) -> None:
        """`name` has `{}` for the version and the target."""
        path = folder / f"{name.format(f'{self.version}-x86_64')}.xz"
        path.write_bytes(lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))

    def store_said(self, name: str, **said: Json) -> None:
        head = {"ghc": self.version, "arch": "x86_64", "word_size": 8, "byte_order": "little"}
        self.store(f"{name}.json", json.dumps(head | said).encode())

    def probed(self) -> list[Json]:
        return list(map(json.loads, self.read("probe.jsonl").splitlines()))

    def object(self, module: str, flags: str) -> None:
        """The dump names a record by its label. The C stub has the symbols, in the same order."""
        (self.folder / module).mkdir()
        dumping = f"-ddump-cmm -dppr-cols=9999 -keep-tmp-files -tmpdir {module}"
        dump = self.compile(f"-c -prof {flags} {dumping} {module}.hs")
        stub = "".join(path.read_text() for path in (self.folder / module).rglob("*.c"))
        # These modules' labels need no escape but that of a backslash.
        texts = dict(re.findall(r'(\w+_str):\s+I8\[\] "(.*)"', dump.replace("\\\\", "\\")))
        symbols = re.findall(r"extern CostCentre (\w+)", stub)
        centres = [
            {"symbol": symbol, "label": texts[a], "module": texts[b], "srcloc": texts[c]}
            | {"is_caf": word == "99"}
            for symbol, (a, b, c, word) in zip(
                symbols, re.findall(_DUMPED_CENTRE, dump), strict=True
            )
        ]
        labels = re.findall(r"(?m)^ +(\S+_ccs):$", dump)
        stacks = dict(zip(labels, re.findall(r"extern CostCentreStack (\w+)", stub), strict=True))
        spelling = str.maketrans({":": "ZC", "$": "zd", ".": "_"})
        closures = re.findall(
            r"(?m)^ +(:?[A-Z]\w*\.\S+_closure):\s+const \S+;\s+const (\S+);", dump
        )
        self.store_said(
            f"{module.lower()}-{{}}.expected",
            source=f"{module}.hs",
            flags=["-prof", *flags.split()],
            cost_centres=centres,
            singleton_stacks=[{"symbol": x, "cc": x.removesuffix("_ccs")} for x in stacks.values()],
            static_closures=[
                {"symbol": name.translate(spelling), "ccs": stacks.get(ccs, ccs)}
                for name, ccs in closures
            ],
        )
        self.store(f"{module.lower()}-{{}}.o", self.read(f"{module}.o"), OBJECTS)

    def memory_and_core(self) -> None:
        """One run gives the image, the core and the report."""
        self.compile(f"{PROBED} -fprof-auto Basic.hs {_PROBE} -o basic")
        steps = "break writeCCSReportJson", "run +RTS -pj", "gcore core", "continue"
        self.run("gdb", "-nx", "-batch", *(x for step in steps for x in ("-ex", step)), "basic")
        said: Json = {"roots": [], "range": [], "cc": [], "ccs": []}
        for line in self.probed():
            if line.pop("phase") == "before":
                said[line.pop("k")].append(line)
        self.store_said("basic-{}-pj.before.mem", symbols=said["roots"][0], ranges=said["range"])
        lists = {"before_cost_centres": said["cc"], "before_stacks": said["ccs"]}
        self.store_said("basic-{}-pj.expected", flags=["-prof", "-fprof-auto"], **lists)
        # gdb starts the program by its whole path.
        report = self.read("basic.prof").replace(bytes(self.folder.resolve()), b".")
        self.store("basic-{}-pj.pj.json", report)
        records = [(each["addr"], len(each["hex"]) // 2) for each in said["range"]]
        executable, core = excerpts(self.read("basic"), self.read("core"), records)
        self.store("basic-{}-pj.executable", executable)
        self.store("basic-{}-pj.core", core, OBJECTS)

    def provenance(self) -> None:
        self.compile(f"{IPE} {IPE_PROBE} -o ipe")
        nodes = list(map(json.loads, self.run("./ipe").splitlines()))
        layout = "9.12" if self.has_eras else "9.6"
        self.store_said("ipe-{}.expected", flags=IPE.split(), layout=layout, nodes=nodes)
        self.store("ipe-{}.shapes.o", self.read("Shapes.o"))

    def eras(self) -> None:
        self.compile(f"{PROBED} Eras.hs era_probe.c -o eras")
        printed = {run: self.run("./eras", *words.split()) for run, words in ERA_RUNS.items()}
        self.store_said("eras-{}.expected", flags=["-prof"], printed=printed)

    def biographies(self) -> None:
        self.compile(f"{PROBED} Headers.hs {_PROBE} -o headers")
        printed = self.run("./headers", "+RTS", "-hb", "-i0")
        headers = [
            {"event": "header", "name": x["what"], "era": x["era_now"], "ccs": x["ccs_addr"]}
            | {key: x[key] for key in ("hex", "info", "word")}
            for x in self.probed()
            if x["k"] == "header"
        ]
        timeline = [
            headers.pop(0) if kind == "LOOK" else {"event": x[0], "name": x[1], "era": int(x[2])}
            for kind, *x in map(str.split, printed.splitlines())
        ]
        timeline += [frame | {"event": "update_frame"} for frame in headers]
        self.store_said("headers-{}-hb.expected", rts_flags=["-hb", "-i0"], timeline=timeline)


if __name__ == "__main__":
    capture = Capture(sys.argv[1], Path(sys.argv[2]))
    capture.object("Basic", "-fprof-auto")
    capture.object("Flavours", _FLAVOURS)
    capture.memory_and_core()
    capture.provenance()
    (capture.eras if capture.has_eras else capture.biographies)()
