"""The commonest cause of a fault is a wrong variant or width. These say which would do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot import reader, replay_reader
from profspec.hotspot.check import is_fault
from profspec.hotspot.identify import fitting_variants
from profspec.hotspot.variants import WIDTHS, layout_from, preset

Hint = Callable[[], str]
"""Words to add to a message, or none. It is called only at a fault, as it reads the data again."""


def for_object(data: bytes, variant: str, options: Options, variants: tuple[str, ...]) -> Hint:
    def hint() -> str:
        geometry = preset(variant).adjusted(layout_from(options))
        for width in WIDTHS:
            other = geometry._replace(type_profile_width=width)
            if not reader.survey_object(data, variant, other).findings:
                return f"; the object is valid with --type-profile-width {width}"
        fits = " or ".join(fitting_variants(data, variants, options))
        return fits and f"; the object is valid with --variant {fits}"

    return hint


def for_replay(data: bytes, variant: str | None, options: Options) -> Hint:
    def hint() -> str:
        if variant is None and layout_from(options) == doc.Layout():
            return ""
        is_valid = not any(map(is_fault, replay_reader.check(data, None, {})))
        return "; the file is valid with no --variant and no layout option" * is_valid

    return hint


@contextmanager
def adding(hint: Hint) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(_with(error.finding, hint)) from None


def added(findings: list[Finding], hint: Hint) -> Iterator[Finding]:
    """The findings, with the hint in the first fault."""
    first = next(filter(is_fault, findings), None)
    return (_with(each, hint) if each is first else each for each in findings)


def _with(finding: Finding, hint: Hint) -> Finding:
    return replace(finding, message=finding.message + hint())
