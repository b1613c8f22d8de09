"""Every small case of a kind: each two stacks of a tree, each two paths, each size of a record.

A medley finds a rare combination by luck. Where the combinations are few, these list them all.
"""

from casegen.builder import Cases
from casegen.ghc.enumerations import images, kin, records, reports, scripts, writers
from casegen.ghc.sweeps.sweep import Sweep

_MODULES = [records, images, kin, writers, scripts, reports]
ENUMERATIONS: list[Sweep] = [sweep for module in _MODULES for sweep in module.SWEEPS]


def add(cases: Cases) -> None:
    for sweep in ENUMERATIONS:
        sweep.add(cases)
