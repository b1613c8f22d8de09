"""The rules that bind a writer alone: KEY's markers, and zeros where the runtimes leave garbage."""

from collections.abc import Iterator

from profspec.errors import Finding
from profspec.open64 import MAGIC
from profspec.open64.codec.check import find_regions
from profspec.open64.codec.file import FeedbackFile
from profspec.open64.codec.identify import markers_in
from profspec.open64.document import SLOTS
from profspec.open64.variants import MARKERS, variant_named

_GARBAGE_IN_PU_HEADER = {
    "whirl": ("num_caches", "ofs_caches"),
    "cg": ("address", "num_values", "ofs_value_fp_bins", "num_value_fp_bins"),
}


def check_written(data: bytes, variant: str | None) -> Iterator[Finding]:
    """The bytes must be valid: whoever asks has just read them."""
    file = find_regions(data, variant)
    if file.variant.name.startswith(("key", "loongson")):
        yield from _check_markers(file)
    for name, span in garbage(file):
        if any(found := data[span.start : span.stop]):
            message = f"{name} is {found.hex(' ')}, expected zeros"
            yield Finding("O64-WRITE-ZERO", message, span.start)


def garbage(file: FeedbackFile) -> Iterator[tuple[str, range]]:
    """The bytes that the runtimes never assign, each with the name of its field."""
    types = file.variant.layouts.types

    def span(type_name: str, name: str, record_offset: int) -> range:
        field = types[type_name].fields[name]
        return range(record_offset + field.offset, record_offset + field.offset + field.size)

    yield "header.ident", span("header", "ident", 0)[len(MAGIC[file.family]) :]
    for name in _GARBAGE_IN_PU_HEADER[file.family]:
        for pu in file.locations("pus") if name in types["pu_header"].fields else ():
            yield f"pu_header.{name}", span("pu_header", name, pu.offset)
    for call in file.locations("call"):
        yield "call.reserved", span("call", "reserved", call.offset)
    for record in file.locations("value"):
        values = span("value_record", "values", record.offset)
        if 0 <= (used := file.read("value_record", record.offset).num_used) < SLOTS:
            yield "value_record.values", values[used * len(values) // SLOTS :]


def _check_markers(file: FeedbackFile) -> Iterator[Finding]:
    """Readers tell KEY from Loongson by the markers, so KEY must have them and Loongson not."""
    key = variant_named(file.variant.name.replace("loongson", "key"))
    is_key = file.variant is key
    for _, unit, offset in file.locations("pus"):
        markers = markers_in(file.data[offset : offset + key.pu_header.size], key)
        if (markers == MARKERS) != is_key:
            found = " and ".join(map(str, markers.values()))
            expected = "444 and 666" if is_key else "anything else, as those mark KEY"
            message = f"PU {unit} holds {found} at the markers' place, expected {expected}"
            place = key.pu_header.fields["marker_444"].offset
            yield Finding("O64-WRITE-MARKERS", message, offset + place)
