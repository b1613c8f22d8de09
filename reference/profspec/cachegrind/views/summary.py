"""Caches and counters as text, in the form of Cachegrind's own summary."""

from collections.abc import Iterator, Sequence

from profspec.cachegrind.document import Caches, Geometry
from profspec.cachegrind.model.simulator import Counters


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
    """Cachegrind rounds a half down, and so does this: 3 in 16 is 18.7%."""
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


def size_in_words(size: int) -> str:
    """In the largest unit that divides it."""
    units = (30, "GiB"), (20, "MiB"), (10, "KiB"), (0, "B")
    return next(f"{size >> shift} {unit}" for shift, unit in units if size % (1 << shift) == 0)


def _in_words(cache: Geometry) -> str:
    ways = "direct-mapped" if cache.assoc == 1 else f"{cache.assoc}-way"
    return f"{size_in_words(cache.size)}, {ways}, {cache.line_size} B lines"
