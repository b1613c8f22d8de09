"""From a document's records to the generated writer's, refusing what a variant cannot hold."""

import math
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64 import document as doc
from profspec.open64.frequency import TYPE_NUMBERS, UNINIT, Frequency, to_binary32
from profspec.open64.variants import SL_BIAS, Table, Variant
from profspec.schema.kaitai import Node, both_widths, class_of
from profspec.schema.layouts import Field
from profspec.values.wording import brief


@dataclass(frozen=True)
class RecordWriter:
    variant: Variant
    may_round: bool
    """False for an SL document. Its counts are exact, so rounding them would lose data."""

    def record(self, table: Table, record: Any, path: str) -> Node:
        match record:
            case doc.Switch(targets=targets):
                nodes = [self.frequency(t, f"{path}.targets[{i}]") for i, t in enumerate(targets)]
                return Node(Open64Feedback.SwitchTargets, {"targets": nodes}, (len(nodes),))
            case doc.Value():
                return self._value(table.fields, record, path)
        values = {"reserved": 0} | asdict(record)
        fields = {
            name: self._field(field, values[name], f"{path}.{name}")
            for name, field in table.fields.items()
        }
        if table.record == "top_values":
            for name in ("values", "counters"):
                fields |= both_widths(name, fields[name])
        return Node(class_of(Open64Feedback, table.record), fields)

    def frequency(self, frequency: Frequency, path: str) -> Node:
        number, value = TYPE_NUMBERS[frequency.type], frequency.value
        if self.variant.is_sl:
            least = -SL_BIAS if number < 0 else 0
            if not (least <= value < least + 2**32 and value == int(value)):
                room = f"a whole number from {least} to {least + 2**32 - 1}"
                raise self._refuse(path, value, room)
            stored = (int(value) + SL_BIAS) % 2**32
            return Node(Open64Feedback.Freq, {"type": number, "biased_value": stored})
        rounded = to_binary32(value)
        if math.isinf(rounded) and rounded != value:
            raise self._refuse(path, value, "a count within binary32's range")
        if not self.may_round and rounded != value:
            raise self._refuse(path, value, f"only its neighbour {rounded:.0f}")
        return Node(Open64Feedback.Freq, {"type": number, "value": rounded})

    def integer(self, field: Field, value: int, path: str) -> int:
        if int(value) not in (capacity := field.capacity):
            raise self._refuse(path, int(value), f"{capacity[0]} to {capacity[-1]}")
        return int(value)

    def _field(self, field: Field, value: Any, path: str) -> Any:
        if field.type == "freq":
            return self.frequency(value, path)
        if field.count is None:
            return self.integer(field, value, path)
        return [self.integer(field, item, f"{path}[{i}]") for i, item in enumerate(value)]

    def _value(self, layout: dict[str, Field], record: doc.Value, path: str) -> Node:
        values, freqs = [0] * doc.SLOTS, [self.frequency(UNINIT, path)] * doc.SLOTS
        for slot, pair in enumerate(record.values):
            place = f"{path}.values[{slot}]"
            values[slot] = self.integer(layout["values"], pair.value, f"{place}.value")
            freqs[slot] = self.frequency(pair.freq, f"{place}.freq")
        total = self._field(layout["exe_counter"], record.exe_counter, f"{path}.exe_counter")
        fields = {"num_used": len(record.values), "exe_counter": total, "freqs": freqs}
        return Node(Open64Feedback.ValueRecord, fields | both_widths("values", values))

    def _refuse(self, path: str, found: float, room: str) -> InvalidInputError:
        message = f"found {brief(found)}, but variant {self.variant.name} holds {room} here"
        return refuse(path, message, "O64-WRITE-RANGE")
