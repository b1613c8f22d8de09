"""All the Cachegrind cases."""

from casegen.cachegrind import captured, configured, identities, modelled, profiles, traces
from casegen.store import Store


def build() -> Store:
    store = Store("cachegrind")
    store.manifest("1-model", list(modelled.cases()))
    store.manifest("2-traces", list(traces.cases(store)))
    store.manifest("3-golden", list(captured.golden()))
    store.manifest("4-options", list(captured.options()))
    store.manifest("5-configured", [*captured.detections(), *configured.cases()])
    store.manifest("6-profiles", list(profiles.cases(store)))
    store.manifest("7-identities", list(identities.cases(store)))
    return store
