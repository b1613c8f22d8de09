"""The chapter's arithmetic, on plain documents. It shares no code with the reference.

test_ghc_cases.py holds it to what the real runtime answered.
"""

from collections.abc import Iterator
from copy import deepcopy

from casegen.ghc.packing import name_bytes, word_bits
from profspec.values.scalars import Json

HIDDEN = [
    ("SYSTEM", "SYSTEM", "<built-in>"),
    ("GC", "GC", "<built-in>"),
    ("OVERHEAD_of", "PROFILING", "<built-in>"),
    ("DONT_CARE", "MAIN", "<built-in>"),
    ("IDLE", "IDLE", "<built-in>"),
]
COSTS = ("scc_count", "time_ticks", "mem_alloc")


def era_bits(variant: str) -> int:
    return 30 if word_bits(variant) == 64 else 15


def words_after(variant: str, word: int, steps: list[Json]) -> list[int]:
    """The profiling word after each step of `emit-header`."""
    words, shift = [], era_bits(variant)
    for step in steps:
        era, user_era = step.get("era", 0), int(step.get("user_era", 0))
        born = era * 2**shift % 2 ** word_bits(variant)
        by_profile = {"biography": born, "retainer": 0, "era": user_era, None: word}
        word = {
            "static": 0,
            "dynamic": born | user_era,
            "create": born if era else user_era or word,
            "record-create": born,
            "runtime-create": by_profile[step.get("heap_profile")],
            "enter": word & (4**shift - 2**shift) | 4**shift | era if era else word,
        }[step["action"]]
        words.append(word)
    return words


class Report:
    """The report of a `ghc-memory` document whose stacks are in pre-order."""

    def __init__(self, document: Json, kind: str) -> None:
        self.centres = {x["id"]: dict(x) for x in document["cost_centres"]}
        self.stacks = {x["id"]: deepcopy(x) for x in document["stacks"]}
        self.main = next(iter(self.stacks.values()))
        self.bits, self.is_p = word_bits(document["variant"]), kind == "p"
        counted = [x for x in self.stacks.values() if not self._is_hidden(x)]
        self.ticks, self.words = (sum(int(x[key]) for x in counted) % 2**64 for key in COSTS[1:])

    def text(self) -> Json:
        """The answer to `run-report`."""
        self._inherit(self.main)
        if self.is_p:
            self._prune(self.main)
        return self._totals() | {"summary": self._summary(), "stacks": list(self._sorted())}

    def json(self) -> Json:
        """The answer to `json-report` and `recover`."""
        centres = [
            {key: x[key] for key in ("id", "label", "module", "is_caf")} | {"src_loc": x["srcloc"]}
            for x in sorted(self.centres.values(), key=lambda x: -int(x["id"]))
        ]
        nodes = [
            {"depth": x["depth"], "id": x["cost_centre"], "entries": x["scc_count"]}
            | {"alloc": self._bytes(int(x["mem_alloc"])), "ticks": x["time_ticks"]}
            for x in self._sorted()
        ]
        return self._totals() | {"cost_centres": centres, "nodes": nodes}

    def _totals(self) -> Json:
        return {"total_ticks": str(self.ticks), "total_alloc": self._bytes(self.words)}

    def _bytes(self, words: int) -> str:
        return str(words * self.bits // 8 % 2**64)

    def _hides(self, centre: Json) -> bool:
        return self.is_p and (centre["label"], centre["module"], centre["srcloc"]) in HIDDEN

    def _is_hidden(self, stack: Json) -> bool:
        return stack["depth"] == 1 and self._hides(self.centres[stack["cost_centre"]])

    def _children(self, stack: Json) -> list[Json]:
        return [self.stacks[x["stack"]] for x in stack["index_table"] if not x["is_back_edge"]]

    def _add(self, record: Json, key: str, amount: str) -> None:
        bits = self.bits if key.endswith("ticks") else 64
        record[key] = str((int(record[key]) + int(amount)) % 2**bits)

    def _summary(self) -> list[Json]:
        for stack in self.stacks.values():
            for key in COSTS[1:]:
                self._add(self.centres[stack["cost_centre"]], key, stack[key])
        shown = [
            x
            for x in self.centres.values()
            if x["is_listed"] and not self._hides(x)
            if not self.is_p
            or int(x["time_ticks"]) > self.ticks // 100
            or int(x["mem_alloc"]) > self.words // 100
        ]
        return sorted(shown, key=lambda x: -int(x["time_ticks"]))

    def _inherit(self, stack: Json) -> None:
        self._add(stack, "inherited_ticks", stack["time_ticks"])
        self._add(stack, "inherited_alloc", stack["mem_alloc"])
        for child in self._children(stack):
            if not self._is_hidden(child):
                self._inherit(child)
                for key in ("inherited_ticks", "inherited_alloc"):
                    self._add(stack, key, child[key])

    def _prune(self, stack: Json) -> bool:
        """Prune below a stack, and say whether it is then to be removed."""
        kept: list[Json] = []
        edges: list[Json] = []
        for cell in stack["index_table"]:
            if cell["is_back_edge"]:
                edges.append(cell)
                continue
            if not self._prune(self.stacks[cell["stack"]]):
                kept += [*edges, cell]
            edges = []
        stack["index_table"] = kept + edges
        return not stack["index_table"] and not any(int(stack[key]) for key in COSTS)

    def _sorted(self) -> Iterator[Json]:
        """The stacks in pre-order, once each table is sorted."""

        def order(cell: Json) -> tuple[int, bytes]:
            stack = self.stacks[cell["stack"]]
            label = self.centres[stack["cost_centre"]]["label"]
            return -(int(stack["scc_count"]) % 2**self.bits), name_bytes(label)

        waiting = [self.main]
        while waiting:
            stack = waiting.pop()
            stack["index_table"].sort(key=order)
            yield stack
            waiting += reversed(self._children(stack))
