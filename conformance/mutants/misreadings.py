"""The catalogue's misreadings, as mutants."""

import ast
from collections.abc import Iterable, Iterator

from mutants import edits, schema_mutants, settings
from mutants.trial import REFERENCE, Mutant, Verdict
from profspec.errors import UsageError

_BROKEN_EDIT = ("SyntaxError", "NameError", "ImportError", "UnboundLocalError")


def mutants(area: str) -> Iterator[Mutant]:
    entries = settings.catalogue(area).misreading
    compiled = schema_mutants.compile_edited(area, [entry.schema_edits for entry in entries])
    for entry, generated in zip(entries, compiled, strict=True):
        name = f"{entry.rule}: {entry.mistake}"
        try:
            yield Mutant(name, area, edited_files(entry.edits) | generated, entry.rule)
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None


def edited_files(changes: Iterable[settings.Edit]) -> dict[str, str]:
    """The new text of each file that the edits touch."""
    modules: dict[str, ast.Module] = {}
    for edit in changes:
        if not (source := REFERENCE / edit.file).is_file():
            raise UsageError(f"there is no {edit.at}")
        if edit.file not in modules:
            modules[edit.file] = ast.parse(source.read_bytes())
        edits.apply(edit, modules[edit.file])
    return {file: ast.unparse(module) for file, module in modules.items()}


def complaint(verdict: Verdict) -> str | None:
    """Why an entry proves nothing, if it does not."""
    if verdict.caught_by is None:
        return "no case of its rule catches it"
    if verdict.caught_by == "the greeting" or any(name in verdict.how for name in _BROKEN_EDIT):
        return f"the edit only breaks the program: {verdict.how}"
    return None
