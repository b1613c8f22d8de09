"""All the HotSpot cases."""

from casegen.hotspot import (
    asked,
    captured,
    constructed,
    damaged,
    detection,
    logged,
    replays,
    written,
)
from casegen.store import Store


def build() -> Store:
    store = Store("hotspot")
    store.manifest("captured", list(captured.cases(store)))
    store.manifest("logged", list(logged.cases()))
    store.manifest("asked", list(asked.cases()))
    store.manifest("constructed", list(constructed.cases(store)))
    store.manifest("replays", list(replays.cases()))
    store.manifest("detection", list(detection.cases()))
    store.manifest("damaged", list(damaged.cases()))
    store.manifest("written", list(written.cases()))
    return store
