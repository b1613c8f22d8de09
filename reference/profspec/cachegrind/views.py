"""Simulations as text: geometries, Cachegrind's summary, and single accesses."""

from collections.abc import Iterable, Iterator, Sequence

from profspec.cachegrind.geometry import Caches, Geometry
from profspec.cachegrind.model import Access, Counters, Simulator, Touch, is_miss


def describe_caches(caches: Caches) -> Iterator[str]:
    width = max(len(str(geometry)) for geometry in caches.levels().values())
    for level, geometry in caches.levels().items():
        yield f"{level} cache: {geometry!s:{width}}  ({_in_words(geometry)})"


def rates(counters: Counters) -> dict[str, tuple[int, int]]:
    """Each miss rate, as misses and the accesses that they are divided by (CG-RATES)."""
    c = counters
    return {
        "I1": (c.I1mr, c.Ir),
        "LLi": (c.ILmr, c.Ir),
        "D1": (c.D1mr + c.D1mw, c.Dr + c.Dw),
        "LLd": (c.DLmr + c.DLmw, c.Dr + c.Dw),
        "LL": (c.ILmr + c.DLmr + c.DLmw, c.Ir + c.Dr + c.Dw),
    }


def percent(misses: int, accesses: int, decimals: int = 1) -> str:
    """A half is rounded down, as by Cachegrind: 3 in 16 is 18.7%."""
    accesses, scale = accesses or 1, 10**decimals
    return f"{(200 * scale * misses + accesses - 1) // (2 * accesses) / scale:.{decimals}f}%"


def summary(counters: Counters, has_rates: bool = True) -> Iterator[str]:
    """The figures that Cachegrind prints as it exits, under the same labels."""
    c = counters

    def count(label: str, reads: int, writes: int) -> list[str]:
        return [label, f"{reads + writes:,}", f"({reads:,} rd", "+", f"{writes:,} wr)"]

    def rate(label: str, read_misses: int, reads: int, write_misses: int) -> list[str]:
        both = percent(read_misses + write_misses, reads + c.Dw)
        read, write = percent(read_misses, reads), percent(write_misses, c.Dw)
        return [label, both, f"({read} rd", "+", f"{write} wr)"]

    rows = [
        ["I refs:", f"{c.Ir:,}"],
        ["I1  misses:", f"{c.I1mr:,}"],
        ["LLi misses:", f"{c.ILmr:,}"],
        ["I1  miss rate:", percent(c.I1mr, c.Ir, 2)],
        ["LLi miss rate:", percent(c.ILmr, c.Ir, 2)],
        [],
        count("D refs:", c.Dr, c.Dw),
        count("D1  misses:", c.D1mr, c.D1mw),
        count("LLd misses:", c.DLmr, c.DLmw),
        rate("D1  miss rate:", c.D1mr, c.Dr, c.D1mw),
        rate("LLd miss rate:", c.DLmr, c.Dr, c.DLmw),
        [],
        count("LL refs:", c.I1mr + c.D1mr, c.D1mw),
        count("LL misses:", c.ILmr + c.DLmr, c.DLmw),
        rate("LL miss rate:", c.ILmr + c.DLmr, c.Ir + c.Dr, c.DLmw),
    ]
    return table([row for row in rows if has_rates or not (row and row[0].endswith("rate:"))])


def table(rows: Sequence[Sequence[str]], left: int = 1) -> Iterator[str]:
    """Columns, the first `left` of them flush left and the others flush right."""
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, 0), len(cell))
    for row in rows:
        cells = (f"{cell:{'<' if i < left else '>'}{widths[i]}}" for i, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def record_text(access: Access) -> str:
    return f"{access.kind} {access.address:08x},{access.size}"


def describe_access(simulator: Simulator, access: Access, touches: Iterable[Touch]) -> str:
    """As in `D1 miss [0x1000 set 0 hit; 0x1040 set 1 miss, evicts 0x40]  LL hit [...]`."""
    parts = []
    if access.kind != "I" and access.size > simulator.smallest_line:
        parts.append(f"clipped to {simulator.smallest_line}")
    for level, own in by_level(touches).items():
        line_size = simulator.caches[level].line_size
        lines = "; ".join(_describe_touch(touch, line_size) for touch in own)
        parts.append(f"{level} {'miss' if is_miss(own) else 'hit '} [{lines}]")
    return "  ".join(parts)


def by_level(touches: Iterable[Touch]) -> dict[str, list[Touch]]:
    levels: dict[str, list[Touch]] = {}
    for touch in touches:
        levels.setdefault(touch.cache, []).append(touch)
    return levels


def _describe_touch(touch: Touch, line_size: int) -> str:
    text = f"{touch.block * line_size:#x} set {touch.set} {'hit' if touch.is_hit else 'miss'}"
    return text if touch.evicted is None else f"{text}, evicts {touch.evicted * line_size:#x}"


def _in_words(cache: Geometry) -> str:
    size = next(
        f"{cache.size >> shift} {unit}"
        for shift, unit in ((20, "MiB"), (10, "KiB"), (0, "B"))
        if cache.size % (1 << shift) == 0
    )
    ways = "direct-mapped" if cache.assoc == 1 else f"{cache.assoc}-way"
    return f"{size}, {ways}, {cache.line_size} B lines"
