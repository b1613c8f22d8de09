"""Operations on text: the real runtime's answers on every target, and each bad line."""

from collections.abc import Iterator

from casegen.ghc import oracle
from casegen.ghc.arithmetic import Report
from casegen.ghc.captured import UPSTREAM, load
from casegen.ghc.packing import word_bits
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.trees import Tree
from profspec.rules import RuleId
from profspec.values.scalars import Json

_NARROW_TOO: dict[str, RuleId] = {
    "prune-runs": "GHC-REPORT-PRUNE-EDGES",
    "enter-pairs": "GHC-ENTER-FUN-SHARED",
    "labels": "GHC-REPORT-ORDER",
    "slots": "GHC-SCRIPT",
}
"""Scripts whose numbers are so small that the real runtime's answer holds at any width."""
_MOST = 10**18 - 1
_START = "cc a\ncaf k\nsave 1\nsave 0\nticks 1\n"
_BAD_LINES = [
    *(
        "cc",
        "cc b c",
        "caf",
        "caf b c",
        "scc a 1 1 1",
        "scc a",
        "set",
        "set k k",
        "save",
        "save 1 1",
    ),
    *("restore", "restore 1 1", "enter", "enter 1 1", "alloc", "alloc 1 1", "ticks", "ticks 1 1"),
    *("CC b", "sc a 1 1", "saves 1", "toString 1", "ticks 1 #", "cc b\0c", "caf b\0", "\ufeffcc b"),
    *("\u00a0", "\x1c", "\u3000# a", "cc\x1fb", "cc b\rcc c", "cc b\u2028cc c"),
    *(f"scc a {x} 1" for x in ("01", "-0", "true")),
    *(f"scc a 1 {x}" for x in ("2", "00", "+1")),
    *(f"{verb} {x}" for verb in ("save", "restore", "enter") for x in ("0001", "+1", "\u0661")),
    *(f"{verb} {x}" for verb in ("alloc", "ticks") for x in ("+1", "-0", "0x1", "1e1", "1.0")),
    *(f"{verb} {x}" for verb in ("alloc", "ticks") for x in ("1_0", "\u0661", 10**18, "0" * 19)),
    *("save 1000", "save -0", "save 1a", "cc a", "cc k", "caf k", "caf MAIN", "scc MAIN 1 1"),
    *("scc b 0 0", "scc A 1 1", "scc constructor 1 1", "set b", "set main", "set a"),
    *("restore 2\nsave 2", "enter 2\nsave 2", "restore 257", "enter 257"),
]


def run(
    what: str, rule: RuleId, lines: list[str], tree: Tree, current: list[int], report: str = "p"
) -> Probe:
    """`tree` is the state after the steps, and the report is worked out from it."""
    document = tree.document()
    stacks = {"before_report": document["stacks"]}
    stacks["after_report"] = Report(document, report).text()["stacks"]
    answer = {"current": list(map(str, current)), **stacks}
    return Probe(rule, what, None, answer, {"script": "\n".join(lines), "report": report})


def with_children(variant: str, costs: list[Json], main: Json = None) -> Tree:
    """What it makes to push each of `c0`, `c1` and so on, on MAIN."""
    tree = Tree(variant)
    centres = [tree.centre(f"c{index}") for index in range(len(costs))]
    tree.stack(None, tree.centre("MAIN"), id=0, **main or {})
    for centre in reversed(centres):
        tree.stack(0, centre, id=centre, **costs[centre - 1])
    return tree


def _costs(variant: str) -> Iterator[Probe]:
    """A child for each list of numbers, which it is given as closures and as ticks."""
    top = 2 ** word_bits(variant)
    lists = [[0], [1], [0, 2, 3], [2**32 + 1], [2**32 + 2], [2**32 - 1] * 3, [2**31, 2**31]]
    lists += [[2**53 + 1], [2**53 + 3], [2**53, 1, 1, 1], [_MOST] * 10, [_MOST] * 19, [2**31 + 7]]
    # These add up to 2^64 - 1, as ticks.
    lists += [[*[_MOST] * 18, 2**64 - 1 - 18 * _MOST]]
    lines, current, costs = [], [], []
    for index, numbers in enumerate(lists):
        steps = [f"{verb} {x}" for x in numbers for verb in ("alloc", "ticks")]
        lines += [f"cc c{index}", "set MAIN", f"scc c{index} 0 1", *steps]
        current += [0, *[index + 1] * (1 + len(steps))]
        words = sum((x - 2) % top for x in numbers) % 2**64
        costs.append({"time_ticks": sum(numbers) % top, "mem_alloc": words})
    yield run("costs at edges", "GHC-ALLOC", lines, with_children(variant, costs), current)


def _limits(variant: str) -> Iterator[Probe]:
    lines = [
        f"{verb} c{index}{flags}"
        for verb, flags in (("cc", ""), ("scc", " 1 0"))
        for index in range(255)
    ]
    tree = with_children(variant, [{"scc_count": 1}] * 255)
    yield (probe := run("255 cost centres", "GHC-LIMIT", lines, tree, [0] * 255))
    for verb in ("cc", "caf"):
        given = probe.input | {"script": f"{probe.input['script']}\n{verb} more"}
        yield Probe("GHC-LIMIT", f"a {verb} after 255 cost centres", input=given)


def valid(variant: str) -> Iterator[Probe]:
    for name, rule in _NARROW_TOO.items() if variant != "x86_64" else ():
        script, printed = (UPSTREAM / f"{name}.ops").read_text("utf-8"), load(f"{name}.expected")
        given = {"script": script, "report": "pa" if "-pa" in printed["rts_flags"] else "p"}
        yield Probe(rule, f"the script {name}", None, oracle.answer(script, printed), given)
    # With no costs, the real runtime's `p` report crashes. `run-report` asks that MAIN stays.
    yield run("no lines", "GHC-START", [], with_children(variant, []), [], "pa")
    yield from _costs(variant)
    yield from _limits(variant)


def bad_lines(variant: str) -> Iterator[Probe]:
    tree = Tree(variant)
    _, caf = tree.centre("a"), tree.centre("k")
    tree.stack(tree.stack(None, tree.centre("MAIN"), id=0, time_ticks=1), caf, id=1, is_root=True)
    lines = [*_START.split("\n"), " \t\r\v\f", "#cc a", "\t# cc a b c", "#\0", "# a\rpop"]
    probe = run(
        "blank lines and comments, and the default report", "GHC-SCRIPT", lines, tree, [0] * 3
    )
    yield probe._replace(input={"script": probe.input["script"]})
    for line in _BAD_LINES:
        spelt = "".join(
            x if x.isascii() and (x.islower() or x.isdigit() or x == " ") else f" u{ord(x):02x} "
            for x in line
        )
        given = {"script": f"{_START}{line}", "report": "p"}
        yield Probe("GHC-SCRIPT", f"the line {' '.join(spelt.split())}", input=given)


def no_names(variant: str) -> Iterator[Probe]:
    yield Probe("GHC-Z-ENCODE", "no names", None, {"encoded": []}, {"names": []})


SWEEPS = [
    Sweep("z-encode", "ghc-object", no_names, ["x86_64"]),
    Sweep("run-stacks", "ghc-memory", valid, spread=1),
    Sweep("run-stacks", "ghc-memory", bad_lines, spread=12),
]
