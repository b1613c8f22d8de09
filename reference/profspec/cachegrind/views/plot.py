"""A curve as a picture. This needs matplotlib, which is an optional extra."""

import warnings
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
    settings = rc_context({"svg.hashsalt": "profspec", "text.parse_math": False})
    with settings, warnings.catch_warnings():
        # A letter of the trace's name that the font lacks is drawn as a box.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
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
    # Over less than a factor of 5, though, a log scale may have one label or none.
    misses = [point.misses for point in curve.points if point.assoc in all_ways]
    if 0 < 5 * min(misses) <= max(misses):
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        axes.yaxis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    else:
        axes.set_ylim(0, 105 * max(misses) / curve.accesses if any(misses) else 100)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda rate, _: f"{rate:g}%"))
    title = f"{name}: {curve.level} with {given.line_size} B lines"
    axes.set(title=title, xlabel="size", ylabel=f"{curve.level} miss rate")
    axes.grid(alpha=0.3)
    axes.legend()
    return drawn
