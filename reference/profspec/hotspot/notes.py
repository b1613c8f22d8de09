"""What a replay file leaves out or leaves open, which every command has to say."""

from collections.abc import Iterator, Sequence

from profspec.hotspot import document as doc
from profspec.hotspot.history import places_in
from profspec.hotspot.lines import KINDS, NO_COMPILE_LINE, UNENDED, bare, kind_of
from profspec.hotspot.releases import RELEASES, Candidates
from profspec.hotspot.variants import DEFAULT_WIDTH, Geometry, preset


def about_document(document: doc.Replay) -> Iterator[str]:
    yield from about_file(document.source, document.is_from_jhsdb)
    if document.methods and document.candidates:
        candidates = tuple(RELEASES[name] for name in document.candidates)
        geometry = preset(candidates[0].variant).adjusted(document.layout)
        origs = [bytes.fromhex(method.opaque or "") for method in document.methods]
        yield from about_origs(origs, candidates, geometry, document.is_from_jhsdb)
        yield from about_layout(candidates, document.layout, document.other_widths)


def about_file(rows: Sequence[bytes], is_from_jhsdb: bool) -> Iterator[str]:
    kinds = (kind_of(bare(row)) for row in reversed(rows))
    if rows and next((kind for kind in kinds if kind in KINDS), None) != b"compile":
        yield NO_COMPILE_LINE
        if bare(rows[-1]) and not rows[-1].endswith((b"\n", b"\r")):
            yield "the last line has no line end, so it may be cut short"
    elif rows and kind_of(bare(rows[-1])) == b"compile" and not rows[-1].endswith((b"\n", b"\r")):
        yield UNENDED
    if is_from_jhsdb:
        yield "jhsdb wrote this file, and leaves out trap slots and the types of parameters"


def about_origs(
    origs: list[bytes], candidates: Candidates, geometry: Geometry, is_from_jhsdb: bool
) -> Iterator[str]:
    places = [places_in(orig, candidates, geometry, is_from_jhsdb) for orig in set(origs)]
    if not all(each.keys for each in places):
        yield (
            f"the counters and the trap history are not given: their place in this "
            f"`orig {len(origs[0])}` is not known"
        )
    elif not all(each.counters for each in places):
        advice = "" if is_from_jhsdb else "; give --variant"
        yield f"the counters are not given: the JDKs that fit keep them in different places{advice}"


def about_layout(
    candidates: Candidates, layout: doc.Layout, other_widths: list[int]
) -> Iterator[str]:
    if other_widths:
        width = layout.type_profile_width or 0
        taken = (
            "the JVM's default of 2 is used" if width == DEFAULT_WIDTH else "none is the default"
        )
        fits = ", ".join(map(str, sorted([width, *other_widths])))
        yield f"type-profile widths {fits} all fit; {taken}, and --type-profile-width sets another"
    cells = {preset(release.variant).has_nonprofiled_cell for release in candidates}
    if layout.nonprofiled_cells == 1 and len(cells) > 1:
        yield "the records fit with and without a nonprofiled cell; --variant settles which"
