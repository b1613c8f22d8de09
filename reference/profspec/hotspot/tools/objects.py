"""Reading an object, with advice if its variant is missing or seems wrong."""

from collections.abc import Iterator
from functools import partial

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot.codec.mdo import reader
from profspec.hotspot.codec.mdo.check import check_object
from profspec.hotspot.document import MethodData
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.options import stated_layout
from profspec.hotspot.tools import hints
from profspec.hotspot.variants import DEFAULT_WIDTH, OBJECT_VARIANTS, WIDTHS, preset


def decode(data: bytes, variant: str | None, options: Options) -> MethodData:
    variant = required_variant(data, variant, options)
    try:
        return reader.decode(data, variant, options, FAST)
    except InvalidInputError as error:
        raise hints.added_to(error, partial(_hint, data, variant, options)) from None


def check(data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
    variant = required_variant(data, variant, options)
    findings = reader.check(data, variant, options, FAST)
    return hints.added(findings, partial(_hint, data, variant, options))


def required_variant(data: bytes, variant: str | None, options: Options) -> str:
    """Several variants often fit an object and differ in meaning, so none is ever guessed."""
    if variant is not None:
        return variant
    fits = fitting_variants(data, options)
    choice = (
        f"this one is valid as {', '.join(fits)}"
        if fits
        else f"one of {', '.join(OBJECT_VARIANTS)}"
    )
    raise UsageError(f"a MethodData object does not name its JDK: give --variant ({choice})")


def fitting_variants(data: bytes, options: Options) -> tuple[str, ...]:
    """Those in which the object has no finding, at the width stated or else at any."""
    stated = stated_layout(options)
    widths = sorted(WIDTHS, key=lambda width: width != DEFAULT_WIDTH)

    def fits(variant: str, width: int) -> bool:
        layout = preset(variant)._replace(type_profile_width=width).adjusted(stated)
        return not check_object(data, variant, layout, FAST).findings

    return tuple(each for each in OBJECT_VARIANTS if any(fits(each, width) for width in widths))


def _hint(data: bytes, variant: str, options: Options) -> str:
    layout = preset(variant).adjusted(stated_layout(options))
    for width in WIDTHS:
        other = layout._replace(type_profile_width=width)
        if not check_object(data, variant, other, FAST).findings:
            return f"; the object is valid with --type-profile-width {width}"
    fits = " or ".join(fitting_variants(data, options))
    return fits and f"; the object is valid with --variant {fits}"
