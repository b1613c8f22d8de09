"""The HotSpot cases. A damaged case needs its parent, so the valid ones come before it."""

from casegen.hotspot import (
    asked,
    captured,
    constructed,
    damaged,
    logged,
    replays,
    written,
)

MANIFESTS = {
    "captured": captured.add,
    "logged": logged.add,
    "asked": asked.add,
    "constructed": constructed.add,
    "replays": replays.add,
    "damaged": damaged.add,
    "written": written.add,
}
