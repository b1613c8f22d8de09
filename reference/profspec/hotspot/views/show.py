"""What the JIT knew, for a person: what it was compiling, where to look first, and each profile."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.replay.orig import is_jvmci_build
from profspec.hotspot.releases import RELEASES
from profspec.hotspot.tools import hints, notes, objects, replay_files
from profspec.hotspot.tools.compile_line import compilation_in, compile_line
from profspec.hotspot.variants import jvm_of
from profspec.hotspot.views import names, rankings
from profspec.hotspot.views.profiles import Profiles
from profspec.hotspot.views.selection import matching
from profspec.values.scalars import Name
from profspec.values.wording import brief, counted
from profspec.views.tables import top

_C2_LEVEL = 4
_DEEPEST_INDENT = 100


def show_object(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    return show_object_document(objects.decode(data, variant, options), options)


def show_object_document(document: doc.MethodData, options: Options) -> Iterator[str]:
    profiles = Profiles(jvm_of(document.variant, document.layout))
    return profiles.of_body(f"MethodData of {document.variant}", document, lines={})


def show_replay(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    """Every method that can be read, and only then the file's first fault."""
    with hints.adding(partial(replay_files.variant_hint, data, variant, options)):
        file, guess = replay_files.open_replay(data, replay_files.told_by(variant, options))
        valid = (line for line in file.checked if not first_fault(line.findings))
        methods = [file.method(line, with_answers=False) for line in valid]
        if methods:
            guess.require_width()
        if (file.checked and not methods) or (
            "method" in options and not matching(methods, str(options["method"]))
        ):
            file.require_valid()
        readable = doc.Replay(
            candidates=[release.name for release in guess.jvm.releases],
            layout=guess.shown_layout,
            other_widths=guess.other_widths,
            version=file.parsed.version,
            jvmti_exports=file.parsed.exports,
            methods=methods,
            is_from_jhsdb=file.parsed.is_from_jhsdb,
            source=list(map(Name, file.parsed.lines)),
        )
        yield from show_replay_document(readable, options)
        file.require_valid()


def show_replay_document(document: doc.Replay, options: Options) -> Iterator[str]:
    methods, profiles = _chosen(document, options), _profiles_of(document)
    if "method" not in options and (line := compile_line(document.source)):
        yield from _inline_tree(line)
    yield from notes.heading(without_idle_widths(document, options))
    yield "" if methods else "The file holds no profiles."
    if len(methods) >= rankings.MANY_METHODS or "top" in options:
        length = top(options, rankings.LENGTH)
        ranked = [rankings.Profile(each, profiles.jvm) for each in methods]
        yield from rankings.rankings(ranked, profiles.bodies, length)
    for method in methods:
        yield from profiles.of_method(method)


def without_idle_widths(document: doc.Replay, options: Options) -> doc.Replay:
    """The document, with no word of its width if each that fits gives the same profiles."""
    if not document.other_widths:
        return document
    told = {key: value for key, value in asdict(document.layout).items() if value is not None}
    if len(document.candidates) == 1:
        told["jdk"] = RELEASES[document.candidates[0]].jdks[0]

    def shown(read: doc.Replay) -> list[list[str]]:
        return [list(lines) for lines in map(_profiles_of(read).of_method, _chosen(read, options))]

    try:
        data, own = replay_files.encode(document), shown(document)
        others = (
            replay_files.decode(data, None, told | {"type_profile_width": width}, may_be_cut=True)
            for width in document.other_widths
        )
        if any(shown(other) != own for other in others):
            return document
    except (InvalidInputError, UsageError):
        return document
    layout = replace(document.layout, type_profile_width=None)
    return replace(document, layout=layout, other_widths=[])


def _chosen(document: doc.Replay, options: Options) -> list[doc.Method]:
    if (wanted := options.get("method")) is None:
        return document.methods
    if not (methods := matching(document.methods, str(wanted))):
        total = len(document.methods)
        raise UsageError(f"none of the file's {total} profiles is of a method {brief(wanted)}")
    return methods


def _profiles_of(document: doc.Replay) -> Profiles:
    jvm = notes.jvm_in(document)
    origs = notes.origs_in(document.methods[:1], jvm)
    is_jvmci = any(is_jvmci_build(len(orig), jvm.layout) for orig in origs)
    return Profiles(jvm, is_jvmci, names.lambda_bodies(document.methods))


def _inline_tree(line: bytes) -> Iterator[str]:
    if (compilation := compilation_in(line)) is None:
        yield from (f"the `compile` line cannot be read: {brief(str(Name(line)))}", "")
        return
    method, entry_bci, level, inlined, announced = compilation
    compiler = "C2" if level == _C2_LEVEL else f"C1 at level {level}"
    entry = f", to replace the running loop at bci {entry_bci}" if entry_bci >= 0 else ""
    yield f"compiling {names.signature(method)} with {compiler}{entry}"
    for depth, bci, callee in inlined:
        yield f"{'  ' * min(depth, _DEEPEST_INDENT)}@ {bci} {names.signature(callee)}"
    if announced is None:
        yield "  the file does not say what was inlined"
    elif announced > len(inlined):
        yield f"  and {counted(announced - len(inlined), 'call')} that cannot be read"
    elif not inlined:
        yield "  nothing was inlined"
    yield ""
