"""The Open64 cases. A damaged case needs its parent, so the constructed ones come before it."""

from casegen.open64 import captured, constructed, damaged, filled, merged, written

MANIFESTS = {
    "captured": captured.add,
    "filled": filled.add,
    "constructed": constructed.add,
    "damaged": damaged.add,
    "written": written.add,
    "merged": merged.add,
}
