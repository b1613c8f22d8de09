"""Scripts with each push on each short path, each entry between two, and each near miss of a line.

The live tests put those of x86_64 to the real runtime.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from casegen.ghc.medleys.scripts import Runtime
from casegen.ghc.sweeps.scripts import run
from casegen.ghc.sweeps.sweep import Probe, Sweep
from profspec.rules import RuleId

_LINES = ["cc b", "caf j", "scc a 1 1", "set k", "save 1", "restore 0", "enter 0", "alloc 3"]
_LINES += ["ticks 3"]
_NEAR_LINES = ["cc \0b", "cc \0", "set MAIN k", "set MAIN MAIN", "set Main", "set MAINa", "set k\0"]
_NEAR_LINES += ["set k\u00a0", "set K", "scc a\0 1 1", "scc a 1", "scc k 1", "scc 1 1 1", "set 1"]
_NEAR_LINES += [f"scc a {x}" for x in ("10 1", "1 10", "1 01", "00 1", "0 2", "2 0", "1 t", "11")]
_NEAR_LINES += [f"{verb} {x}" for verb in ("save", "restore", "enter") for x in ("0000", "0x0")]
_NEAR_LINES += [f"{verb} {x}" for verb in ("alloc", "ticks") for x in ("-1", "1a", 2**64 + 1)]
_NEAR_LINES += ["restore 256", "enter 256", "restore 100", "// a", "; a", "-- a"]


class _Script:
    """Lines and their effect. A label that starts with `k` is a CAF's."""

    def __init__(self, variant: str, labels: Sequence[str]) -> None:
        self.runtime = Runtime(variant, {x: x.startswith("k") for x in labels})
        self.lines = [f"{'caf' if x.startswith('k') else 'cc'} {x}" for x in labels]
        self.current: list[int] = []
        self.slots: dict[int, int] = {}
        # With no cost at all, the real runtime's report crashes.
        self.runtime.add(0, "time_ticks", 1)
        self._took("ticks 1")

    def scc(self, label: str, tick: int = 0, push: int = 1) -> None:
        self.runtime.add(result := self.runtime.push(label), "scc_count", tick)
        self._took(f"scc {label} {tick} {push}", result if push else None)

    def go(self, path: Sequence[str]) -> None:
        self._took("set MAIN", 0)
        for label in path:
            self.scc(label)

    def set(self, label: str) -> None:
        self._took(f"set {label}", self.runtime.static[label])

    def save(self, slot: int) -> None:
        self.slots[slot] = self.runtime.current
        self._took(f"save {slot}")

    def restore(self, slot: int) -> None:
        self._took(f"restore {slot}", self.slots[slot])

    def enter(self, slot: int) -> None:
        self.runtime.enter(self.slots[slot])
        self._took(f"enter {slot}")

    def probe(self, rule: RuleId, what: str, report: str = "p") -> Probe:
        return run(what, rule, self.lines, self.runtime.tree, self.current, report)

    def _took(self, line: str, stack: int | None = None) -> None:
        if stack is not None:
            self.runtime.current = stack
        self.lines.append(line)
        self.current.append(self.runtime.current)


def _with_paths(variant: str, labels: list[str], depth: int) -> _Script:
    """Each path up to that depth is in a slot."""
    script = _Script(variant, labels)
    paths = (x for size in range(depth + 1) for x in permutations(labels, size))
    for slot, path in enumerate(paths):
        script.go(path)
        script.save(slot)
    return script


def all_paths(variant: str) -> Iterator[Probe]:
    for labels in ["a", "b", "c", "k"], ["k1", "a", "k2", "b"]:
        script = _with_paths(variant, labels, 3)
        for current, function in product(script.slots, repeat=2):
            script.restore(current)
            script.enter(function)
        yield script.probe("GHC-ENTER-FUN-APPEND", f"each entry among {' '.join(labels)}")
    for tick, push in product((0, 1), repeat=2):
        script = _with_paths(variant, labels := ["a", "k", "b"], 2)
        for slot, label, _ in product(script.slots, labels, range(2)):
            script.restore(slot)
            script.scc(label, tick, push)
        yield script.probe("GHC-SET-CCC", f"each push twice, with the flags {tick} {push}")


def new_paths(variant: str) -> Iterator[Probe]:
    """Each entry has labels of its own, so every cell that it makes or leaves out is seen.

    In a path, `s` is shared and `k` is a CAF. A label of the function's may be the caller's too.
    """
    functions = ["", "a", "abd", "k", "kabd", "sabd", "ak", "akbd", "kaKbd", "xa", "ayb", "kyxa"]
    functions += ["stab", "ksab", "skab", "sykb"]
    for number, caller in enumerate(["", "x", "xy", "k", "kxy", "s", "stxy", "ksx", "skxy", "xk"]):
        pairs = [
            [[f"{'k2' if x == 'K' else x}-{index}" for x in path] for path in (function, caller)]
            for index, function in enumerate(functions)
        ]
        script = _Script(variant, sorted({x for pair in pairs for path in pair for x in path}))
        for function, current in pairs:
            script.go(function)
            script.save(0)
            script.go(current)
            script.enter(0)
        what = f"new functions are entered from {caller or 'MAIN'}"
        yield script.probe("GHC-ENTER-FUN-SHARED", what, "pa" if number == 0 else "p")


def long_paths(variant: str) -> Iterator[Probe]:
    """A deep function of a CAF is entered from the CAF and from MAIN; and the longest path."""
    script = _Script(variant, labels := ["k", *(f"f{x}" for x in range(140))])
    script.go(labels)
    script.save(0)
    for start in "k", "MAIN":
        script.set(start)
        script.enter(0)
    script.enter(0)
    script.scc("f0", tick=1)
    yield script.probe("GHC-ENTER-FUN-APPEND", "a deep function of a CAF is entered")
    script = _Script(variant, labels := [f"k{x}" for x in range(255)])
    script.go(labels)
    script.scc("k0", tick=1)
    yield script.probe("GHC-LIMIT", "255 CAFs form one path")


def declarations(variant: str) -> Iterator[Probe]:
    for kinds in (x for size in (1, 2, 3) for x in product("ck", repeat=size)):
        labels = [f"{kind}{9 - index}" for index, kind in enumerate(kinds)]
        script = _Script(variant, labels)
        for label in labels:
            script.set(label if label.startswith("k") else "MAIN")
            script.scc(labels[0], tick=1)
        yield script.probe("GHC-START", f"the declarations {' '.join(labels)}")
    labels = ["SYSTEM", "GC", "OVERHEAD_of", "DONT_CARE", "PINNED", "IDLE", "kMAIN", "MAIN.f"]
    labels += ["a", "a\u00a0", "\u0085a", '"a"', "a\\", "a;", "a,b", "set", "caf", "\x01", "-1"]
    script = _Script(variant, labels)
    for label in labels:
        script.scc(label, tick=1, push=0)
    yield script.probe("GHC-SCRIPT", "labels that look special")


def near_lines(variant: str) -> Iterator[Probe]:
    script = _Script(variant, ["a", "k"])
    script.save(0)
    yield (probe := script.probe("GHC-SCRIPT", "a slot is saved"))
    lines = list(_NEAR_LINES)
    for verb, rest in (x.split(" ", 1) for x in _LINES):
        lines += [f"{x} {rest}" for x in (verb.upper(), verb[:-1], f"{verb}s")]
    for line in lines:
        spelt = "".join(x if x.isalnum() and not x.isupper() else f" u{ord(x):02x} " for x in line)
        given = probe.input | {"script": f"{probe.input['script']}\n{line}\nticks 1\n"}
        what = f"the middle line {' '.join(spelt.replace('u20', '').split())}"
        yield Probe("GHC-SCRIPT", what, input=given)
    given = probe.input | {"script": f"\ufeff{probe.input['script']}"}
    yield Probe("GHC-SCRIPT", "U+FEFF comes first", input=given)


SWEEPS = [
    Sweep("run-stacks", "ghc-memory", make, ["x86_64"])
    for make in (all_paths, new_paths, long_paths, declarations, near_lines)
]
