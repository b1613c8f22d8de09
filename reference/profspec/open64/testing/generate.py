"""Realistic feedback files from a seed.

Drawing records one by one is slow. So a pool of PUs is made as documents and written once, and a
larger file repeats their tables under new names. A seed must always give the same file, so the
order in which random numbers are drawn can never change.
"""

from typing import Any, cast

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from profspec.documents import to_text
from profspec.errors import UsageError
from profspec.formats import Fixture, Options
from profspec.open64 import Family
from profspec.open64 import document as doc
from profspec.open64.check import read_arrays
from profspec.open64.codec.defaults import complete
from profspec.open64.fast.columns import Columns
from profspec.open64.fast.writer import encode
from profspec.open64.frequency import Frequency
from profspec.open64.model.value_tables import fill_top, fill_value
from profspec.open64.variants import Variant, variant_named
from profspec.values.scalars import Address, Name, UInt64
from profspec.values.seeded import Seeded
from profspec.values.wording import brief

_USUAL_SIZE = 8000
_MOST_BODIES = 500
"""A larger file draws its PUs' tables from this many, which keeps it quick to make."""
_FILES = ("main", "parse", "table", "solve", "grid", "io/reader", "io/writer", "util/heap")
_VERBS = ("read", "scan", "find", "insert", "update", "relax", "emit", "free")
_NOUNS = ("node", "line", "entry", "cell", "block", "token", "edge", "row")
_BITS = 18
"""Counts stay exact in binary32, even multiplied by a loop's trips."""


def generate(
    random: Seeded, variant_name: str | None, size: int | None, options: Options
) -> Fixture:
    """A file whose first PU has every table, followed by PUs until it has about `size` bytes."""
    variant, family = variant_named(variant_name), chosen_family(options) or "whirl"
    size = _USUAL_SIZE if size is None else size
    maker = _UnitMaker(random, variant, callees=1 + min(size // 4000, 40))
    bodies = [maker.unit(family, index) for index in range(min(2 + size // 300, _MOST_BODIES))]
    pool = complete(doc.Feedback(family=family, units=bodies), variant)
    columns = Columns.of(read_arrays(encode(pool), variant.name))
    table_sizes = (columns.counts[name] * each.itemsize for name, each in columns.tables.items())
    sizes = np.add(sum(table_sizes), variant.pu_header.size).tolist()

    picks: list[int] = []
    names: list[bytes] = []
    room = size - variant.header.size
    while not picks or room > 0:
        picks.append(len(picks) if len(picks) < len(bodies) else random.below(len(bodies)))
        stem = f"{random.choice(_FILES)}.c/{random.choice(_VERBS)}_{random.choice(_NOUNS)}"
        names.append(f"{stem}{len(names)}".encode())
        room -= sizes[picks[-1]] + len(names[-1]) + 1
    columns = columns.select(np.array(picks))
    columns.names = names
    if family == "whirl":
        columns.units["address"] = _address(np.arange(len(picks)))

    # The expected document is only ever turned into text, so each body's text is made once.
    tables = [cast(Any, msgspec.Raw(to_text(unit.tables))) for unit in pool.units]
    units = []
    for index, (pick, name) in enumerate(zip(picks, names, strict=True)):
        at = Address(_address(index)) if family == "whirl" else None
        units.append(replace(pool.units[pick], name=Name(name), address=at, tables=tables[pick]))
    return Fixture(columns.to_bytes(), replace(pool, units=units))


def chosen_family(options: Options) -> Family | None:
    family: Family | None = options.get("family")
    if family not in (None, "whirl", "cg"):
        raise UsageError(f"--family is {brief(family)}; choose whirl or cg")
    return family


def _address(index: Any) -> Any:
    return 0x401000 + 0x140 * index


class _UnitMaker:
    """Makes PUs whose counts are plausible: no site runs more often than its PU is entered."""

    def __init__(self, random: Seeded, variant: Variant, callees: int) -> None:
        self.random, self.variant, self.callees = random, variant, callees

    def unit(self, family: Family, index: int) -> doc.Unit:
        entries = 1 + self.random.skewed(_BITS)
        tables = {}
        for table in self.variant.tables(family):
            is_common = table.name in ("branch", "call", "edge", "loop")
            sites = self.random.skewed(3) if is_common else int(self.random.one_in(5))
            sites = 1 if table.name == "invoke" else max(sites, index == 0)
            tables[table.name] = [self.record(table.name, site, entries) for site in range(sites)]
        size = self.random.between(20, 900) if family == "whirl" else None
        return doc.Unit(name=Name(b""), size=size, tables=doc.Tables(**tables))

    def record(self, table: str, site: int, entries: int) -> Any:
        runs = entries if self.random.one_in(2) else self.random.between(0, entries)

        def shares(parts: int) -> list[Frequency]:
            return [Frequency(share) for share in self.random.split(runs, parts)]

        match table:
            case "invoke":
                return doc.Invoke(invoke=Frequency(entries))
            case "branch":
                taken, not_taken = shares(2)
                return doc.Branch(taken=taken, not_taken=not_taken)
            case "switch" | "compgoto":
                return doc.Switch(targets=shares(self.random.between(3, 8)))
            case "loop":
                zero, positive = shares(2)
                back = Frequency(positive.value * self.random.skewed(5))
                return doc.Loop(zero=zero, positive=positive, back=back)
            case "short_circuit":
                _, right, neither = shares(3)
                return doc.ShortCircuit(right=right, neither=neither)
            case "call":
                return doc.Call(entry=Frequency(runs))
            case "value_fp_bin":
                operands = zip(("zopnd0", "zopnd1", "uopnd0", "uopnd1"), shares(5), strict=False)
                return doc.ValueFpBin(exe_counter=Frequency(runs), **dict(operands))
            case "edge":
                return doc.Edge(edge=Frequency(runs))
        return self.counted(table, site, runs)

    def counted(self, table: str, site: int, runs: int) -> Any:
        """A record that holds values or plain counters."""
        random = self.random
        if table == "cache":
            l1, tlb = random.below(runs // 8 + 1), random.below(runs // 64 + 1)
            return doc.Cache(
                l1miss_counter=UInt64(l1),
                l1hit_counter=UInt64(runs - l1),
                tlbmiss_counter=UInt64(tlb),
                tlbhit_counter=UInt64(runs - tlb),
            )
        hits = [(1 + random.skewed(8), 1 + random.skewed(5)) for _ in range(random.between(1, 14))]
        if table == "value":
            return fill_value(hits)
        if table == "icall":
            hits = [(_address(value % self.callees), times) for value, times in hits]
        elif table == "stride":
            hits = [(0x601000 + 8 * hits[0][0] * step, 1) for step in range(3 * len(hits))]
        is_icall = table == "icall"
        top = fill_top(hits, site=site, is_stride=table == "stride", moves_one_place=not is_icall)
        if not is_icall:
            return top
        fields: dict[str, Any] = asdict(top) | {"values": [*map(Address, top.values)]}
        return doc.TopTargets(**fields)
