"""Changed schemas, compiled as the committed code is. This needs Node."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from mutants.settings import SchemaEdit
from mutants.trial import Mutant
from profspec.errors import UsageError
from profspec.values.scalars import Json


def mutants(area: str, pattern: str = "") -> Iterator[Mutant]:
    """Every mechanical mutant of an area's schemas."""
    for compiled in _run("schema_mutants.mjs", area, pattern):
        yield Mutant(compiled["name"], area, compiled["files"])


def compile_edited(area: str, groups: Sequence[list[SchemaEdit]]) -> list[dict[str, str]]:
    """For each group of edits, the generated files that it changes."""
    if not any(groups):
        return [{} for _ in groups]
    return _run("schema_edits.mjs", area, msgspec.json.encode(groups).decode())


def _run(script: str, *arguments: str) -> list[Json]:
    command = ["node", str(Path(__file__).with_name(script)), *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise UsageError(f"{script} failed, as it says above")
    return [json.loads(line) for line in done.stdout.splitlines()]
