"""One defect at a random place of a valid file. A function gives None if its draw does not suit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from casegen.open64.files import moved
from casegen.open64.medleys.anatomy import (
    checked_offsets,
    described,
    frequency_offsets,
    name_spans,
    some_region,
    tables_of,
)
from casegen.open64.medleys.dice import Dice
from casegen.open64.sweeps.places import SWITCHES, frequencies
from profspec.open64.codec.file import Region
from profspec.open64.testing.surgery import Surgery
from profspec.rules import RuleId


class Damage(NamedTuple):
    about: str
    file: Surgery
    kinds: tuple[str, ...] = ()
    """The regions that a reader has to look at to see it."""


Defects = dict[str, tuple[RuleId, Callable[[Dice, Surgery], Damage | None]]]
_HIGH_BITS = [2**8, 2**16, 2**24, 2**31]
_SWAPPED_SIZES = [128 << 24, 152 << 24]


def _magic(dice: Dice, file: Surgery) -> Damage | None:
    at = dice.below(5 if file.valid.family == "whirl" else 16)
    byte = dice.choice([0, 0x7F, ord("0"), file.data[at] ^ 0x80, file.data[at] ^ 1])
    changed = file.raw(at, bytes([byte]))
    return Damage(f"The magic's byte {at} is {byte}.", changed) if changed != file else None


def _header_cut(dice: Dice, file: Surgery) -> Damage:
    size = dice.choice([16, 19, 20, 28, 32, 44, *[5, 15] * (file.valid.family == "whirl")])
    return Damage(f"The file is cut to {size} bytes.", file.cut(size))


def _header_field(name: str, others: list[int], dice: Dice, file: Surgery) -> Damage | None:
    right = getattr(file.valid.header, name)
    wrong = dice.choice([*others, *(right + bit for bit in _HIGH_BITS), -right])
    changed = file.header(**{name: wrong})
    return Damage(f"The header's {name} is {wrong}.", changed) if wrong != right else None


def _cut(kind: str, dice: Dice, file: Surgery) -> Damage:
    region = some_region(dice, file, kind)
    size = region.end - region.start
    lost = min(size, dice.choice([1, 4, 8, region.item_size, size]))
    changed = moved(file, region.kind, region.unit, file.size).cut(file.size + size - lost)
    return Damage(f"The file ends with {described(region)}, less {lost} bytes.", changed, (kind,))


def _raised(kind: str, is_count: bool, dice: Dice, file: Surgery) -> Damage | None:
    """A count may have been 0, and then its low bits, or those of the size, still say `empty`."""
    extra = dice.choice([2**16, 2**24, 2**29, 2**30, 2**31])
    if kind not in file.valid.kinds:
        name = {"pus": "num_pus", "strings": "len_strings"}[kind] if is_count else f"ofs_{kind}"
        changed = file.header(**{name: getattr(file.valid.header, name) + extra})
        return Damage(f"The header's {name} is {extra} too high.", changed)
    region = some_region(dice, file, kind)
    table = file.valid.kinds[region.kind]
    unit = dice.below(file.valid.num_units) if is_count else region.unit
    if kind == "stride" and file.base(unit):
        return None
    name = table.count_field if is_count else table.offset_field
    changed = file.pu(unit, **{name: getattr(file.valid.pu(unit), name) + extra})
    return Damage(f"In PU {unit}, {name} is {extra} too high.", changed, (kind,))


def _wrapped(kind: str, dice: Dice, file: Surgery) -> Damage | None:
    """A PU's base grows by as much as its tables' offsets shrink, modulo 2^32."""
    unit, extra = (
        some_region(dice, file, kind).unit,
        dice.choice([file.size, 2**31, 2**32 - file.size]),
    )
    if any(each.kind == "stride" for each in tables_of(file, unit)):
        return None
    about = f"The tables of PU {unit} are at the right offsets only modulo 2^32."
    return Damage(about, _rebased(file, unit, file.base(unit) + extra), (kind,))


def _rebased(file: Surgery, unit: int, base: int) -> Surgery:
    kinds = file.valid.kinds
    offsets = {kinds[each.kind].offset_field: each.start - base for each in tables_of(file, unit)}
    return file.pu(unit, ofs_data=base - file.valid.header.ofs_profile, **offsets)


def _name_outside(dice: Dice, file: Surgery) -> Damage | None:
    unit, size = dice.below(file.valid.num_units), len(file.span("strings"))
    right = file.valid.pu(unit).ofs_name
    wrong = dice.choice(
        [size, size + 1, size + 8, 2**32 - size + right, *(right + bit for bit in _HIGH_BITS)]
    )
    about = f"The name of PU {unit} starts at {wrong}, in a string table of {size} bytes."
    return Damage(about, file.pu(unit, ofs_name=wrong)) if wrong >= size else None


def _name_cut(dice: Dice, file: Surgery) -> Damage:
    size = dice.choice(max(name_spans(file), key=min))
    return Damage(f"The string table ends at its byte {size}.", file.header(len_strings=size))


def _name_shared(dice: Dice, file: Surgery) -> Damage | None:
    """The name starts in another, or in unused bytes that lead up to another."""
    strings, spans = file.valid.strings(), name_spans(file)
    unit, start = dice.below(len(spans)), dice.below(len(strings))
    ends = [span[-1] for span in spans if span != spans[unit]]
    about = f"The name of PU {unit} starts at {start}, and ends where another does."
    changed = file.pu(unit, ofs_name=start)
    return Damage(about, changed) if strings.find(0, start) in ends else None


def _frequency_type(kind: str, is_last: bool, dice: Dice, file: Surgery) -> Damage:
    offsets = [*frequency_offsets(file, dice.choice(file.valid.regions[kind]))]
    at = offsets[-1] if is_last else dice.choice(offsets)
    right = int(file.valid.read("freq", at).type)
    wrong = dice.choice([2, 3, -4, 255, 2**16 - 1, 2**31, *(right ^ bit for bit in _HIGH_BITS)])
    about = f"The frequency at {at} has the type {wrong}."
    return Damage(about, file.record("freq", at, type=wrong), (kind,))


def _length(kind: str, is_negative: bool, dice: Dice, file: Surgery) -> Damage:
    unit, site, at = dice.choice([*file.valid.locations(f"{kind}_lengths")])
    right = file.valid.read("switch_length", at).num_targets
    to_size_0 = 2**29 - len(file.span(kind, unit)) // 8
    wrong = right + dice.choice([2**16, 2**24, 2**29, 2**30, to_size_0, to_size_0])
    if is_negative:
        wrong = dice.choice([0, 0, 0, -right, right - dice.choice(_HIGH_BITS)])
    about = f"In PU {unit}, {kind} site {site} has the length {wrong}."
    return Damage(about, file.record("switch_length", at, num_targets=wrong), (kind,))


def _slot_count(clause: str, dice: Dice, file: Surgery) -> Damage:
    """The unused slots become zeros, which pass for frequencies if a reader takes them."""
    unit, site, at = dice.choice([*file.valid.locations("value")])
    right = file.valid.read("value_record", at).num_used
    bits = _HIGH_BITS + [2**32, 2**63] * (not file.valid.variant.is_sl)
    freqs = file.field("value_record", "freqs")
    file = file.raw(at + freqs.offset + 8 * right, bytes(8 * (10 - right)))
    numbers = {
        "above": [11, 12, 16, 255],
        "below": [-right or -1],
        "high": [right + n for n in bits],
    }
    wrong = dice.choice(numbers[clause])
    about = f"In PU {unit}, value record {site} uses {wrong} slots."
    return Damage(about, file.record("value_record", at, num_used=wrong), ("value",))


def _stride_base(dice: Dice, file: Surgery) -> Damage | None:
    """A PU that has no strides gets one, in zeros after the file."""
    unit, size = dice.below(file.valid.num_units), file.valid.kinds["stride"].record_size
    base, tables = (
        dice.choice([file.base(unit), 2 * file.valid.header.ofs_profile, 48, 256]),
        tables_of(file, unit),
    )
    most = min([file.size, *(each.start * (each.kind != "stride") for each in tables)])
    if not max(1, file.valid.header.ofs_profile) <= base <= most:
        return None
    changed = _rebased(file, unit, base).raw(file.size, bytes(size))
    changed = changed.pu(unit, num_strides=1, ofs_strides=file.size - base)
    return Damage(f"PU {unit} has a stride record, and the base {base}.", changed, ("stride",))


def _overlap(kind: str, dice: Dice, file: Surgery) -> Damage | None:
    other = dice.choice(file.valid.safe_regions())
    return _onto(dice, file, *dice.shuffled([some_region(dice, file, kind), other]))


def _overlap_afar(dice: Dice, file: Surgery) -> Damage | None:
    """Of the tables of two PUs whose headers are not neighbours."""
    tables = [each for each in file.valid.safe_regions() if each.kind in file.valid.kinds]
    mover, host = dice.choice(tables), dice.choice(tables)
    damage = _onto(dice, file, mover, host) if abs(mover.unit - host.unit) > 1 else None
    return damage if damage and len(damage.kinds) == 2 else None


def _pus_and_strings(dice: Dice, file: Surgery) -> Damage | None:
    return _onto(dice, file, *dice.shuffled(some_region(dice, file, k) for k in ("pus", "strings")))


def _onto(dice: Dice, file: Surgery, mover: Region, host: Region) -> Damage | None:
    """A region moves onto another, where the bytes that either of them needs do not clash."""
    regions = file.valid.safe_regions()
    if mover == host or mover.kind == "header":
        return None
    others, size = [each for each in regions if each != mover], mover.end - mover.start
    first, last = host.start - size + 1, host.end - 1
    to = dice.choice([first, last, host.start, host.end - size, *[dice.between(first, last)] * 3])
    if to < (file.base(mover.unit) if mover.kind in file.valid.kinds else 0):
        return None
    hosts = [each for each in others if each.start < to + size and to < each.end]
    pointing = file._replace(data=file.data.ljust(to + size, b"\0"))
    if table := file.valid.kinds.get(mover.kind):
        pointing = pointing.pu(mover.unit, **{table.offset_field: to - file.base(mover.unit)})
    else:
        pointing = pointing.header(**{f"ofs_{mover.kind}": to})
    data = bytearray(pointing.data)
    for at in checked_offsets(file, mover):
        data[at - mover.start + to] = file.data[at]
    if any(data[at] != pointing.data[at] for each in hosts for at in checked_offsets(file, each)):
        return None
    about = f"At {to}, {described(mover)} shares bytes with {described(host)}."
    kinds = tuple(each.kind for each in (mover, *hosts))
    return Damage(about, file._replace(data=bytes(data)), kinds)


def _other_size(dice: Dice, file: Surgery) -> Damage:
    size = dice.choice(sorted({128, 148, 152} - {file.valid.variant.pu_header.size}))
    about = f"The file is a valid one of a variant whose PU headers have {size} bytes."
    return Damage(about, file.header(len_pu_header=size))


def _other_order(dice: Dice, file: Surgery) -> Damage:
    fields = b"".join(file.data[at : at + 4][::-1] for at in range(16, 48, 4))
    return Damage("The file is a valid one of the other byte order.", file.raw(16, fields))


def _strings_in_header(dice: Dice, file: Surgery) -> Damage:
    at = dice.choice([dice.between(5, 15), dice.below(48)])
    about = f"The string table is the header's byte {at}."
    return Damage(about, file.header(ofs_strings=at, len_strings=1))


def _pus_in_header(dice: Dice, file: Surgery) -> Damage:
    """The version serves as the offset of an empty name."""
    changed = file.raw(48, bytes(160)).header(ofs_pus=0, num_pus=1, ofs_strings=200, len_strings=8)
    return Damage("The only PU header starts at 0.", changed)


def _of_region(kind: str, rule: RuleId) -> Defects:
    return {
        "cut": (rule, partial(_cut, kind)),
        "offset": (rule, partial(_raised, kind, False)),
        "count": (rule, partial(_raised, kind, True)),
        "overlap": ("O64-OVERLAP", partial(_overlap, kind)),
    }


_OF_SIGNATURE: Defects = {
    "magic": ("O64-MAGIC", _magic),
    "short": ("O64-HEADER-SIZE", _header_cut),
    "version": ("O64-VERSION", partial(_header_field, "version", [0, 1, 3])),
    "size": (
        "O64-PU-HEADER-SIZE",
        partial(_header_field, "len_pu_header", [0, 132, 144, 156, *_SWAPPED_SIZES]),
    ),
}
FOR_IDENTIFIERS: Defects = _OF_SIGNATURE | {"magic": ("ID-UNKNOWN", _magic)}


def of_file(family: str) -> Defects:
    defects: Defects = _OF_SIGNATURE | {
        "phase": ("O64-PHASE", partial(_header_field, "phase", [-1, 5])),
        "name-outside": ("O64-NAME-BOUNDS", _name_outside),
        "name-cut": ("O64-NAME-BOUNDS", _name_cut),
        "name-shared": ("O64-NAME-OVERLAP", _name_shared),
        "overlap-afar": ("O64-OVERLAP", _overlap_afar),
        "pus-and-strings": ("O64-OVERLAP", _pus_and_strings),
    }
    defects |= {f"pus-{k}": v for k, v in _of_region("pus", "O64-PU-BOUNDS").items()}
    defects |= {f"strings-{k}": v for k, v in _of_region("strings", "O64-STRING-BOUNDS").items()}
    if family == "cg":
        defects["stride-base"] = ("O64-STRIDE-BASE", _stride_base)
    return defects


def of_file_without_units(variant: str, family: str) -> Defects:
    defects: Defects = {
        "other-size": ("O64-PU-HEADER-SIZE", _other_size),
        "other-order": ("O64-VERSION", _other_order),
        "strings-in-header": ("O64-OVERLAP", _strings_in_header),
    }
    if family == "cg" and not variant.startswith("sl"):
        defects["pus-in-header"] = ("O64-OVERLAP", _pus_in_header)
    return defects


def of_table(table: str) -> Defects:
    defects = _of_region(table, "O64-TABLE-BOUNDS")
    if table != "stride":
        defects["wrapped"] = ("O64-TABLE-BOUNDS", partial(_wrapped, table))
    if frequencies(table):
        # Where records differ in shape, there are more ways to miss a frequency.
        more = ["any-1", "any-2", "last-0", "last-1"] * (table in (*SWITCHES, "value"))
        for place in ("any-0", *more):
            damage = partial(_frequency_type, table, place.startswith("last"))
            defects[f"type-{place}"] = ("O64-FREQ-TYPE", damage)
    if table in SWITCHES:
        defects["short"] = ("O64-SWITCH-LENGTH", partial(_length, table, True))
        defects["long"] = ("O64-TABLE-BOUNDS", partial(_length, table, False))
    if table == "value":
        for clause in ("above", "below", "high"):
            defects[f"slots-{clause}"] = ("O64-VALUE-COUNT", partial(_slot_count, clause))
    return defects
