"""Bytes that are no replay file, so that an identifier of replay files cannot always say yes."""

from casegen.builder import Cases
from profspec import registry


def add(cases: Cases) -> None:
    for variant in registry.find_format("hotspot-replay").variants:
        cases.add(
            "identify",
            f"invalid/picture-{variant}",
            "The start of a GIF picture.",
            "ID-UNKNOWN",
            b"GIF89a\x01\x00\x01\x00",
            format="hotspot-replay",
            variant=variant,
            rejected="ID-UNKNOWN",
        )
