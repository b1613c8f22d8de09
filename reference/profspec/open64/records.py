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
from profspec.open64.variants import SL_BIAS, Variant
from profspec.schema.kaitai import Node
from profspec.schema.layouts import Field
from profspec.values.wording import brief


@dataclass(frozen=True)
class RecordWriter:
    variant: Variant
    may_round: bool
    """False when converting exact counts from another variant, where rounding would lose data."""

    def record(self, type_name: str, record: Any, path: str) -> Node:
        match record:
            case doc.Switch(targets=targets):
                nodes = [self.frequency(t, f"{path}.targets[{i}]") for i, t in enumerate(targets)]
                return Node(Open64Feedback.SwitchTargets, {"targets": nodes}, (len(nodes),))
            case doc.Value():
                return self._value(record, path)
        values = {"reserved": 0} | asdict(record)
        fields = {
            name: self._field(field, values[name], f"{path}.{name}")
            for name, field in self.variant.layouts.types[type_name].fields.items()
        }
        return Node(getattr(Open64Feedback, type_name.title().replace("_", "")), fields)

    def frequency(self, frequency: Frequency, path: str) -> Node:
        number, value = TYPE_NUMBERS[frequency.type], frequency.value
        if self.variant.is_sl:
            least = -SL_BIAS if number < 0 else 0
            if not (least <= value < least + 2**32 and value == int(value)):
                raise self._refuse(
                    path, value, f"a whole number from {least} to {least + 2**32 - 1}"
                )
            stored = (int(value) + SL_BIAS) % 2**32
            return Node(Open64Feedback.Freq, {"type": number, "biased_value": stored})
        rounded = to_binary32(value)
        if math.isinf(rounded) and rounded != value:
            raise self._refuse(path, value, "a count within binary32's range")
        if not self.may_round and rounded != value:
            raise self._refuse(path, value, f"only its neighbour {rounded:.0f}")
        return Node(Open64Feedback.Freq, {"type": number, "value": rounded})

    def integer(self, field: Field, value: int, path: str) -> int:
        bits = 8 * int(field.type[1])
        least = -(2 ** (bits - 1)) if field.type[0] == "s" else 0
        if not least <= value < least + 2**bits:
            raise self._refuse(path, int(value), f"{least} to {least + 2**bits - 1}")
        return int(value)

    def _field(self, field: Field, value: Any, path: str) -> Any:
        if field.type == "freq":
            return self.frequency(value, path)
        if field.count is None:
            return self.integer(field, value, path)
        return [self.integer(field, item, f"{path}[{i}]") for i, item in enumerate(value)]

    def _value(self, record: doc.Value, path: str) -> Node:
        layout = self.variant.layouts.types["value_record"].fields
        values, freqs = [0] * doc.SLOTS, [self.frequency(UNINIT, path)] * doc.SLOTS
        for slot, pair in enumerate(record.values):
            values[slot] = self.integer(
                layout["values"], pair.value, f"{path}.values[{slot}].value"
            )
            freqs[slot] = self.frequency(pair.freq, f"{path}.values[{slot}].freq")
        total = self._field(layout["exe_counter"], record.exe_counter, f"{path}.exe_counter")
        fields = {"num_used": len(record.values), "exe_counter": total}
        return Node(Open64Feedback.ValueRecord, fields | {"values": values, "freqs": freqs})

    def _refuse(self, path: str, found: float, room: str) -> InvalidInputError:
        message = f"found {brief(found)}, but variant {self.variant.name} holds {room} here"
        return refuse(path, message, "O64-WRITE-RANGE")
