"""What a replay file leaves out or leaves open, which every command has to say."""

from collections.abc import Iterator, Sequence

from profspec.hotspot import document as doc
from profspec.hotspot.codec.replay.lines import (
    KINDS,
    NO_COMPILE_LINE,
    UNENDED,
    ParsedFile,
    kind_of,
    trimmed,
)
from profspec.hotspot.codec.replay.orig import fields_in
from profspec.hotspot.codec.replay.orig_writer import blank_orig
from profspec.hotspot.releases import RELEASES, Releases
from profspec.hotspot.tools.detect_layout import Guess
from profspec.hotspot.variants import DEFAULT_WIDTH, Jvm, preset
from profspec.values.wording import counted


def about_document(document: doc.Replay) -> Iterator[str]:
    """For `dump` and `diff`."""
    yield from _about_file(document.source, document.is_from_jhsdb)
    if document.jvm:
        yield from about_jvm(document.jvm)
    if document.methods and document.candidates:
        jvm = jvm_in(document)
        yield from _about_origs(origs_in(document.methods, jvm), jvm, document.is_from_jhsdb)
        yield from _about_layout(jvm.releases, document.layout, document.other_widths)


def heading(document: doc.Replay) -> Iterator[str]:
    """For `show`: what is known of the JDK and the layout, and then the same notes."""
    jvm, origin = jvm_in(document), document.jvm
    yield f"{origin.name} {origin.release}" if origin else _jdks(jvm.releases)
    if document.methods:
        yield _layout(jvm, document.layout)
    yield from about_document(document)


def about_guess(file: ParsedFile, guess: Guess) -> Iterator[str]:
    """For `identify`: the heading, of a file that may be too damaged to have a document."""
    jvm, layout = guess.jvm, guess.shown_layout
    yield _jdks(jvm.releases)
    if file.profiles:
        yield _layout(jvm, layout)
        yield from _about_layout(jvm.releases, layout, guess.other_widths)
        yield from _about_origs([each.orig for each in file.profiles], jvm, file.is_from_jhsdb)
    yield from _about_file(file.lines, file.is_from_jhsdb)


def about_jvm(jvm: doc.Origin) -> Iterator[str]:
    """What could not be read of a JVM."""
    if jvm.profiles_given_up:
        yield f"gave up on {counted(jvm.profiles_given_up, 'profile')} that failed the checks"
    if jvm.classes_given_up:
        yield f"gave up on {jvm.classes_given_up:,} or more classes, with any profiles of theirs"


def jvm_in(document: doc.Replay) -> Jvm:
    """Of a document that a tool wrote or completed."""
    releases = tuple(RELEASES[name] for name in document.candidates)
    return Jvm(releases, preset(document.variant or releases[0].variant).adjusted(document.layout))


def origs_in(methods: list[doc.Method], jvm: Jvm) -> list[bytes]:
    """The different `orig`s of the methods' lines, without their counts."""
    return [
        blank_orig(jvm.releases[0], jvm.layout) if opaque is None else bytes.fromhex(opaque)
        for opaque in dict.fromkeys(each.opaque for each in methods)
    ]


def _jdks(releases: Releases) -> str:
    *others, last = (release.title for release in releases)
    if not others:
        return f"JDK {last}"
    return f"JDK {', '.join(others)} or {last}; hs_err_pid*.log says which (give it as --jdk N)"


def _layout(jvm: Jvm, layout: doc.Layout) -> str:
    known = [f"{8 * jvm.layout.len_cell}-bit", f"{jvm.layout.byte_order}-endian"]
    if layout.nonprofiled_cells is not None:
        known.append(f"{'a' if layout.nonprofiled_cells else 'no'} nonprofiled cell")
    if layout.type_profile_width is not None:
        known.append(f"type-profile width {layout.type_profile_width}")
    return ", ".join(known)


def _about_file(lines: Sequence[bytes], is_from_jhsdb: bool) -> Iterator[str]:
    kinds = (kind_of(trimmed(line)) for line in reversed(lines))
    if lines and next((kind for kind in kinds if kind in KINDS), None) != b"compile":
        yield NO_COMPILE_LINE
        if trimmed(lines[-1]) and not lines[-1].endswith((b"\n", b"\r")):
            yield "the last line has no line end, so it may be cut short"
    elif (
        lines
        and kind_of(trimmed(lines[-1])) == b"compile"
        and not lines[-1].endswith((b"\n", b"\r"))
    ):
        yield UNENDED
    if is_from_jhsdb:
        yield "jhsdb wrote this file, and leaves out trap slots and the types of parameters"


def _about_origs(origs: list[bytes], jvm: Jvm, is_from_jhsdb: bool) -> Iterator[str]:
    places = [fields_in(orig, jvm, is_from_jhsdb) for orig in set(origs)]
    if not all(each.keys for each in places):
        yield (
            f"the counters and the trap history are not given: their place in this "
            f"`orig {len(origs[0])}` is not known"
        )
    elif not all(each.counters for each in places):
        advice = "" if is_from_jhsdb else "; give --variant"
        yield f"the counters are not given: the JDKs that fit keep them in different places{advice}"


def _about_layout(releases: Releases, layout: doc.Layout, other_widths: list[int]) -> Iterator[str]:
    if other_widths:
        width = layout.type_profile_width or 0
        is_default = width == DEFAULT_WIDTH
        taken = "the JVM's default of 2 is used" if is_default else "none is the default"
        fits = ", ".join(map(str, sorted([width, *other_widths])))
        yield f"type-profile widths {fits} all fit; {taken}, and --type-profile-width sets another"
    cells = {preset(release.variant).has_nonprofiled_cell for release in releases}
    if layout.nonprofiled_cells == 1 and len(cells) > 1:
        yield "the records fit with and without a nonprofiled cell; --variant settles which"
