"""Sweeps of the files that hold records: ELF files, archives, cores and provenance.

They go through the operands of each check, one at a time. Most take a number that `sweeps` leaves
small and make it wide, or like another in its low bits, since that is where a cast goes unseen.
"""

from casegen.builder import Cases
from casegen.ghc.binaries import (
    archives,
    cores,
    elf,
    limits,
    programs,
    provenance,
    records,
    z_encoding,
)
from casegen.ghc.sweeps.sweep import Sweep

_MODULES = [elf, records, archives, provenance, cores, programs, limits, z_encoding]
BINARIES: list[Sweep] = [sweep for module in _MODULES for sweep in module.SWEEPS]


def add(cases: Cases) -> None:
    for sweep in BINARIES:
        sweep.add(cases)
    archives.add_unasked_variant(cases)
    limits.add_full_node(cases)
