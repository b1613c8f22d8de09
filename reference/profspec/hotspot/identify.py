"""Recognising the two formats, and saying why."""

from collections.abc import Container, Iterator

from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Identity, Options
from profspec.hotspot import notes, reader
from profspec.hotspot import walk as w
from profspec.hotspot.history import LONG_FROM
from profspec.hotspot.lines import rows_of
from profspec.hotspot.replay_reader import ReplayFile, open_replay
from profspec.hotspot.variants import (
    DEFAULT_WIDTH,
    LARGEST_PROFILE,
    WIDTHS,
    layout_from,
    preset,
    preset_params,
)


def identify_replay(data: bytes) -> Identity:
    try:
        text, fit = file = open_replay(data, None, {})
    except InvalidInputError as error:
        if error.finding.rule != "HS-REPLAY-VERSION":
            raise
        return Identity("hotspot-replay", None, (error.finding.message,))
    reasons = [f"it has the lines of a compiler replay file, {len(text.lines)} with a profile"]
    if text.version is not None:
        reasons.append(f"`version {text.version}` means JDK 18 or later")
    if text.lines:
        form = "a whole object header" if len(text.lines[0].orig) >= LONG_FROM else "counters only"
        reasons.append(f"its profiles have {text.lines[0].shape}; that `orig` is {form}")
    reasons += describe(file, data)
    variants = fit.variants
    if len(variants) == 1:
        return Identity("hotspot-replay", variants[0], tuple(reasons))
    return Identity("hotspot-replay", None, tuple(reasons), tuple(variants))


def describe(file: ReplayFile, data: bytes) -> Iterator[str]:
    """What is known of the JDK and the layout, how to settle the rest, and what is missing."""
    text, fit = file
    *others, last = (release.title for release in fit.candidates)
    # A variant selects the release of its name, whose trap reasons its other releases may not have.
    named = ", ".join(
        f"{each.variant} for {each.title}" for each in fit.candidates if each.name == each.variant
    )
    advice = f"; hs_err_pid*.log says which (--variant {named})" if named else ""
    yield f"JDK {', '.join(others)} or {last}{advice}" if others else f"JDK {last}"
    is_from_jhsdb = any(line.is_from_jhsdb for line in text.lines)
    if text.lines:
        layout = fit.layout
        known = [f"{8 * fit.geometry.len_cell}-bit", f"{layout.byte_order}-endian"]
        if layout.nonprofiled_cells is not None:
            known.append(f"{'a' if layout.nonprofiled_cells else 'no'} nonprofiled cell")
        if layout.type_profile_width is not None:
            known.append(f"type-profile width {layout.type_profile_width}")
        yield ", ".join(known)
        yield from notes.about_layout(fit.candidates, layout, fit.other_widths)
        origs = [line.orig for line in text.lines]
        yield from notes.about_origs(origs, fit.candidates, fit.geometry, is_from_jhsdb)
    yield from notes.about_file(rows_of(data), is_from_jhsdb)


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
    """Whether the header's sizes agree with each other, and with the tags that they lead to."""
    params, geometry = preset_params(variant), preset(variant)
    size, len_main, parameters = (
        int.from_bytes(data[offset : offset + 4], "little", signed=True)
        for offset in (2 * geometry.len_cell, params["ofs_len_main"], params["ofs_len_main"] + 4)
    )
    cells, room = data[params["len_header"] :], size - params["len_header"]
    if not 0 <= len_main < room < LARGEST_PROFILE or (size | len_main) % geometry.len_cell:
        return False
    tags: dict[int, Container[int]] = {0: range(w.BIT, w.PARAMETERS), len_main: w.AFTER_MAIN}
    if parameters != reader.no_parameters(geometry):
        if not len_main < parameters < room:
            return False
        tags[parameters] = {w.PARAMETERS}
    # A short copy lacks the later tags.
    if not cells or any(
        cells[at] not in allowed for at, allowed in tags.items() if at < len(cells)
    ):
        return False
    is_short = len(cells) < room and len_main > 0
    return is_short or w.ARG_INFO in cells[len_main : room : geometry.len_cell]


def fitting_variants(data: bytes, variants: tuple[str, ...], options: Options) -> Iterator[str]:
    layout = layout_from(options)
    for variant in variants:
        readings = (
            preset(variant)._replace(type_profile_width=width).adjusted(layout)
            for width in sorted(WIDTHS, key=lambda width: width != DEFAULT_WIDTH)
        )
        if any(not reader.survey_object(data, variant, each).findings for each in readings):
            yield variant
