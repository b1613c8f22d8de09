"""All the GHC cases."""

from producers.ghc import captured, cores, files, images, models, provenance, records
from producers.ghc.collect import Cases
from producers.store import Store


def build() -> Store:
    store = Store("ghc")
    for module in (captured, records, images, provenance, files, cores, models):
        cases = Cases(store)
        module.add(cases)
        store.manifest(module.__name__.rpartition(".")[2], cases.stored)
    return store
