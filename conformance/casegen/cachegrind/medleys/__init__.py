"""Medleys: seeded random cases, which combine features that no table pairs.

Their values come from small alphabets, so that repeats and near misses are common. A damaged medley
is a valid one with one defect. Far more are drawn than kept: one stays if it is the first to have
some *trait*, such as a defect after a certain kind of line, and that trait is its cover point.
"""

from functools import cache

from casegen.builder import Cases
from casegen.cachegrind.medleys import (
    bad_profiles,
    configurations,
    descriptions,
    dinero,
    geometries,
    lackey,
    profiles,
    runs,
    simulations,
    slips,
    texts,
)
from casegen.cachegrind.points.probe import Probe

_MODULES = (
    simulations,
    lackey,
    runs,
    dinero,
    slips,
    geometries,
    configurations,
    profiles,
    texts,
    descriptions,
    bad_profiles,
)


@cache
def probes() -> list[Probe]:
    return [probe for module in _MODULES for probe in module.probes()]


def add(cases: Cases) -> None:
    for probe in probes():
        probe.add_to(cases)
