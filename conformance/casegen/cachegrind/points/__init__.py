"""The listed cover points, each with the case that reaches it.

The modules beside this folder show each rule once. These repeat each clause of a rule in every
place where an implementation may have code of its own for it: each kind of record, format, field,
column and cache.
"""

from functools import cache
from zlib import crc32

from casegen.builder import Cases
from casegen.cachegrind.points import (
    bad_profiles,
    configurations,
    dinero,
    geometries,
    hidden_defects,
    identities,
    lackey,
    lengths,
    logs,
    profiles,
    simulations,
    strangers,
    traces,
)
from casegen.cachegrind.points.probe import Probe

_MODULES = (
    simulations,
    traces,
    lackey,
    logs,
    dinero,
    geometries,
    configurations,
    profiles,
    bad_profiles,
    identities,
    lengths,
    strangers,
    hidden_defects,
)


_GRAMMAR = {
    "CG-DINERO-SYNTAX",
    *(f"CG-LACKEY-{name}" for name in ("SYNTAX", "GLUED", "OUTPUT", "PROCESS", "CUT")),
}


@cache
def probes() -> list[Probe]:
    every = [probe for module in _MODULES for probe in module.probes()]
    parents = {probe.parent.point for probe in every if probe.parent}
    return [probe for probe in every if probe.point in parents or not _is_spared(probe)]


def _is_spared(probe: Probe) -> bool:
    """A simulator shares its grammar with a reader, so it gets only a fixed quarter of that."""
    is_grammar = probe.op == "simulate" and probe.rule in _GRAMMAR
    return is_grammar and crc32(probe.clause.encode()) % 4 != 0


def add(cases: Cases) -> None:
    for probe in probes():
        probe.add_to(cases)
