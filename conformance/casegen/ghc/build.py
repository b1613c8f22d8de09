"""All the GHC cases."""

from casegen.ghc import (
    captured,
    cores,
    defaults,
    files,
    images,
    models,
    odd_cores,
    odd_files,
    provenance,
    records,
)
from casegen.ghc.collect import Cases
from casegen.store import Store

_MODULES = (
    captured,
    records,
    defaults,
    images,
    provenance,
    files,
    odd_files,
    cores,
    odd_cores,
    models,
)


def build() -> Store:
    store = Store("ghc")
    for module in _MODULES:
        cases = Cases(store)
        module.add(cases)
        store.manifest(module.__name__.rpartition(".")[2], cases.stored)
    return store
