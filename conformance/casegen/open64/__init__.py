"""The Open64 cases. A damaged case needs its parent, so the constructed ones come before it."""

from casegen.open64 import (
    captured,
    constructed,
    damaged,
    each_variant,
    filled,
    medleys,
    merged,
    off_schema,
    written,
)
from casegen.open64.sweeps import (
    fills,
    headers,
    identities,
    lookups,
    merge_refusals,
    merges,
    readable,
    records,
    regions,
    writers,
)

MANIFESTS = {
    "captured": captured.add,
    "filled": filled.add,
    "constructed": constructed.add,
    "damaged": damaged.add,
    "written": written.add,
    "merged": merged.add,
    "readable": readable.add,
    "headers": headers.add,
    "regions": regions.add,
    "records": records.add,
    "identities": identities.add,
    "writers": writers.add,
    "off-schema": off_schema.add,
    "merges": merges.add,
    "merge-refusals": merge_refusals.add,
    "lookups": lookups.add,
    "fills": fills.add,
    "each-variant": each_variant.add,
    "medleys": medleys.add,
}
