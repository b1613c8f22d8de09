"""The catalogue's misreadings, as mutants."""

from collections.abc import Iterator

from mutants import settings
from mutants.trial import REFERENCE, Mutant, Verdict
from profspec.errors import UsageError

_BROKEN_EDIT = ("SyntaxError", "IndentationError", "NameError", "ImportError", "UnboundLocalError")


def mutants(area: str) -> Iterator[Mutant]:
    for entry in settings.catalogue(area).misreading:
        files: dict[str, str] = {}
        for edit in entry.edits:
            text = files.get(edit.file) or (REFERENCE / edit.file).read_text(encoding="utf-8")
            if (found := text.count(edit.old)) != edit.times:
                raise UsageError(
                    f"{entry.rule}: {edit.old!r} is in {edit.file} {found} times, not {edit.times}"
                )
            files[edit.file] = text.replace(edit.old, edit.new)
        yield Mutant(f"{entry.rule}: {entry.mistake}", area, files, entry.rule)


def complaint(verdict: Verdict) -> str | None:
    """Why an entry proves nothing, if it does not."""
    if verdict.caught_by is None:
        return "no case of its rule catches it"
    if verdict.caught_by == "the greeting" or any(name in verdict.how for name in _BROKEN_EDIT):
        return f"the edit only breaks the program: {verdict.how}"
    return None
