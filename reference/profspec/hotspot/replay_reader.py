"""From a replay file to its document."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, cast

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.check import is_fault
from profspec.hotspot.fitting import Fit, fit
from profspec.hotspot.history import places_in, read_orig
from profspec.hotspot.lines import Line, Text, read_text, rows_of
from profspec.hotspot.records import RecordReader
from profspec.hotspot.releases import LATEST_VERSION, RELEASES
from profspec.hotspot.variants import layout_from
from profspec.values.scalars import Name


class ReplayFile(NamedTuple):
    """A file whose layout is worked out. Some of its lines may be invalid."""

    text: Text
    fit: Fit

    def findings(self) -> list[Finding]:
        in_cells = (each for line in self.text.lines for each in self.fit.findings(line))
        return sorted([*self.text.findings, *in_cells], key=lambda each: each.line or 0)

    def require_valid(self, may_be_cut: bool = False) -> None:
        for finding in filter(is_fault, self.findings()):
            if not (may_be_cut and finding.rule == "HS-REPLAY-CUT"):
                raise InvalidInputError(finding)

    def method(self, line: Line) -> doc.Method:
        candidates, geometry = self.fit.candidates, self.fit.geometry
        names = line.classes | (line.methods or {})
        reader = RecordReader(
            geometry, candidates, lambda at, _: names.get(at // geometry.len_cell)
        )
        fields: dict[str, Any] = reader.body(self.fit.surveyor.areas(line, geometry))
        places = places_in(line.orig, candidates, geometry, line.is_from_jhsdb)
        return doc.Method(
            holder=line.holder,
            name=line.name,
            descriptor=line.descriptor,
            state=line.state,
            count=line.mileage,
            **(fields | read_orig(line.orig, places, geometry)),
        )


def open_replay(data: bytes, variant: str | None, options: Options) -> ReplayFile:
    return _opened(data, variant, layout_from(options))


@lru_cache(maxsize=1)
def _opened(data: bytes, variant: str | None, layout: doc.Layout) -> ReplayFile:
    """A command identifies a file and then reads it, and both need the layout."""
    with _uncollected():
        text = read_text(data)
        if (text.version or 0) > LATEST_VERSION:
            *_, last = RELEASES.values()
            message = (
                f"the file has `version {text.version}`, so it is newer than any JDK known here: "
                f"JDK {last.title} writes version {LATEST_VERSION}"
            )
            raise InvalidInputError(Finding("HS-REPLAY-VERSION", message, line=1))
        return ReplayFile(text, fit(text, variant, layout))


@contextmanager
def _uncollected() -> Iterator[None]:
    """Nearly all that is made here is kept, so collecting only makes large files slower."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def check(data: bytes, variant: str | None, options: Options) -> list[Finding]:
    """A file that several widths fit is valid under each, so none has to be chosen."""
    try:
        return open_replay(data, variant, options).findings()
    except InvalidInputError as error:
        return [error.finding]


def decode(
    data: bytes, variant: str | None, options: Options, may_be_cut: bool = False
) -> doc.Replay:
    """The document that a replay file means. Raises InvalidInputError if it is not valid."""
    file = open_replay(data, variant, options)
    file.require_valid(may_be_cut)
    file.fit.require_width()
    variants = file.fit.variants
    with _uncollected():
        methods = [file.method(line) for line in file.text.lines]
    return doc.Replay(
        variant=cast(Any, variant or (variants[0] if len(variants) == 1 else None)),
        candidates=[release.name for release in file.fit.candidates],
        layout=file.fit.layout,
        other_widths=file.fit.other_widths,
        version=file.text.version,
        jvmti_exports=dict(file.text.exports),
        methods=methods,
        is_from_jhsdb=any(line.is_from_jhsdb for line in file.text.lines),
        source=list(map(Name, rows_of(data))),
    )
