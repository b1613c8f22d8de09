"""The known-failures file: the cases that an implementation is expected to fail, how, and why."""

import fcntl
import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from profspec.documents import Record, to_json
from profspec.errors import UsageError
from profspec.files import write_output
from profspec_conformance.results import Failure, Fault, Result, Run, Status, clip
from profspec_conformance.suite.versioned import read_versioned

_VERSION = 2
_OBSERVED = re.compile(
    rf"({'|'.join(Fault)})( at \$\S*( \[[A-Z0-9-]+\])?|(: .*)? \[[A-Z0-9-]+\]|: its .* passes)",
    re.DOTALL,
)
"""A reason as `_observed` words it. One that a user typed does not match."""


class KnownFailure(Record, frozen=True, kw_only=True, omit_defaults=True):
    """One case, by its whole name, how it fails, and why."""

    case: str
    fault: Fault | None = None
    """Version 1 lacks it. The next update that checks the case fills it in."""
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]


class KnownFailures(Record, frozen=True, kw_only=True):
    """The cases that an implementation is expected to fail."""

    known_failures_version: Literal[1, 2]
    failures: list[KnownFailure]


Known = Mapping[str, KnownFailure]
"""The entries, by the name of their case."""


def read_known(path: Path) -> dict[str, KnownFailure]:
    """The entries. In version 1, only a reason that the runner wrote tells how a case failed."""
    stored = read_versioned(path, KnownFailures, "known_failures_version", _VERSION)
    known = {}
    for entry in stored.failures:
        if entry.case in known:
            raise UsageError(f"{path}: {entry.case} is listed twice")
        if entry.fault is None and (observed := _OBSERVED.fullmatch(entry.reason)):
            entry = msgspec.structs.replace(entry, fault=Fault(observed[1]))
        known[entry.case] = entry
    return known


def write_known(path: Path, entries: Iterable[KnownFailure]) -> None:
    """Write an entry to a line, in order of name, so that a change makes a small diff."""
    lines = ",".join(
        "\n    " + json.dumps(to_json(entry), ensure_ascii=False)
        for entry in sorted(entries, key=lambda each: each.case)
    )
    text = f'{{\n  "known_failures_version": {_VERSION},\n  "failures": [{lines}\n  ]\n}}\n'
    write_output(path, text.encode())


def is_expected(known: Known, name: str, failure: Failure | None) -> bool:
    """Whether the case is listed as failing in this way."""
    return failure is not None and name in known and known[name].fault in (None, failure.fault)


def apply_known(run: Run, known: Known, names: Collection[str]) -> Run:
    """The run with its listed failures marked as known, and failed by each entry that is untrue."""
    results = {each.case.name: each for each in run.results}
    problems = list(run.problems)
    for name, entry in known.items():
        result, listed = results.get(name), f"{name} is listed as a known failure"
        if why := _why_unasked(name, result, names):
            problems.append(f"{listed}, but {why}; --prune-known-failures removes it")
        elif result and result.status is Status.PASSED:
            problems.append(f"{listed}, but it passes; --update-known-failures removes it")
        elif result and is_expected(known, name, result.failure):
            results[name] = replace(result, status=Status.KNOWN, reason=entry.reason)
        elif result and result.failure:
            problems.append(
                f"{listed}, but its fault changed from {entry.fault} to {result.failure.fault}; "
                "--update-known-failures accepts that"
            )
    return replace(run, results=list(results.values()), problems=tuple(problems))


def update(
    path: Path, run: Run, names: Collection[str], reason: str | None, prunes: bool
) -> tuple[Known, Known]:
    """Make the file agree with the run about the cases that it checked. Gives before and after."""
    results = {each.case.name: each for each in run.results}
    # Another shard may have written since this run began, so the file is read again.
    with _locked(path):
        before = read_known(path) if path.exists() else {}
        after = {
            name: entry
            for name, entry in before.items()
            if not (prunes and _why_unasked(name, results.get(name), names))
        }
        for name, result in results.items():
            if result.failure:
                after[name] = _entry(name, result.failure, before.get(name), reason)
            elif result.status is Status.PASSED:
                after.pop(name, None)
        write_known(path, after.values())
    return before, after


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Writing replaces the file, which would leave a lock on it behind. So its folder is locked."""
    folder = os.open(path.resolve().parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def _why_unasked(name: str, result: Result | None, names: Collection[str]) -> str:
    """Why no run of this adapter asks the case. Empty if it was asked, or merely not selected."""
    if name not in names:
        return "there is no such case"
    return "the adapter does not claim it" if result and result.status is Status.UNCLAIMED else ""


def _entry(
    name: str, failure: Failure, old: KnownFailure | None, reason: str | None
) -> KnownFailure:
    """An old reason is kept, unless it is the runner's own description of another fault."""
    if old and (old.fault is failure.fault or not _OBSERVED.fullmatch(old.reason)):
        reason = old.reason
    return KnownFailure(case=name, fault=failure.fault, reason=reason or _observed(failure))


def _observed(failure: Failure) -> str:
    text = str(failure.fault)
    if failure.differences:
        text += f" at {failure.differences[0].path}"
    elif failure.message:
        text += f": {clip(failure.message, 200)}"
    return text + "".join(f" [{rule}]" for rule in failure.suspects[:1])
