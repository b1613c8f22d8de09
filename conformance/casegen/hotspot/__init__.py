"""The HotSpot cases. A damaged case needs its parent, so the valid ones come before it."""

from casegen.hotspot import (
    asked,
    captured,
    constructed,
    corners,
    damaged,
    logged,
    replays,
    written,
)
from casegen.hotspot.medleys import bad_records, bad_text, files, questions, sweeps, valid, writers
from casegen.hotspot.points import (
    accessors,
    arithmetic,
    bad_lines,
    damage,
    edges,
    good_lines,
    identities,
    mixed_lines,
    newest,
    not_replays,
    refusals,
    sparse,
)
from casegen.hotspot.real import cases as real

MANIFESTS = {
    "captured": captured.add,
    "logged": logged.add,
    "asked": asked.add,
    "constructed": constructed.add,
    "replays": replays.add,
    "damaged": damaged.add,
    "written": written.add,
    "edges": edges.add,
    "arithmetic": arithmetic.add,
    "accessors": accessors.add,
    "good-lines": good_lines.add,
    "bad-lines": bad_lines.add,
    "mixed-lines": mixed_lines.add,
    "identities": identities.add,
    "each-place": damage.add,
    "refusals": refusals.add,
    "not-replays": not_replays.add,
    "sparse": sparse.add,
    "medleys": valid.add,
    "medley-files": files.add,
    "medley-records": bad_records.add,
    "medley-text": bad_text.add,
    "medley-questions": questions.add,
    "medley-writers": writers.add,
    "sweeps": sweeps.add,
    "corners": corners.add,
    "newest": newest.add,
    "real": real.add,
}
