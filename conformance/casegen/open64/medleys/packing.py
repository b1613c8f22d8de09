"""A writer that takes every liberty: regions in any order, any bases, and garbage everywhere."""

import math
import struct
from typing import Literal

from casegen.open64.answers.frequencies import TYPES, type_of, value_of
from casegen.open64.medleys.dice import Dice
from profspec.open64.variants import variant_named
from profspec.schema.layouts import Field
from profspec.values.scalars import Json

Key = tuple[str, int]
"""A region's kind, and its PU if it is a table."""
_MAGICS = {"whirl": b"\x7fINS\0", "cg": b"0123456789abcde\0"}
_NANS = [0x7FC0_0000, 0xFFC0_0000, 0x7F80_0001, 0x7FFF_FFFF, 0xFFFF_FFFF]


def name_bytes(name: Json) -> bytes:
    return name.encode() if isinstance(name, str) else bytes.fromhex(name["hex"])


def packed(dice: Dice, document: Json) -> bytes:
    return _Packer(dice, document).file()


class _Packer:
    def __init__(self, dice: Dice, document: Json) -> None:
        self.dice, self.document, self.units = dice, document, document["units"]
        self.variant = variant_named(document["variant"])
        self.kinds = self.variant.kinds(document["family"])
        self.order: Literal["big", "little"] = "big" if "-be" in self.variant.name else "little"
        self.noise = dice.few([0, 0, 1, 2, 11, 444, 666, 2**31, 2**32 - 1, 0x6666_6666], 1, 2)

    def file(self) -> bytes:
        dice, pu_size = self.dice, self.variant.pu_header.size
        strings, name_offsets = self._strings()
        regions = {("pus", 0): bytes(pu_size * len(self.units)), ("strings", 0): strings}
        for at, unit in enumerate(self.units):
            regions |= {(kind, at): self._table(kind, unit["tables"]) for kind in self.kinds}
        keys = [key for key, content in regions.items() if content]
        data, starts = bytearray(48), {}
        for key in keys if dice.one_in(5) else dice.shuffled(keys):
            data += self._gap()
            starts[key] = len(data)
            data += regions[key]
        data += self._gap()

        # An empty region may start anywhere, but does the most harm at the edge of another.
        edges = [start + n for key, start in starts.items() for n in (0, 1, len(regions[key]))]
        anywhere = [*edges, 0, 47, len(data), len(data) + 1, 2**31, 2**32 - 1]
        tables = {key: start for key, start in starts.items() if key[0] in self.kinds}
        ofs_profile = self._base(0, tables)
        for at, unit in enumerate(self.units):
            own = {key: start for key, start in tables.items() if key[1] == at}
            base = self._base(ofs_profile, own)
            fields = self._own_fields(unit) | {"ofs_name": name_offsets[at]}
            for kind, table in self.kinds.items():
                start = starts.get((kind, at)) or dice.choice(anywhere)
                fields[table.offset_field] = start - base
                fields[table.count_field] = len(unit["tables"][kind.removesuffix("_lengths")])
            header = self._record("pu_header", fields | {"ofs_data": base - ofs_profile})
            start = starts["pus", 0] + at * pu_size
            data[start : start + pu_size] = header
        fields = {
            f"ofs_{k}": starts.get((k, 0)) or dice.choice(anywhere) for k in ("pus", "strings")
        }
        fields |= {"version": 2, "ofs_profile": ofs_profile, "phase": self.document["phase"]}
        fields |= {
            "len_pu_header": pu_size,
            "num_pus": len(self.units),
            "len_strings": len(strings),
        }
        data[:48] = self._record("header", fields)
        magic = _MAGICS[self.document["family"]]
        return magic + data[len(magic) :]

    def _base(self, least: int, tables: dict[Key, int]) -> int:
        """An offset that none of these tables lies before."""
        if any(kind == "stride" for kind, _ in tables):
            return 0
        most = min(tables.values(), default=least + 2**32 - 1)
        return self.dice.choice([least, most, self.dice.between(least, most)])

    def _own_fields(self, unit: Json) -> Json:
        fields = {"checksum": unit["checksum"]}
        if self.dice.one_in(2):
            # KEY's markers, in Loongson too. Where those fields locate a table, they are set later.
            fields |= {"marker_444": 444, "marker_666": 666, "num_caches": 444, "ofs_caches": 666}
        if self.document["family"] == "cg":
            return fields | {"instr_exec_count": unit["instr_exec_count"]}
        return fields | {"num_nodes": unit["size"], "address": unit["address"]}

    def _strings(self) -> tuple[bytes, dict[int, int]]:
        names = [name_bytes(unit["name"]) + b"\0" for unit in self.units]
        fillers = [b"", *self.dice.few([b"", b"\0", b"f", b"\xc3", *names[:1]], 0, 2)]
        strings, offsets = self.dice.choice(fillers), {}
        for at in self.dice.shuffled(range(len(names))):
            offsets[at] = len(strings)
            strings += names[at] + self.dice.choice(fillers)
        return strings, offsets

    def _table(self, kind: str, tables: Json) -> bytes:
        table, records = self.kinds[kind], tables[kind.removesuffix("_lengths")]
        if table.lengths:
            return b"".join(self._frequency(each) for r in records for each in r["targets"])
        return b"".join(self._record(table.record, self._stored(kind, r)) for r in records)

    def _stored(self, kind: str, record: Json) -> Json:
        """A record by the schema's fields."""
        if kind.endswith("_lengths"):
            return {"num_targets": len(record["targets"])}
        if kind == "value":
            values, freqs = ([pair[key] for pair in record["values"]] for key in ("value", "freq"))
            return record | {"num_used": len(values), "values": values, "freqs": freqs}
        if record.get("in_out_same"):
            return record | {"in_out_same": self.dice.choice([1, 2, -1, 2**8, 2**24, 2**31])}
        return record

    def _record(self, type_name: str, values: Json) -> bytes:
        fields = self.variant.layouts.types[type_name].fields
        return b"".join(self._field(field, values.get(name)) for name, field in fields.items())

    def _field(self, field: Field, value: Json) -> bytes:
        """What is not given is garbage."""
        items = [] if value is None else value if field.count else [value]
        size = field.size // (field.count or 1)
        content = b"".join(
            self._frequency(item) if field.type == "freq" else self._integer(item, size)
            for item in items
        )
        return content + self._garbage(field.size - len(content))

    def _frequency(self, given: Json) -> bytes:
        value = value_of(given)
        if self.variant.is_sl:
            bits = int(value) + 3
        elif math.isnan(value):
            bits = self.dice.choice(_NANS)
        elif value == 0:
            bits = self.dice.choice([0, 0, 2**31])
        else:
            bits = int.from_bytes(struct.pack(">f", value))
        return self._integer(TYPES[type_of(given)], 4) + self._integer(bits, 4)

    def _integer(self, number: int | str, size: int) -> bytes:
        number = int(number, 0) if isinstance(number, str) else number
        return (number % (1 << 8 * size)).to_bytes(size, self.order)

    def _gap(self) -> bytes:
        return self._garbage(self.dice.choice([0, 0, 0, 0, 1, 2, 4, 8]))

    def _garbage(self, size: int) -> bytes:
        words = (self._integer(self.dice.choice(self.noise), 4) for _ in range(0, size, 4))
        return b"".join(words)[:size]
