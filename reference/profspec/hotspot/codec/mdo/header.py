"""Facts about the object's header, from the schema's layout tables."""

from functools import cache

from profspec.hotspot.releases import history_keys, release_of
from profspec.hotspot.variants import RecordLayout, layout_table
from profspec.schema.layouts import Field


@cache
def len_header(variant: str) -> int:
    return layout_table(variant).types["object_header"].size


def header_field(name: str, variant: str) -> Field:
    return layout_table(variant).types["object_header"].fields[name]


@cache
def header_history_keys(variant: str) -> tuple[str, ...]:
    """A history with more bytes than the release has reasons is that of a JVMCI build."""
    release = release_of(variant)
    is_jvmci = header_field("trap_history", variant).size > len(release.reasons)
    return history_keys((release,), is_jvmci)


def no_parameters(layout: RecordLayout) -> int:
    """What the header holds in place of the position of tag 12."""
    return -2 if layout.is_wide else -1
