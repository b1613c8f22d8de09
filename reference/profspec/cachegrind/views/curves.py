"""A curve as a table and as CSV, a row for each geometry."""

from collections.abc import Iterator

from msgspec.structs import astuple

from profspec.cachegrind.document import triple
from profspec.cachegrind.tools.curves import MissCurve, Point
from profspec.cachegrind.views.summary import percent, size_in_words, table


def as_table(curve: MissCurve) -> Iterator[str]:
    given = curve.caches.levels()[curve.level]

    def row(point: Point) -> list[str]:
        geometry = triple(point.size, point.assoc, point.line_size)
        rate = percent(point.misses, curve.accesses, decimals=3)
        cells = [str(geometry), size_in_words(point.size), str(point.assoc), f"{point.misses:,}"]
        return [*cells, rate, "<- given" if geometry == given else ""]

    yield f"{curve.level} misses of {curve.accesses:,} accesses, in {len(curve.points)} geometries"
    yield from table([[curve.level, "size", "ways", "misses", "rate"], *map(row, curve.points)])


def as_csv(curve: MissCurve) -> Iterator[str]:
    yield ",".join(Point.__struct_fields__)
    yield from (",".join(map(str, astuple(point))) for point in curve.points)
