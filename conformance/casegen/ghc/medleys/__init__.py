"""Seeded random cases, which combine features that no sweep thought to combine.

A *medley* draws all that the specification leaves free: orders, layouts, garbage and which parts
are there. Its values come from small alphabets, so that ties, repeats and near misses are common.
Its answer comes from what was drawn. Most are followed by copies with one defect at a random place.

A case's name stands for its bytes for ever, so a change to what is drawn needs new names.
"""

from casegen.builder import Cases
from casegen.ghc.medleys import (
    archives,
    cores,
    memory,
    objects,
    provenance,
    records,
    scripts,
    writers,
)
from casegen.ghc.sweeps.sweep import Sweep

_MODULES = [records, memory, writers, provenance, objects, archives, scripts, cores]
MEDLEYS: list[Sweep] = [medley for module in _MODULES for medley in module.MEDLEYS]


def add(cases: Cases) -> None:
    for medley in MEDLEYS:
        medley.add(cases)
