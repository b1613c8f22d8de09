"""Where things lie in a valid file."""

from collections.abc import Iterator

from casegen.open64.medleys.dice import Dice
from profspec.open64.codec.file import Region
from profspec.open64.testing.surgery import Surgery


def some_region(dice: Dice, file: Surgery, kind: str) -> Region:
    """For a switch table, either of its arrays."""
    regions = file.valid.regions
    return dice.choice([*regions[kind], *regions.get(f"{kind}_lengths", ())])


def described(region: Region) -> str:
    is_own = region.kind not in ("header", "pus", "strings")
    return f"the {region.kind} region" + f" of PU {region.unit}" * is_own


def tables_of(file: Surgery, unit: int) -> list[Region]:
    regions = file.valid.safe_regions()
    return [each for each in regions if each.unit == unit and each.kind in file.valid.kinds]


def name_spans(file: Surgery) -> list[range]:
    """Within the string table, and with the terminators."""
    pus = map(file.valid.pu, range(file.valid.num_units))
    return [range(pu.ofs_name, pu.ofs_name + len(pu.name) + 1) for pu in pus]


def frequency_offsets(file: Surgery, region: Region) -> Iterator[int]:
    """Where each frequency lies, but for those of unused slots."""
    table = file.valid.kinds[region.kind]
    for at in region.offsets:
        used = file.valid.read(table.record, at).num_used if region.kind == "value" else 1
        yield from [at] * (table.record == "freq")
        for field in (each for each in table.fields.values() if each.type == "freq"):
            yield from (at + field.offset + 8 * n for n in range(used if field.count else 1))


def checked_offsets(file: Surgery, region: Region) -> list[int]:
    """Where a region has bytes that cannot change without making some other defect."""
    kinds = file.valid.kinds
    if region.kind == "header":
        return [at for at in range(48) if file.valid.family == "cg" or not 5 <= at < 16]
    if region.kind == "strings":
        return [region.start + span[-1] for span in name_spans(file)]
    if region.kind.endswith("_lengths"):
        return [*range(region.start, region.end)]
    if region.kind == "pus":
        names = ["ofs_name", "ofs_data"]
        names += [name for t in kinds.values() for name in (t.offset_field, t.count_field)]
        fields = [file.field("pu_header", name) for name in names]
        spans = [(at + field.offset, 4) for at in region.offsets for field in fields]
    else:
        spans = [(at, 4) for at in frequency_offsets(file, region)]
    if region.kind == "value":
        spans += [(at, file.field("value_record", "num_used").size) for at in region.offsets]
    return [at + n for at, size in spans for n in range(size)]
