"""Files that stop with no line end: straight away, or after many lines."""

from collections.abc import Iterator

from casegen.hotspot.corners.corner import Corner

_EXPORT = "JvmtiExport can_access_local_variables 0"


def corners() -> Iterator[Corner]:
    fields = {"data": f"version 2\n{_EXPORT}", "variant": "jdk21", "is_partial": True}
    about = "The only line that shows the format has no line end."
    answer = {"expected": {"format": "hotspot-replay"}}
    yield Corner("identify", "HS-REPLAY-IDENTIFY", "unended-export", about, fields | answer)
    data, about = _EXPORT + "\n" * 300 + "ciMeth", "The file stops inside its 301st line."
    parent = "replay-smallest-jdk17"
    yield Corner("decode", "HS-REPLAY-CUT", "cut-after-300-lines", about, {"data": data}, parent)
