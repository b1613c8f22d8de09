"""Scripts, run by the chapter's steps on paths. The live tests put them to the real runtime."""

from collections.abc import Iterator

from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.sweeps.scripts import run
from casegen.ghc.sweeps.sweep import Probe
from casegen.ghc.sweeps.trees import Tree

_LABELS = [
    "a",
    "A",
    "aa",
    "b",
    "1",
    "01",
    "10",
    "9",
    "#",
    "a#",
    "cc",
    "scc",
    "main",
    "MAINa",
    "CAF",
]
_LABELS += [
    "GC",
    "IDLE",
    "__proto__",
    "constructor",
    "é",
    "e\u0301",
    "\uffee",
    "𝄞",
    "\ufeffa",
    "\ufffd",
]
_SLOTS = [0, 1, 8, 10, 256, 999]
_SPACES = [" ", " ", " ", "  ", "\t", "\r", "\v", "\f"]
_SKIPPED = ["", " ", "\r", "#", "#cc a", " # ticks 1", "#\rticks 1", "#\u2028ticks 1"]
Line = list[str]


class Runtime:
    def __init__(self, variant: str, declared: dict[str, bool]) -> None:
        """`declared` tells for each label whether it is a CAF's."""
        self.tree = Tree(variant)
        self.centres = {x: self.tree.centre(x) for x in (*declared, "MAIN")}
        self.paths = {self.tree.stack(None, self.centres["MAIN"], 0): [0]}
        self.labels, self.current = {0: "MAIN"}, 0
        cafs = [label for label in reversed(declared) if declared[label]]
        self.static = {"MAIN": 0} | {x: self._child(0, x, is_root=True) for x in cafs}

    def add(self, stack: int, key: str, amount: int, bits: int = 64) -> None:
        fields = self.tree.stacks[stack]
        fields[key] = str((int(fields[key]) + amount) % 2**bits)

    def push(self, label: str) -> int:
        stack = self.current
        cells = [int(x["stack"]) for x in self.tree.stacks[stack]["index_table"]]
        if known := [x for x in (stack, *cells) if self.labels[x] == label]:
            return known[0]
        if above := [x for x in self.paths[stack] if self.labels[x] == label]:
            self.tree.back_edges(stack, above[0])
            self._newest_first(stack)
            return above[0]
        return self._child(stack, label)

    def enter(self, function: int) -> None:
        path, stacks = self.paths[function], self.tree.stacks
        if self.labels[function] in self.static:
            return
        if stacks[function]["root"] == stacks[self.current]["root"]:
            bases = [x for x in path if x in self.paths[self.current]]
        else:
            bases = [x for x in path if self.labels[x] in self.static]
        for stack in path[path.index(bases[-1]) + 1 :]:
            self.current = self.push(self.labels[stack])

    def _child(self, parent: int, label: str, is_root: bool = False) -> int:
        child = self.tree.stack(parent, self.centres[label], len(self.paths), is_root=is_root)
        self.paths[child], self.labels[child] = [*self.paths[parent], child], label
        self._newest_first(parent)
        return child

    def _newest_first(self, stack: int) -> None:
        table = self.tree.stacks[stack]["index_table"]
        table.insert(0, table.pop())


def _step(dice: Dice, runtime: Runtime, slots: dict[int, int]) -> Line:
    """Draw a step, and take it."""
    verbs = [*["scc"] * 7, "set", "save", "save", "alloc", "ticks"]
    verb = dice.choice(verbs + ["restore", "enter", "enter", "enter"] * bool(slots))
    if verb == "scc":
        label = dice.choice(list(runtime.centres)[:-1])
        tick, push = dice.below(2), not dice.one_in(4)
        runtime.add(result := runtime.push(label), "scc_count", tick)
        runtime.current = result if push else runtime.current
        return [verb, label, str(tick), str(int(push))]
    if verb == "set":
        runtime.current = runtime.static[label := dice.choice(list(runtime.static))]
        return [verb, label]
    if verb in ("alloc", "ticks"):
        number = dice.choice([0, 1, 2, 2, 10, dice.number(54)])
        if verb == "alloc":
            runtime.add(runtime.current, "mem_alloc", (number - 2) % 2**dice.bits)
        else:
            runtime.add(runtime.current, "time_ticks", number, dice.bits)
        return [verb, str(number).zfill(dice.choice([1, 1, 3, 18]))]
    slot = dice.choice(_SLOTS if verb == "save" else list(slots))
    if verb == "save":
        slots[slot] = runtime.current
    elif verb == "restore":
        runtime.current = slots[slot]
    else:
        runtime.enter(slots[slot])
    return [verb, str(slot).zfill(dice.between(1, 3))]


def _spelt(dice: Dice, line: Line) -> str:
    before, after = (dice.choice(_SPACES) * dice.one_in(4) for _ in range(2))
    text = before + line[0] + "".join(dice.choice(_SPACES) + x for x in line[1:]) + after
    return f"{dice.choice(_SKIPPED)}\n{text}" if dice.one_in(8) else text


def _bad_lines(dice: Dice, lines: list[Line], labels: list[str]) -> dict[str, Line]:
    line, label = dice.choice(lines), dice.choice(labels)
    stranger = dice.choice([x for x in _LABELS if x not in labels])
    return {
        "a token too few": line[:-1],
        "a token too many": [*line, dice.choice(["#", "1", line[-1]])],
        "a strange verb": [dice.choice([line[0].title(), line[0][1:], f"{line[0]}#"]), *line[1:]],
        "a label twice": [dice.choice(["cc", "caf"]), label],
        "a strange label": dice.choice([["set", stranger], ["scc", stranger, "0", "0"]]),
        "a slot not yet saved": [dice.choice(["restore", "enter"]), dice.choice(["0", "000"])],
        "a strange space": [
            line[0] + dice.choice("\x1c\x85\xa0\u2003\ufeff\0") + line[1],
            *line[2:],
        ],
    }


def steps(dice: Dice) -> Iterator[Probe]:
    declared = {x: dice.one_in(3) for x in dice.shuffled(_LABELS)[: dice.between(3, 6)]}
    # Now and then the steps start from a deep stack.
    chain = [f"f{depth}" for depth in range(70 * (dice.turn % 11 == 0))]
    declared |= dict.fromkeys(chain, False)
    labels = list(declared)
    runtime, slots = Runtime(dice.variant, declared), dict[int, int]()
    # With no cost at all, the real runtime's report crashes.
    lines, current = [["ticks", "1"]], [0]
    runtime.add(0, "time_ticks", 1)
    for label in chain:
        lines.append(["scc", label, "0", "1"])
        runtime.current = runtime.push(label)
        current.append(runtime.current)
    for _ in range(dice.between(25, 45)):
        lines.append(_step(dice, runtime, slots))
        current.append(runtime.current)
    places = sorted(dice.choice([0, len(lines), dice.below(len(lines))]) for _ in labels)
    for place, label in reversed(list(zip(places, labels, strict=True))):
        lines.insert(place, ["caf" if declared[label] else "cc", label])
    texts, report = [_spelt(dice, line) for line in lines], dice.choice(["p", "p", "pa"])
    yield run("", "GHC-SCRIPT", texts, runtime.tree, current, report)
    what, line = dice.in_turn(list(_bad_lines(dice, lines, labels).items()), 1)[0]
    first_save = next((at for at, x in enumerate(lines) if x[0] == "save"), len(lines))
    texts.insert(dice.between(0, first_save if "slot" in what else len(texts)), _spelt(dice, line))
    yield Probe("GHC-SCRIPT", f"with {what}", input={"script": "\n".join(texts), "report": report})


MEDLEYS = [medleys("run-stacks", "ghc-memory", steps, 6)]
