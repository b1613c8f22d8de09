"""Reading a replay file of which nothing is known: parse it, guess its JVM, read it as that."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from msgspec.structs import replace

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.replay.lines import parse_file
from profspec.hotspot.codec.replay.reader import ReplayFile, require_known_version
from profspec.hotspot.options import stated_layout
from profspec.hotspot.tools import hints
from profspec.hotspot.tools.detect_layout import Detector, Guess


def decode(
    data: bytes, variant: str | None, options: Options, may_be_cut: bool = False
) -> doc.Replay:
    """The reader's document, with what the guess left open."""
    with hints.adding(partial(variant_hint, data, variant, options)), _without_collecting():
        file, guess = open_replay(data, variant, stated_layout(options))
        variants = guess.variants
        document = file.document(
            variant or (variants[0] if len(variants) == 1 else None), may_be_cut
        )
    guess.require_width()
    return replace(document, layout=guess.shown_layout, other_widths=guess.other_widths)


def check(data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
    """A file that several widths fit is valid under each, so none has to be chosen."""
    findings = _findings(data, variant, stated_layout(options))
    return hints.added(findings, partial(variant_hint, data, variant, options))


@lru_cache(maxsize=1)
def open_replay(data: bytes, variant: str | None, stated: doc.Layout) -> tuple[ReplayFile, Guess]:
    """Cached, because a command identifies a file and then reads it, and both need the guess."""
    with _without_collecting():
        parsed = parse_file(data, breaks_ties=True)
        require_known_version(parsed)
        detector = Detector(parsed)
        guess = detector.guess(variant, stated)
    return ReplayFile(parsed, guess.jvm, detector.areas_of), guess


def variant_hint(data: bytes, variant: str | None, options: Options) -> str:
    was_told = variant is not None or stated_layout(options) != doc.Layout()
    if was_told and not first_fault(_findings(data, None, doc.Layout())):
        return "; the file is valid with no --variant and no layout option"
    return ""


def _findings(data: bytes, variant: str | None, stated: doc.Layout) -> list[Finding]:
    try:
        file, _ = open_replay(data, variant, stated)
    except InvalidInputError as error:
        return [error.finding]
    return file.findings()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes many objects and keeps nearly all, so the garbage collector only slows it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
