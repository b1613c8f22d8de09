"""The Cachegrind cases. The simplest come first, so that a failure is first shown on those."""

from casegen.cachegrind import (
    captured,
    configured,
    identities,
    medleys,
    modelled,
    points,
    profiles,
    traces,
)

MANIFESTS = {
    "1-model": modelled.add,
    "2-traces": traces.add,
    "3-golden": captured.add_golden,
    "4-options": captured.add_options,
    "5-configured": configured.add,
    "6-profiles": profiles.add,
    "7-identities": identities.add,
    "8-points": points.add,
    "9-medleys": medleys.add,
}
