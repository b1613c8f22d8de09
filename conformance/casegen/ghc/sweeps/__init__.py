"""Cases that are made from cover points: each check in each place, and each number at each edge.

A *sweep* goes through the places where one kind of mistake can be made, for each variant. Each of
its *probes* is a listed cover point, with the question that reaches it.
"""

from casegen.builder import Cases
from casegen.ghc.sweeps import (
    archives,
    cores,
    limits,
    memory,
    objects,
    provenance,
    records,
    reports,
    scripts,
    symbols,
    writers,
)
from casegen.ghc.sweeps.sweep import Sweep

_MODULES = [records, memory, provenance, symbols, objects, archives, writers]
_MODULES += [scripts, reports, cores, limits]
SWEEPS: list[Sweep] = [sweep for module in _MODULES for sweep in module.SWEEPS]


def add(cases: Cases) -> None:
    for sweep in SWEEPS:
        sweep.add(cases)
