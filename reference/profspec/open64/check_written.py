"""The rules that bind a writer alone: its markers, and zeros in place of garbage."""

from collections.abc import Iterator

import numpy as np

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check import read_arrays
from profspec.open64.document import SLOTS
from profspec.open64.variants import MAGIC, MARKERS, all_variants

_GARBAGE_IN_PU_HEADER = {
    "whirl": ("num_caches", "ofs_caches"),
    "cg": ("address", "num_values", "ofs_value_fp_bins", "num_value_fp_bins"),
}


def check_written(data: bytes, variant: str | None) -> Iterator[Finding]:
    file = read_arrays(data, variant)
    yield from _check_markers(file)
    for name, span in garbage(file):
        if any(found := data[span.start : span.stop]):
            yield Finding(
                "O64-WRITE-ZERO", f"{name} is {found.hex(' ')}, expected zeros", span.start
            )


def garbage(file: FeedbackArrays) -> Iterator[tuple[str, range]]:
    """The bytes that the runtimes never assign, each with the name of its field."""
    types = file.variant.layouts.types
    yield "header.ident", range(len(MAGIC[file.family]), types["header"].fields["ident"].size)

    def spans(kind: str, record: str, name: str) -> Iterator[range]:
        field = types[record].fields[name]
        for start in file.regions[kind].item_offsets().tolist():
            yield range(start + field.offset, start + field.offset + field.size)

    for name in _GARBAGE_IN_PU_HEADER[file.family]:
        if name in types["pu_header"].fields:
            yield from ((f"pu_header.{name}", span) for span in spans("pus", "pu_header", name))
    if "call" in file.kinds:
        yield from (("call.reserved", span) for span in spans("call", "call", "reserved"))
    if "value" in file.kinds:
        counts = file.table("value")["num_used"].tolist()
        for span, used in zip(spans("value", "value_record", "values"), counts, strict=True):
            if 0 <= used < SLOTS:
                yield "value_record.values", span[used * len(span) // SLOTS :]


def _check_markers(file: FeedbackArrays) -> Iterator[Finding]:
    if not file.variant.name.startswith(("key", "loongson")):
        return
    key = all_variants()[file.variant.name.replace("loongson", "key")]
    as_key = file.units.view(key.layouts.dtype("pu_header"))
    has_markers = np.logical_and.reduce([as_key[name] == value for name, value in MARKERS.items()])
    wrong = np.flatnonzero(has_markers != (file.variant is key))
    for _, unit, offset in file.regions["pus"].locate(wrong):
        found = " and ".join(str(as_key[name][unit]) for name in MARKERS)
        expected = "444 and 666" if file.variant is key else "anything else, as those mark KEY"
        message = f"PU {unit} holds {found} at the markers' place, expected {expected}"
        yield Finding(
            "O64-WRITE-MARKERS", message, offset + key.pu_header.fields["marker_444"].offset
        )
