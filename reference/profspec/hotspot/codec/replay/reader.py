"""From a replay file to its document, for a JVM that the caller names. Nothing here guesses."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import cast

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.records.engine import PLAIN, Engine
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.codec.replay.check import (
    AreasOf,
    CheckedLine,
    areas_of,
    can_write,
    check_line,
    wrong_form,
)
from profspec.hotspot.codec.replay.lines import ParsedFile, parse_file
from profspec.hotspot.codec.replay.orig import fields_in, read_orig
from profspec.hotspot.options import stated_layout, stated_release
from profspec.hotspot.releases import LATEST_VERSION, RELEASES, release_of
from profspec.hotspot.variants import Jvm, preset
from profspec.values.scalars import Name


@dataclass(frozen=True)
class ReplayFile:
    """A parsed file, and the JVM to read it as. Some of its lines may be invalid."""

    parsed: ParsedFile
    jvm: Jvm
    areas_of: AreasOf
    """A caller that has already read the lines' records can spare the work here."""

    @cached_property
    def checked(self) -> list[CheckedLine]:
        profiles, jvm = self.parsed.profiles, self.jvm
        return [check_line(each, self.areas_of(each, jvm.layout), jvm) for each in profiles]

    def findings(self) -> list[Finding]:
        in_cells = (finding for line in self.checked for finding in line.findings)
        return sorted([*self.parsed.findings, *in_cells], key=lambda each: each.line or 0)

    def require_valid(self, may_be_cut: bool = False) -> None:
        kept = (f for f in self.findings() if not (may_be_cut and f.rule == "HS-REPLAY-CUT"))
        if fault := first_fault(kept):
            raise InvalidInputError(fault)

    def document(self, variant: str | None, may_be_cut: bool = False) -> doc.Replay:
        self.require_valid(may_be_cut)
        return doc.Replay(
            variant=cast(doc.VariantName | None, variant),
            candidates=[release.name for release in self.jvm.releases],
            layout=self.jvm.layout.for_document,
            version=self.parsed.version,
            jvmti_exports=dict(self.parsed.exports),
            methods=[self.method(line) for line in self.checked],
            is_from_jhsdb=self.parsed.is_from_jhsdb,
            source=list(map(Name, self.parsed.lines)),
        )

    def method(self, line: CheckedLine, with_answers: bool = True) -> doc.Method:
        """What a line with no fault means."""
        profile, layout, len_cell = line.profile, self.jvm.layout, self.jvm.layout.len_cell
        names = profile.classes | (profile.methods or {})
        reader = RecordReader(self.jvm, lambda position, _: names.get(position // len_cell))
        orig_fields = fields_in(profile.orig, self.jvm, profile.is_from_jhsdb)
        return doc.Method(
            holder=profile.holder,
            name=profile.name,
            descriptor=profile.descriptor,
            state=profile.state,
            count=profile.mileage,
            **read_orig(profile.orig, orig_fields, layout),
            **reader.body(line.areas, with_answers),
        )


def require_known_version(parsed: ParsedFile) -> None:
    if (parsed.version or 0) > LATEST_VERSION:
        *_, last = RELEASES.values()
        message = (
            f"the file has `version {parsed.version}`, so it is newer than any JDK known here: "
            f"JDK {last.title} writes version {LATEST_VERSION}"
        )
        raise InvalidInputError(Finding("HS-REPLAY-VERSION", message, line=1))


def decode(
    data: bytes, variant: str | None, options: Options, engine: Engine = PLAIN
) -> doc.Replay:
    """The document that a replay file means. Raises InvalidInputError if it is not valid."""
    return _open_as_told(data, variant, options, engine).document(variant)


def check(
    data: bytes, variant: str | None, options: Options, engine: Engine = PLAIN
) -> list[Finding]:
    try:
        return _open_as_told(data, variant, options, engine).findings()
    except InvalidInputError as error:
        return [error.finding]


def _open_as_told(data: bytes, variant: str | None, options: Options, engine: Engine) -> ReplayFile:
    parsed = parse_file(data)
    require_known_version(parsed)
    if variant is None:
        raise UsageError("a replay file does not name its JDK, so the request needs a variant")
    release = stated_release(variant, options) or release_of(variant)
    for profile in parsed.profiles:
        if not can_write(release, profile):
            raise InvalidInputError(wrong_form(profile, f"JDK {release.title}"))
    jvm = Jvm((release,), preset(variant).adjusted(stated_layout(options)))
    return ReplayFile(parsed, jvm, partial(areas_of, engine=engine))
