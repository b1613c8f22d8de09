"""The known-failures file: cases that an implementation is expected to fail, each with a reason."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from profspec.documents import Record
from profspec.errors import UsageError
from profspec.files import read_input, write_output
from profspec_conformance.results import Result, Run, Status, clip
from profspec_conformance.stored import parse_versioned


class KnownFailure(Record, frozen=True, kw_only=True):
    """One case, by its whole name, and why it fails."""

    case: str
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]


class KnownFailures(Record, frozen=True, kw_only=True):
    """The cases that an implementation is expected to fail."""

    known_failures_version: Literal[1]
    failures: list[KnownFailure]


def read_known(path: Path) -> dict[str, str]:
    """The reason for each case."""
    stored = parse_versioned(path, read_input(path), KnownFailures, "known_failures_version")
    reasons: dict[str, str] = {}
    for entry in stored.failures:
        if entry.case in reasons:
            raise UsageError(f"{path}: {entry.case} is listed twice")
        reasons[entry.case] = entry.reason
    return reasons


def write_known(path: Path, reasons: Mapping[str, str]) -> None:
    """Write an entry to a line, in order of name, so that a change makes a small diff."""
    entries = ",".join(
        "\n    " + json.dumps({"case": name, "reason": reasons[name]}, ensure_ascii=False)
        for name in sorted(reasons)
    )
    text = f'{{\n  "known_failures_version": 1,\n  "failures": [{entries}\n  ]\n}}\n'
    write_output(path, text.encode(errors="backslashreplace"))


def stale_entries(
    run: Run, known: Mapping[str, str], names: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each entry that no longer holds, and why. One whose case was not selected may still hold."""
    statuses = {result.case.name: result.status for result in run.results}
    for name in known:
        if name not in names:
            yield name, "there is no such case"
        elif statuses.get(name) is Status.PASSED:
            yield name, "it passes"
        elif statuses.get(name) is Status.UNCLAIMED:
            yield name, "the adapter does not claim it"


def held_to(run: Run, known: Mapping[str, str], names: Collection[str]) -> Run:
    """The run, failed by each stale entry."""
    stale = [
        f"{name} is listed as a known failure, but {why}; --update-known-failures removes it"
        for name, why in stale_entries(run, known, names)
    ]
    return replace(run, problems=(*run.problems, *stale))


def accept(
    run: Run, known: Mapping[str, str], names: Collection[str], reason: str | None
) -> tuple[Run, dict[str, str]]:
    """The run with all its failures known, and the entries that say so. Old reasons are kept."""
    stale = dict(stale_entries(run, known, names))
    reasons = {name: text for name, text in known.items() if name not in stale}
    results = []
    for result in run.results:
        if result.status is Status.FAILED:
            reasons[result.case.name] = reason or _observed(result)
            result = replace(result, status=Status.KNOWN, reason=reasons[result.case.name])
        results.append(result)
    return replace(run, results=results), reasons


def _observed(result: Result) -> str:
    failure = result.failure
    assert failure
    text = str(failure.fault)
    if failure.differences:
        text += f" at {failure.differences[0].path}"
    elif failure.message:
        text += f": {clip(failure.message, 200)}"
    return text + "".join(f" [{rule}]" for rule in failure.suspects[:1])
