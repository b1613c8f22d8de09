"""A curve as a picture. This needs matplotlib, which is an optional extra."""

from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from profspec.cachegrind.tools.curves import MissCurve
from profspec.cachegrind.views.summary import size_in_words

_USUAL_WAYS = {1, 2, 4, 8, 16}
_MARKERS = "os^Dv*"
# With no date and no random ids, the same curve gives the same file.
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot(curve: MissCurve, name: str, file_format: str) -> bytes:
    """Miss rate against size, with a line for each usual number of ways, and for the given one."""
    picture = BytesIO()
    with rc_context({"svg.hashsalt": "profspec", "text.parse_math": False}):
        metadata = _NO_DATE.get(file_format)
        figure(curve, name).savefig(picture, format=file_format, dpi=120, metadata=metadata)
    return picture.getvalue()


def figure(curve: MissCurve, name: str) -> Figure:
    given = curve.caches.levels()[curve.level]
    drawn = Figure(figsize=(8, 4.8), layout="constrained")
    axes = drawn.subplots()
    all_ways = sorted({point.assoc for point in curve.points} & (_USUAL_WAYS | {given.assoc}))
    for ways, marker in zip(all_ways, _MARKERS, strict=False):
        points = [point for point in curve.points if point.assoc == ways]
        rates = [100 * point.misses / (curve.accesses or 1) for point in points]
        label = "direct-mapped" if ways == 1 else f"{ways}-way"
        axes.plot([point.size for point in points], rates, marker=marker, ms=4, label=label)
    axes.axvline(given.size, color="grey", linestyle="--", label=f"given: {given}")

    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_locator(LogLocator(base=2, numticks=12))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda size, _: size_in_words(round(size))))
    # Rates fall by orders of magnitude, and the large caches are the ones that people compare.
    if all(point.misses for point in curve.points):
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        axes.yaxis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda rate, _: f"{rate:g}%"))
    title = f"{name}: {curve.level} with {given.line_size} B lines"
    axes.set(title=title, xlabel="size", ylabel=f"{curve.level} miss rate")
    axes.grid(alpha=0.3)
    axes.legend()
    return drawn
