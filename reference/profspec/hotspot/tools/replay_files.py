"""Reading a replay file of which nothing is known: parse it, guess its JVM, read it as that."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.replay import writer
from profspec.hotspot.codec.replay.lines import parse_file
from profspec.hotspot.codec.replay.reader import ReplayFile, require_known_version
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.options import stated_layout, stated_release
from profspec.hotspot.releases import release_of
from profspec.hotspot.signatures import UTF_16
from profspec.hotspot.tools import hints
from profspec.hotspot.tools.candidates import Told
from profspec.hotspot.tools.detect_layout import Detector, Guess
from profspec.hotspot.tools.line_guesses import LineGuesses


def decode(
    data: bytes, variant: str | None, options: Options, may_be_cut: bool = False
) -> doc.Replay:
    """The reader's document, with what the guess left open."""
    with hints.adding(partial(variant_hint, data, variant, options)):
        file, guess = open_replay(data, told_by(variant, options))
        variants = guess.variants
        document = file.document(
            variant or (variants[0] if len(variants) == 1 else None), may_be_cut
        )
    guess.require_width()
    return replace(document, layout=guess.shown_layout, other_widths=guess.other_widths)


def check(data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
    """A file that several widths fit is valid under each, so none has to be chosen."""
    findings = _findings(data, told_by(variant, options))
    return hints.added(findings, partial(variant_hint, data, variant, options))


def encode(document: doc.Replay, variant: str | None = None) -> bytes:
    """A document with no `candidates` was written by hand, and gets its JDK's `version` line."""
    if not document.candidates and (target := variant or document.variant):
        document = writer.with_version_of(release_of(target), document)
    if document.jvm and _is_jdk_8(document.variant) and _is_jdk_8(variant or document.variant):
        # As the JVM itself would write them. In any other document, these areas are a mistake.
        dropped = {"traps": [], "free_slots": 0, "arg_info": None, "parameters": []}
        document = replace(document, methods=[replace(x, **dropped) for x in document.methods])
    return writer.encode(document, variant, LineGuesses, FAST)


def told_by(variant: str | None, options: Options) -> Told:
    return Told(variant, stated_release(variant, options), stated_layout(options))


@lru_cache(maxsize=1)
def open_replay(data: bytes, told: Told) -> tuple[ReplayFile, Guess]:
    """Cached, because a command identifies a file and then reads it, and both need the guess."""
    if re.match(UTF_16, data):
        message = "the file is in UTF-16, expected ASCII as the JVM wrote it; save it as UTF-8"
        raise InvalidInputError(Finding("HS-REPLAY-LINES", message, line=1))
    parsed = parse_file(data, LineGuesses)
    require_known_version(parsed)
    detector = Detector(parsed)
    guess = detector.guess(told)
    return ReplayFile(parsed, guess.jvm, detector.areas_of), guess


def variant_hint(data: bytes, variant: str | None, options: Options) -> str:
    if told_by(variant, options) != Told() and not first_fault(_findings(data, Told())):
        given = "--jdk, no --variant" if "jdk" in options else "--variant"
        return f"; the file is valid with no {given} and no layout option"
    return ""


def _is_jdk_8(variant: str | None) -> bool:
    return variant is not None and release_of(variant).is_main_only


def _findings(data: bytes, told: Told) -> list[Finding]:
    try:
        file, _ = open_replay(data, told)
    except InvalidInputError as error:
        return [error.finding]
    return file.findings()
