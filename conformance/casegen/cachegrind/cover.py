"""Cachegrind's cover points. The listed ones come with their cases, in points/ and medleys/."""

from casegen.cachegrind import medleys, points
from casegen.cover import Cover

_NO_VALID_GEOMETRY = ("is 0", "is negative *", "is its least", "is its greatest")
_GEOMETRIES = ("* simulate any: input.caches.", "* parse-geometry any: ")
_GEOMETRIES_USED = ("* configure any: I1.", "* configure any: D1.", "* configure any: LL.")

COVER = Cover(
    listed=lambda: [probe.point for probe in points.probes() + medleys.probes() if not probe.about],
    unreachable={
        "A valid geometry has positive numbers, and an even size.": [
            f"{place}* {edge}"
            for place in _GEOMETRIES + _GEOMETRIES_USED
            for edge in _NO_VALID_GEOMETRY
        ],
        "No line is as long as that register.": [
            "*: input.register_size has bit 31 *",
            "*: input.register_size is its greatest",
        ],
        "A description has no sign.": [
            "*code any: caches.* is negative *",
            "*code any: caches.* is its least",
        ],
        "A profile has an event, and a count for each event.": [
            "*: events is empty",
            "*: lines[].counts is empty",
            "*: summary is empty",
        ],
        "A trace has a record.": ["*: records is empty"],
        "Dinero has no modify.": ["*din *: records[].kind is m"],
        "A din record has 4 bytes, at a multiple of 4.": [
            "din *: records[].size *",
            "din *: records[].address is its greatest",
        ],
    },
)
