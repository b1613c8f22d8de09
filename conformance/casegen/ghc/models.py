"""Constructed cases of the models. Each answer is worked out from the specification."""

from casegen.builder import Cases
from casegen.ghc.arithmetic import Report
from casegen.ghc.captured import EMIT_RULES
from casegen.ghc.packers.pieces import tree_pieces
from casegen.ghc.packing import pack
from casegen.ghc.sweeps.trees import Tree
from profspec.values.scalars import Json

_OLD = 0x12345
_BOTH: Json = {"era": 3, "user_era": "5"}
_HEADER_STEPS: list[tuple[str, str, Json, int, int]] = [
    ("static", "static", _BOTH, 0, 0),
    ("dynamic-user", "dynamic", {"user_era": "5"}, 5, 5),
    ("dynamic-both", "dynamic", {"era": 3, "user_era": str(2**30 + 5)}, 0xC0000005, 0x40018005),
    ("dynamic-wraps", "dynamic", {"era": 2**32 - 1}, 0x3FFFFFFFC0000000, 0xFFFF8000),
    ("create-neither", "create", {}, _OLD, _OLD),
    ("create-era", "create", {"era": 3}, 0xC0000000, 0x18000),
    ("create-user", "create", {"user_era": str(2**31 + 5)}, 2**31 + 5, 2**31 + 5),
    ("create-both", "create", _BOTH, 0xC0000000, 0x18000),
    ("record-create-zero", "record-create", {"user_era": "5"}, 0, 0),
    ("runtime-none", "runtime-create", _BOTH, _OLD, _OLD),
    (
        "runtime-biography",
        "runtime-create",
        _BOTH | {"heap_profile": "biography"},
        0xC0000000,
        0x18000,
    ),
    ("runtime-retainer", "runtime-create", _BOTH | {"heap_profile": "retainer"}, 0, 0),
    ("runtime-era", "runtime-create", _BOTH | {"heap_profile": "era"}, 5, 5),
    ("enter-era-0", "enter", {"user_era": "5"}, _OLD, _OLD),
    ("enter-large-era", "enter", {"era": 2**31 + 2}, 0x1000000080000002, 0xC0010002),
]
"""A name, an action, the runtime's state, and the word afterwards at 64 and at 32 bits."""
_BAD_SCRIPTS = {
    "unknown-verb": "pop a",
    "undeclared": "scc b 1 1",
    "declared-twice": "caf a",
    "declares-main": "cc MAIN",
    "set-not-caf": "set a",
    "restore-unsaved": "restore 1",
    "enter-unsaved": "enter 1",
    "flag-2": "scc a 2 1",
    "too-few": "scc a 1",
    "negative": "alloc -1",
}


def add(cases: Cases) -> None:
    _headers(cases)
    _scripts(cases)
    _white_space(cases)
    _reports(cases)


def _headers(cases: Cases) -> None:
    def one(variant: str, name: str, step: Json, before: int, after: int) -> None:
        cases.add(
            "emit-header",
            f"valid/{name}-{variant}",
            f"The step {step} on the word {before:#x}.",
            EMIT_RULES[step["action"]],
            format="ghc-header",
            variant=variant,
            input={"info": "0x10", "ccs": "0x20", "word": hex(before), "steps": [step]},
            expected={"words": [hex(after)], "hex": pack(variant, "WWW", 0x10, 0x20, after).hex()},
        )

    for index, (name, action, state, wide, narrow) in enumerate(_HEADER_STEPS):
        one(("x86_64", "s390x")[index % 2], name, {"action": action, **state}, _OLD, wide)
        one(("i386", "armhf")[index % 2], name, {"action": action, **state}, _OLD, narrow)
    entry = {"action": "enter", "era": 2}
    one("x86_64", "enter-clears", entry, 2**64 - 1, 0x1FFFFFFFC0000002)
    one("i386", "enter-clears", entry, 2**32 - 1, 0x7FFF8002)


def _stack(number: int, centre: int, parent: int | None, *table: int, **more: int) -> Json:
    """A stack of depth 0 or 1, whose root is MAIN."""
    counters = dict.fromkeys(
        ("scc_count", "time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks"), 0
    )
    return {
        **{"id": number, "cost_centre": centre, "parent": parent, "root": 0, "selected": 1},
        "depth": int(parent is not None),
        "index_table": [{"stack": each, "is_back_edge": False} for each in table],
        **counters | more,
    }


def _scripts(cases: Cases) -> None:
    own = {"mem_alloc": 2**33 - 3, "time_ticks": 1}
    inherited = {"inherited_alloc": 2**33 - 3, "inherited_ticks": 1}
    script = f"# a comment\n\n  scc\ta 0 0\r\nalloc 0\nalloc 1\nticks {2**32 + 1}\ncc a\n"
    answer = {
        "current": [0, 0, 0, 0],
        "before_report": [_stack(0, 2, None, 1, **own), _stack(1, 1, 0)],
        "after_report": [_stack(0, 2, None, **own, **inherited)],
    }
    parent = cases.add(
        "run-stacks",
        "valid/wraps-i386",
        "Charges and ticks wrap at 32 bits; the script has a comment, odd spaces and a late `cc`.",
        "GHC-ALLOC GHC-SET-CCC GHC-SCRIPT",
        format="ghc-memory",
        variant="i386",
        expected=answer,
        input={"script": script, "report": "p"},
    )
    for name, line in _BAD_SCRIPTS.items():
        given = {"script": f"{script}{line}\n", "report": "p"}
        about = f"The line `{line}` is added."
        cases.damaged(parent, f"invalid/memory/{name}", about, "GHC-SCRIPT", input=given)


def _white_space(cases: Cases) -> None:
    label = "a\u00a0b\u0085c\u2028d"
    script = f"cc\f{label}\nsave  007\nscc\v{label}\r1\t1 \nrestore 7"
    stacks = [_stack(0, 2, None, 1), _stack(1, 1, 0, scc_count=1)]
    parent = cases.add(
        "run-stacks",
        "valid/white-space-x86_64",
        "Every kind of white space, a label with U+00A0, U+0085 and U+2028, and slot 7 as `007`.",
        "GHC-SCRIPT",
        format="ghc-memory",
        variant="x86_64",
        expected={"current": [0, 1, 0], "before_report": stacks, "after_report": stacks},
        input={"script": script, "report": "p"},
    )
    given = {"script": script.replace("scc\v", "scc\u00a0"), "report": "p"}
    about = "U+00A0 follows `scc`, and is no white space."
    cases.damaged(parent, "invalid/memory/no-break-space", about, "GHC-SCRIPT", input=given)


def _reports(cases: Cases) -> None:
    tree = Tree("i386")
    for names, parent, entries, ticks, words in [
        ("MAIN MAIN <built-in>", None, 0, 2, 0),
        ("GC GC <built-in>", 1, 0, 1000, 1000),
        ("under M x", 2, 1, 3, 0),
        ("GC GC user.hs", 1, 2**32 + 1, 0, 4),
        ("PINNED SYSTEM <built-in>", 1, 2, 195, 296),
        ("IDLE IDLE <built-in>", 1, 0, 2000, 0),
        ("DONT_CARE MAIN <built-in>", 1, 0, 0, 4000),
        ("same M x", 1, 0, 0, 3),
        ("same M y", 1, 0, 0, 0),
    ]:
        tree.leaf(parent, *names.split(), scc_count=entries, time_ticks=ticks, mem_alloc=words)
    for kind in ("p", "pa"):
        cases.add(
            "run-report",
            f"valid/hidden-{kind}",
            "A stack below GC, a user's own GC, costs of exactly 1%, a tie, and 2^32 + 1 entries.",
            "GHC-REPORT-HIDDEN GHC-REPORT-SUMMARY GHC-REPORT-ORDER",
            tree_pieces(tree.document()).image(),
            format="ghc-memory",
            variant="i386",
            expected=Report(tree.document(), kind).text(),
            input={"report": kind},
        )
