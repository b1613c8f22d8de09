"""The keys of a document that follow from the others."""

from functools import partial

from casegen.hotspot import documents
from casegen.hotspot.model.answers import profile_of
from profspec.values.scalars import Json


def bodies_of(document: Json) -> list[Json]:
    return list(document.get("methods", [document]))


def complete(document: Json) -> None:
    """Give each record its place and its `profile`, and a body with no `opaque` the plainest."""
    variant, layout = document["variant"], document["layout"]
    variant = "jdk25" if variant in ("jdk26", "jdk27") else variant
    for body in bodies_of(document):
        records = body["records"] = documents.placed(body["records"], variant, layout)
        for record in records:
            record["profile"] = profile_of(record, layout, partial(displacement, records, record))
        if "opaque" not in body:
            body["opaque"] = _blank_header(document).hex()


def displacement(records: list[Json], start: Json, target: int | None) -> int:
    later = (each["position"] for each in records if target is not None and each["bci"] >= target)
    return int(next(later, len_main(records)) - start["position"])


def len_main(records: list[Json]) -> int:
    return sum(record["size"] for record in records)


def _blank_header(document: Json) -> bytes:
    variant, layout = document["variant"], document["layout"]
    _, is_wide, _, len_header = documents.VARIANTS[variant]
    if document["format"] == "hotspot-mdo":
        return bytes(len_header)
    if is_wide:
        return bytes(40 if variant == "jdk17-32bit" else 80)
    length = 264 if layout["cell_size"] == 8 else 232
    return (bytes(80) + b"MDO extra data lock").ljust(length, b"\0")
