"""All the Open64 cases."""

from producers.open64 import captured, constructed, damaged, filled, merged, written
from producers.store import Store


def build() -> Store:
    store = Store("open64")
    store.manifest("captured", [*captured.cases(store), *captured.lookups()])
    store.manifest("filled", list(filled.cases(store)))
    store.manifest("constructed", list(constructed.cases(store)))
    store.manifest("damaged", list(damaged.cases(store)))
    store.manifest("written", list(written.cases()))
    store.manifest("merged", list(merged.cases(store)))
    return store
