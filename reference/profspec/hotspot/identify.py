"""Recognising the two formats, and saying why."""

from collections.abc import Iterator

from profspec.errors import UsageError
from profspec.formats import Identity, Options
from profspec.hotspot import reader
from profspec.hotspot.fitting import Fit
from profspec.hotspot.history import LONG_FROM
from profspec.hotspot.replay_reader import open_replay
from profspec.hotspot.variants import (
    DEFAULT_WIDTH,
    LARGEST_PROFILE,
    WIDTHS,
    layout_from,
    preset,
    preset_params,
)


def identify_replay(data: bytes) -> Identity:
    text, fit = open_replay(data, None, {})
    reasons = [f"it has the lines of a compiler replay file, {len(text.lines)} with a profile"]
    if text.version is not None:
        reasons.append(f"`version {text.version}` means JDK 18 or later")
    if text.lines:
        form = "a whole object header" if len(text.lines[0].orig) >= LONG_FROM else "counters only"
        reasons.append(f"its profiles have {text.lines[0].shape}; that `orig` is {form}")
    reasons += describe(fit)
    variants = fit.variants
    if len(variants) == 1:
        return Identity("hotspot-replay", variants[0], tuple(reasons))
    return Identity("hotspot-replay", None, tuple(reasons), tuple(variants))


def describe(fit: Fit) -> Iterator[str]:
    """What is known of the JDK and the layout, and how to settle the rest."""
    *others, last = (release.title for release in fit.candidates)
    # A variant selects the release of its name, whose trap reasons its other releases may not have.
    named = ", ".join(
        f"{each.variant} for {each.title}" for each in fit.candidates if each.name == each.variant
    )
    advice = f"; hs_err_pid*.log says which (--variant {named})" if named else ""
    yield f"JDK {', '.join(others)} or {last}{advice}" if others else f"JDK {last}"
    geometry = fit.geometry
    yield (
        f"{8 * geometry.len_cell}-bit, {geometry.byte_order}-endian, "
        f"{'a' if geometry.has_nonprofiled_cell else 'no'} nonprofiled cell, "
        f"type-profile width {geometry.type_profile_width}"
    )
    if fit.other_widths:
        yield width_note(geometry.type_profile_width, fit.other_widths)


def width_note(width: int, others: list[int]) -> str:
    taken = "the JVM's default of 2 is used" if width == DEFAULT_WIDTH else "none is the default"
    fits = ", ".join(map(str, sorted([width, *others])))
    return f"type-profile widths {fits} all fit; {taken}, and --type-profile-width sets another"


def identify_object(data: bytes, variants: tuple[str, ...]) -> Identity | None:
    """An object has no signature, so this names no variant. It lets the error ask for one."""
    if not any(_has_likely_header(data, variant) for variant in variants):
        return None
    reasons = (
        "the sizes in its first bytes are those of a MethodData object",
        "it has no signature and does not name its JDK, so reading it needs --variant",
    )
    return Identity("hotspot-mdo", None, reasons, tuple(fitting_variants(data, variants, {})))


def ask_for_variant(data: bytes, variants: tuple[str, ...], options: Options) -> UsageError:
    fits = list(fitting_variants(data, variants, options))
    choice = f"this one is valid as {', '.join(fits)}" if fits else f"one of {', '.join(variants)}"
    return UsageError(f"a MethodData object does not name its JDK: give --variant ({choice})")


def _has_likely_header(data: bytes, variant: str) -> bool:
    """Whether the object's size is the file's, or else agrees with the sizes of its areas."""
    params, cell = preset_params(variant), preset(variant).len_cell
    size, len_main, parameters = (
        int.from_bytes(data[offset : offset + 4], "little", signed=True)
        for offset in (2 * cell, params["ofs_len_main"], params["ofs_len_main"] + 4)
    )
    room = size - params["len_header"]
    if not 0 < room < LARGEST_PROFILE or size % cell:
        return False
    has_areas = 0 <= len_main < room and (parameters in (-1, -2) or len_main < parameters < room)
    return size == len(data) or (has_areas and len_main % cell == 0)


def fitting_variants(data: bytes, variants: tuple[str, ...], options: Options) -> Iterator[str]:
    layout = layout_from(options)
    for variant in variants:
        readings = (
            preset(variant)._replace(type_profile_width=width).adjusted(layout)
            for width in sorted(WIDTHS, key=lambda width: width != DEFAULT_WIDTH)
        )
        if any(not reader.survey_object(data, variant, each).findings for each in readings):
            yield variant
