"""The generated classes, and making one of the schema's inner types without the whole object."""

from functools import lru_cache
from io import BytesIO

from kaitaistruct import KaitaiStream

from profspec.generated.hotspot_method_data import HotspotMethodData
from profspec.hotspot.variants import RecordLayout, schema_params
from profspec.schema.kaitai import Struct

Schema = HotspotMethodData
Tag = Schema.Tags
WITH_RECEIVERS = frozenset({Tag.receiver_type, Tag.virtual_call, Tag.virtual_call_type})
"""The tags whose size depends on the type-profile width and the nonprofiled cell."""
WITH_CALL_TYPES = frozenset({Tag.call_type, Tag.virtual_call_type})
WITH_ONE_TARGET = frozenset({Tag.jump, Tag.branch})
WITH_TARGETS = WITH_ONE_TARGET | {Tag.multi_branch}
WITH_LENGTH = WITH_CALL_TYPES | {Tag.multi_branch, Tag.arg_info, Tag.parameters_type}
WITH_POINTERS = WITH_RECEIVERS | WITH_CALL_TYPES | {Tag.parameters_type, Tag.speculative_trap}
AFTER_MAIN = frozenset({Tag.free, Tag.bit, Tag.arg_info, Tag.speculative_trap})
"""The tags with which the area after the main one can begin."""


def root_params(layout: RecordLayout, variant: str | None = None) -> tuple[int | bool, ...]:
    """The generated class's arguments: for a variant's whole object, or else for bare records."""
    # Bare records use none of the parameters that place the object's header, so any will do.
    params = schema_params(variant or "jdk8") | layout._asdict() | {"is_bare": variant is None}
    return tuple(params.values())


def unread(kind: Struct, data: bytes, layout: RecordLayout, variant: str | None = None) -> Struct:
    """An object of an inner type, such as `Schema.Record`, ready to be read from `data`."""
    root = root_of(layout, variant)
    return kind(KaitaiStream(BytesIO(data)), root, root, not layout.is_big_endian)


@lru_cache(maxsize=256)
def root_of(layout: RecordLayout, variant: str | None = None) -> Struct:
    """An inner object takes only the parameters from its root, so many can share one."""
    return Schema(*root_params(layout, variant))
