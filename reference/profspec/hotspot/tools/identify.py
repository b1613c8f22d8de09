"""Recognising the two formats. It is among the tools because a variant can only be guessed."""

from collections.abc import Container

from profspec.errors import InvalidInputError
from profspec.formats import Identity, Sliceable
from profspec.hotspot.codec.mdo.header import header_field, len_header, no_parameters
from profspec.hotspot.codec.replay.orig import LONG_FROM
from profspec.hotspot.codec.schema import AFTER_MAIN, Tag
from profspec.hotspot.tools import notes
from profspec.hotspot.tools.candidates import Told
from profspec.hotspot.tools.objects import fitting_variants
from profspec.hotspot.tools.replay_files import open_replay
from profspec.hotspot.variants import LARGEST_PROFILE, OBJECT_VARIANTS, layout_table, preset


def identify_replay(data: Sliceable, told: Told | None = None) -> Identity:
    """For data that `starts_like_replay`."""
    try:
        file, guess = open_replay(data[:], told or Told())
    except InvalidInputError as error:
        if error.finding.rule not in ("HS-REPLAY-VERSION", "HS-REPLAY-FORM"):
            raise
        return Identity("hotspot-replay", None, (error.finding.message,))
    profiles, version = file.parsed.profiles, file.parsed.version
    reasons = [f"it has the lines of a compiler replay file, {len(profiles)} with a profile"]
    if version is not None:
        reasons.append(f"`version {version}` means JDK 18 or later")
    if profiles:
        form = "a whole object header" if len(profiles[0].orig) >= LONG_FROM else "counters only"
        reasons.append(f"its profiles have {profiles[0].shape}; that `orig` is {form}")
    reasons += notes.about_guess(file.parsed, guess)
    if len(guess.variants) == 1:
        return Identity("hotspot-replay", guess.variants[0], tuple(reasons))
    return Identity("hotspot-replay", None, tuple(reasons), tuple(guess.variants))


def identify_object(data: Sliceable) -> Identity | None:
    """The identity has no variant, only alternatives. A command that reads it then asks for one."""
    if not is_likely_object(data):
        return None
    reasons = (
        "the sizes in its first bytes are those of a MethodData object",
        "it has no signature and does not name its JDK, so reading it needs --variant",
    )
    return Identity("hotspot-mdo", None, reasons, fitting_variants(data[:], {}))


def is_likely_object(data: Sliceable) -> bool:
    return any(_has_likely_header(data, variant) for variant in OBJECT_VARIANTS)


def _has_likely_header(data: Sliceable, variant: str) -> bool:
    """Whether the header's sizes agree with each other, and with the tags that they lead to."""
    layout, start = preset(variant), len_header(variant)
    size, len_main, parameters = (
        layout_table(variant).integer(data[:start], header_field(name, variant))
        for name in ("len_object", "len_main", "ofs_parameters")
    )
    room = size - start
    if not 0 <= len_main < room < LARGEST_PROFILE or (size | len_main) % layout.len_cell:
        return False
    tags: dict[int, Container[int]] = {0: range(Tag.bit, Tag.parameters_type), len_main: AFTER_MAIN}
    if parameters != no_parameters(layout):
        if not len_main < parameters < room:
            return False
        tags[parameters] = {Tag.parameters_type}
    # The data may be only the start of the object, so a tag past its end is not held against it.
    cells = data[start:size]
    if not cells or any(cells[at] not in tags[at] for at in tags if at < len(cells)):
        return False
    is_short = len(cells) < room and len_main > 0
    return is_short or Tag.arg_info in cells[len_main :: layout.len_cell]
