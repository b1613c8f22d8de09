"""Which bytes of a feedback file are which field.

A damaged file is the one that most needs explaining. So this follows no offset itself. It lists the
records in whichever regions the checks found to be safe, and `fields.py` takes those apart.
"""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise

from msgspec.structs import replace

from profspec.errors import InvalidInputError, UsageError
from profspec.generated.debug.open64_feedback import Open64Feedback
from profspec.open64 import MAGIC
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.codec.check_layout import check_header
from profspec.open64.codec.check_written import garbage
from profspec.open64.codec.file import FeedbackFile, Region
from profspec.open64.codec.identify import choose_variant
from profspec.open64.codec.placement import DATA_FIELDS
from profspec.open64.fast.suspects import check_suspect_tables
from profspec.open64.variants import ALIGNMENT, Table, variant_named
from profspec.open64.views.fields import Places, fields_of
from profspec.schema.spans import Span, spans_of
from profspec.values.wording import brief, counted
from profspec.views.explain import MOST_SPANS

_HEADER_KEYS = {"header.ident": "$.family", "header.phase": "$.phase"}
_UNIT_KEYS = {f".{name}": f".{key}" for keys in DATA_FIELDS.values() for name, key in keys.items()}


def explain(data: bytes, variant_name: str | None, pu: str | None = None) -> Iterator[Span]:
    """With `pu`, a name or an index, only the header and that PU."""
    try:
        variant = choose_variant(data, variant_name)
    except InvalidInputError:
        variant = variant_named(None)
    file = FeedbackFile(data, variant, Open64Feedback)
    deque(check_header(file), maxlen=0)
    if not file.regions:
        yield from _header(file)
        return
    arrays = FeedbackArrays(file)
    names = _names(arrays)
    # If the array is cut short, the headers before the cut are still worth seeing.
    units = range(min(file.header.num_pus, _most_pus(file)))
    if pu is not None:
        units = _chosen(pu, units, names)
    _find_tables(arrays, units)
    yield from _header(file)
    is_garbage = {at for _, span in garbage(file) for at in span[::4]}
    tables = (_table(file, table) for table in file.kinds.values())
    own_names = (names[unit] for unit in units if unit in names)
    for span in chain(_pu_headers(file, units), own_names, *tables):
        yield replace(span, role="garbage", meaning=None) if span.offset in is_garbage else span
    # Where a CG file ends is known only from all its tables.
    if pu is None or file.family == "whirl":
        yield from _padding(file)


def _most_pus(file: FeedbackFile) -> int:
    """How many PU headers start inside the file."""
    return len(range(file.pu_offset(0), len(file.data), file.variant.pu_header.size))


def _chosen(pu: str, units: range, names: dict[int, Span]) -> range:
    if pu.isdecimal():
        found = [unit for unit in units if str(unit) == pu]
    else:
        found = sorted(unit for unit, name in names.items() if name.value == pu)
    if not found:
        raise UsageError(
            f"no PU has the name or index {brief(pu)}; the file has {counted(len(units), 'PU')}, "
            "numbered from 0, and `show` names the hottest"
        )
    if len(found) > 1:
        indices = ", ".join(map(str, found[:10]))
        raise UsageError(f"{len(found):,} PUs are named {brief(pu)}; give an index: {indices}")
    return range(found[0], found[0] + 1)


def _find_tables(arrays: FeedbackArrays, units: range) -> None:
    """Put these PUs' safe tables into the file's regions, unless there is too much to explain."""
    deque(check_suspect_tables(arrays), maxlen=0)
    file, types = arrays.file, arrays.variant.layouts.types

    def fields_in(type_name: str) -> int:
        if type_name not in types:
            return 1
        return sum((f.count or 1) * fields_in(f.type) for f in types[type_name].fields.values())

    sizes = {name: each[units.start : units.stop] for name, each in arrays.sizes.items()}
    fields = len(units) * fields_in("pu_header") if file.regions["pus"] else 0
    fields += sum(sizes[name].sum() * fields_in(t.record) for name, t in file.kinds.items())
    if fields > MOST_SPANS:
        limit = f"over the {MOST_SPANS:,} that can be listed"
        what, advice = ("the PU", "") if len(units) == 1 else ("the file", "`--pu`, ")
        raise UsageError(f"{what} has {fields:,} fields, {limit}; try {advice}`show` or `check`")
    for name, table in file.kinds.items():
        starts, size = arrays.starts[name].tolist(), table.record_size
        counts = enumerate(sizes[name].tolist(), units.start)
        file.regions[name] = [Region(name, starts[unit], n, size, unit) for unit, n in counts if n]


def _header(file: FeedbackFile) -> Iterator[Span]:
    magic = MAGIC["whirl"]
    for span in spans_of(file.header, "header"):
        span = replace(span, meaning=_HEADER_KEYS.get(span.path))
        if span.path == "header.ident" and file.data.startswith(magic):
            yield Span(len(magic), span.size - len(magic), span.path, role="garbage")
            span = replace(span, size=len(magic), value=repr(magic).removeprefix("b"))
        yield span


def _pu_headers(file: FeedbackFile, units: range) -> Iterator[Span]:
    first, size = file.pu_offset(units.start), file.variant.pu_header.size
    places = Places(
        offsets=range(first, first + size * len(units), size),
        paths=[f"pus[{unit}]" for unit in units],
        meanings=[f"$.units[{unit}]" for unit in units],
    )
    return fields_of(file, "pu_header", places, _UNIT_KEYS.get)


def _names(arrays: FeedbackArrays) -> dict[int, Span]:
    names = {}
    strings, base = arrays.file.strings(), arrays.file.header.ofs_strings
    units = {index: unit for unit, index in enumerate(arrays.units["ofs_name"].tolist())}
    # A name that lacks its terminator is shown up to the next name.
    for index, limit in pairwise([*sorted(at for at in units if at < len(strings)), len(strings)]):
        name, terminator, _ = strings[index:limit].partition(b"\0")
        path, shown = f"[{units[index]}].name", name.decode(errors="backslashreplace")
        size = len(name + terminator)
        span = Span(base + index, size, f"pus{path}", shown, meaning=f"$.units{path}", label=shown)
        names[units[index]] = span
    return names


def _table(file: FeedbackFile, table: Table) -> Iterator[Span]:
    lengths = {each.unit: each for each in file.regions.get(f"{table.name}_lengths", ())}
    key = table.name.removesuffix("_lengths")
    offsets, paths, meanings = list[int](), list[str](), list[str]()
    for region in file.regions[table.name]:
        if table.lengths:
            counts = file.switch_lengths(lengths[region.unit]) if region.unit in lengths else []
            sites = [f"[{s}].targets[{t}]" for s, count in enumerate(counts) for t in range(count)]
        else:
            sites = [f"[{site}]" for site in range(region.count)]
        offsets += region.offsets[: len(sites)]
        paths += map(f"pus[{region.unit}].{table.instance}".__add__, sites)
        meanings += map(f"$.units[{region.unit}].tables.{key}".__add__, sites)
    places = Places(offsets, paths, meanings)
    return fields_of(file, table.record, places, partial(_document_key, table))


def _document_key(table: Table, path: str) -> str:
    """From a record's field, as in `.taken.type`, to its place in the document's record."""
    path = re.sub(r"\.(type|value|biased_value)$", "", path)
    if table.name == "value":
        path = re.sub(r"\.values(\[\d+\])", r".values\1.value", path)
        path = re.sub(r"\.freqs(\[\d+\])", r".values\1.freq", path).replace("num_used", "values")
    return path.replace("num_targets", "targets")


def _padding(file: FeedbackFile) -> Iterator[Span]:
    """The zeros that align a WHIRL table, and the byte that ends a CG file."""
    regions = file.safe_regions()
    starts, ends = {each.start for each in regions}, {each.end for each in regions}
    if file.family == "cg":
        if max(ends) < len(file.data):
            yield Span(max(ends), 1, "end of file", role="padding")
        return
    for end in ends - starts:
        size = -end % ALIGNMENT
        if size and end + size in starts and not any(file.data[end : end + size]):
            yield Span(end, size, "alignment", role="padding")
