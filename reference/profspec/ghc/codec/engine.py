"""The plain engine: one record's bytes to its numbers and back, through the generated classes."""

from collections.abc import Mapping

from profspec.documents import refuse
from profspec.generated.ghc_cost_centre import GhcCostCentre
from profspec.generated.ghc_header import GhcHeader
from profspec.generated.ghc_index_cell import GhcIndexCell
from profspec.generated.ghc_ipe_entry import GhcIpeEntry
from profspec.generated.ghc_ipe_inline_entry import GhcIpeInlineEntry
from profspec.generated.ghc_ipe_inline_node import GhcIpeInlineNode
from profspec.generated.ghc_ipe_node import GhcIpeNode
from profspec.generated.ghc_stack import GhcStack
from profspec.generated.ghc_update_frame import GhcUpdateFrame
from profspec.ghc.variants import RecordType
from profspec.schema import kaitai

GENERATED = {
    "ghc_cost_centre": GhcCostCentre,
    "ghc_stack": GhcStack,
    "ghc_index_cell": GhcIndexCell,
    "ghc_header": GhcHeader,
    "ghc_update_frame": GhcUpdateFrame,
    "ghc_ipe_node": GhcIpeNode,
    "ghc_ipe_entry": GhcIpeEntry,
    "ghc_ipe_inline_node": GhcIpeInlineNode,
    "ghc_ipe_inline_entry": GhcIpeInlineEntry,
}


class Engine:
    """Reads and writes one record. Every format's reader and writer is given an engine."""

    def read(self, type: RecordType, data: bytes) -> dict[str, int]:
        """The numbers in `type.size` bytes. Kaitai raises its own error if one breaks a `valid`."""
        record = kaitai.read(GENERATED[type.schema_id], data, *type.tables.params.values())
        return {name: getattr(record, name) for name in type.numbers}

    def write(self, type: RecordType, values: Mapping[str, int], path: str = "$") -> bytes:
        """A record with zeros as padding. `path` is where a document holds the values."""
        fields: dict[str, int | bytes] = {name: bytes(x.size) for name, x in type.fields.items()}
        for name, field in type.numbers.items():
            is_signed = field.type.startswith("s")
            fields[name] = require_fit(values[name], field.size, f"{path}.{name}", is_signed)
        node = kaitai.Node(GENERATED[type.schema_id], fields, tuple(type.tables.params.values()))
        return kaitai.write(kaitai.assemble(node, type.tables.endian == "le"), type.size)


PLAIN = Engine()


def require_fit(value: int, size: int, path: str, is_signed: bool = False) -> int:
    """The value, once it is known to fit a field of `size` bytes."""
    least = -(1 << 8 * size - 1) if is_signed else 0
    most = least + (1 << 8 * size) - 1
    if not least <= value <= most:
        message = f"found {int(value)}, expected {least} to {most} in a field of {size} bytes"
        raise refuse(path, message, "GHC-WRITE-RANGE")
    return value
