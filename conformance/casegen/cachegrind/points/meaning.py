"""What a list of records means to a reader, a writer and a simulator.

The model here is written from spec/cachegrind/model.md, and shares no code with the reference.
A test holds it to real Cachegrind's counters.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from casegen.cachegrind.common import LEVELS, Access, caches, counters
from casegen.cachegrind.points.probe import Probe
from profspec.values.scalars import Json

ROOMY = caches("1024,2,64", "2048,4,64", "16384,8,64")


class _Cache:
    def __init__(self, size: int, assoc: int, line_size: int) -> None:
        self.assoc, self.line_size, self.num_sets = assoc, line_size, size // (assoc * line_size)
        self.sets: dict[int, list[int]] = defaultdict(list, {0: [0]})

    def misses(self, address: int, size: int) -> bool:
        missed = False
        for block in range(address // self.line_size, (address + size - 1) // self.line_size + 1):
            held = self.sets[block % self.num_sets]
            missed |= block not in held
            held[:] = [block, *(each for each in held if each != block)][: self.assoc]
        return missed


def simulated(accesses: Iterable[Access], geometries: Json) -> Json:
    i1, d1, ll = (_Cache(**geometries[level]) for level in LEVELS)
    clip, outcomes = min(i1.line_size, d1.line_size, ll.line_size), []
    for kind, address, whole_size in accesses:
        first, size = (i1, whole_size) if kind == "I" else (d1, min(whole_size, clip))
        outcomes.append((kind, 1 + ll.misses(address, size) if first.misses(address, size) else 0))
    return counters(outcomes)


def document(format: str, accesses: Iterable[Access]) -> Json:
    records = [{"kind": kind, "address": hex(at), "size": size} for kind, at, size in accesses]
    return {"format": format, "variant": None, "records": records}


def read(
    format: str, rule: str, clause: str, text: str, accesses: list[Access], *parts: str
) -> list[Probe]:
    """A reader and a simulator are both asked, as either may be claimed alone."""
    reader = Probe(
        rule, format, "decode", clause, text, None, document(format, accesses), parts=parts
    )
    answer = simulated(accesses, ROOMY)
    return [reader, reader._replace(op="simulate", given={"caches": ROOMY}, expected=answer)]


def written(format: str, clause: str, accesses: list[Access]) -> Probe:
    given = {"document": document(format, accesses)}
    return Probe("CG-TRACE-WRITE", format, "encode", clause, given=given)


def versioned(writer: Probe) -> Probe:
    given = {"document": {"document_version": 1} | writer.given["document"]}
    return writer._replace(clause="the document states its version", given=given)


def refused(parents: list[Probe], rule: str, clause: str, text: str) -> Iterator[Probe]:
    return (parent.broken(rule, clause, text) for parent in parents)
