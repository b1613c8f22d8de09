"""Seeded random cases, which combine what the sweeps try one at a time.

All that the specification leaves free is drawn: which tables there are and how long, the layout,
the garbage, the form of a value. A case takes its values from a palette of only a few, so that
repeats, ties and near misses are common. Its name is its seed, and so it never changes unless the
drawing does. ../cover.py lists the points: each variant, with each table and each defect.
"""

from casegen.builder import Cases
from casegen.open64.medleys import (
    coincidences,
    counts,
    fills,
    mergers,
    operands,
    pairings,
    readers,
    writers,
)


def add(cases: Cases) -> None:
    for module in (readers, writers, mergers, fills, pairings, coincidences, operands, counts):
        module.add(cases)
