"""`profspec-conformance fuzz`."""

import secrets
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from profspec.cli.parameters import Option
from profspec.errors import UsageError
from profspec.values.wording import counted
from profspec_conformance.cli import PROGRAM, options
from profspec_conformance.cli.adapters import AdapterOptions
from profspec_conformance.cli.destinations import check_folder, check_outputs, files_named_in
from profspec_conformance.cli.output import progress_bar, show
from profspec_conformance.diagnosis.investigation import investigate
from profspec_conformance.judging import claims
from profspec_conformance.reports import wording
from profspec_conformance.reports.report import build_report
from profspec_conformance.reports.terminal import failure_lines
from profspec_conformance.results import Fault, Run
from profspec_conformance.suite.cases import load_cases, suite_version
from profspec_conformance.suite.levels import Level
from profspec_conformance.transport.process import MEMORY_LIMIT

if TYPE_CHECKING:
    from profspec_conformance.fuzz.coverage import Coverage
    from profspec_conformance.fuzz.search import Search


def fuzz(
    command: options.Command = None,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="By default a new one, which is printed.")
    ] = None,
    seconds: Annotated[
        float,
        Option("--time", min=0.1, metavar="SECONDS", help="How long to search and shrink."),
    ] = 60,
    examples: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after N inputs, if that is sooner.")
    ] = None,
    shrink_seconds: Annotated[
        float,
        Option(
            "--shrink-time", min=0, metavar="SECONDS", help="The most to spend on one disagreement."
        ),
    ] = 20,
    save: Annotated[Path, Option(metavar="FOLDER", help="Where to save the cases.")] = Path(
        "fuzz-cases"
    ),
    fail_fast: Annotated[
        bool, Option("--fail-fast", "-x", help="Stop at the first disagreement.")
    ] = False,
    level: options.JudgedLevel = None,
    strict: options.Strict = False,
    format: options.Format = None,
    variant: options.Variant = None,
    op: options.Op = None,
    one_shot: options.OneShotClaims = None,
    timeout: options.Timeout = options.TIMEOUT,
    start_timeout: options.StartTimeout = options.START_TIMEOUT,
    memory_limit: options.MemoryLimit = MEMORY_LIMIT,
) -> None:
    """Compare an adapter with the reference on generated input. Save each disagreement, shrunk.

    Example: profspec-conformance fuzz --seed 1 --time 30 ./my-adapter
    """
    from profspec_conformance.fuzz.coverage import Coverage
    from profspec_conformance.fuzz.search import Budget, Search
    from profspec_conformance.fuzz.targets import find_targets

    level = options.chosen_level(level, strict)
    seed = secrets.randbelow(10**9) if seed is None else seed
    adapter = AdapterOptions(command or (), one_shot or (), timeout, start_timeout, memory_limit)
    cases = load_cases()
    check_folder(save)
    check_outputs(files_named_in(adapter.command))
    with adapter.implementation() as implementation:
        greeting = implementation.greeting
        claims.validate(greeting.claims)
        targets = find_targets(greeting.claims, cases, format, op, variant, level)
        if not targets:
            raise UsageError("the adapter claims nothing that the options select")
        show([f"Fuzzing for up to {seconds:g} s with --seed {seed}"], sys.stderr)
        budget = Budget(seconds, shrink_seconds, examples, fail_fast)
        with progress_bar(seconds) as advance:
            coverage, is_strict = Coverage(targets, seed), level is Level.STRICT
            search = Search(implementation, coverage, seed, budget, save, is_strict, advance)
            search.run()
        results = investigate(search.results(), implementation, is_thorough=True)
        problems = tuple(filter(None, [implementation.finish()]))
    rerun = partial(adapter.rerun, f"{PROGRAM} run", [save], level)
    report = build_report(
        Run(greeting, results), suite_version(each.case for each in results), rerun
    )
    show(failure_lines(report, is_verbose=True))
    show([wording.adapter_name(report), *_summary(search, seed, level, save)])
    show(wording.field("problem", problem) for problem in problems)
    verdict, status = ("FAILED", 1) if results or problems else _verdict(search.coverage)
    show([verdict])
    raise SystemExit(status)


def _verdict(coverage: "Coverage") -> tuple[str, int]:
    """The last line and the exit status of a search that found nothing."""
    if unreached := sum(map(coverage.is_unreached, coverage.groups)):
        lack = f"{unreached} of {len(coverage.groups)} operations got no input in some variant"
        return f"INCOMPLETE: {lack}; raise --time or --examples, or select fewer", 1
    if not coverage.total:
        return "INCOMPLETE: no input can be made for these claims", 1
    if any(map(coverage.without_input, coverage.groups)):
        return "PASSED IN PART: no input can be made for what is marked unchecked", 0
    return "PASSED", 0


def _input_lines(coverage: "Coverage") -> Iterator[str]:
    unchecked: dict[str, list[str]] = defaultdict(list)
    for group in coverage.groups:
        title, kinds = group[0].title, coverage.kinds(group)
        if kinds:
            tried = ", ".join(f"{kind} ({count})" for kind, count in kinds.items())
            yield from wording.wrapped("inputs", f"{title}: {tried}")
        if missed := [str(each.variant) for each in coverage.without_input(group)]:
            why = "not reached" if coverage.is_unreached(group) else "no input can be made"
            unchecked[f"{why} in the variants {', '.join(missed)}" if kinds else why].append(title)
    for why, titles in unchecked.items():
        yield from wording.wrapped("unchecked", f"{', '.join(titles)}: {why}")


def _summary(search: "Search", seed: int, level: Level, folder: Path) -> list[str]:
    coverage, found = search.coverage, search.results()
    lines = [wording.field("seed", str(seed)), wording.field("asked", f"at the {level} level")]
    on_invalid = sum(bool(each.case.stored.rejected) for each in found)
    for label, inputs, disagreements in (
        ("valid", coverage.total - coverage.invalid, len(found) - on_invalid),
        ("invalid", coverage.invalid, on_invalid),
    ):
        text = f"{counted(inputs, 'input')}, {counted(disagreements, 'disagreement')}"
        lines.append(wording.field(label, text))
    lines += _input_lines(coverage)
    for error, count in search.reference_errors.most_common(10):
        lines += wording.wrapped("skipped", f"{count} on which the reference failed: {error}")
    if found:
        text = f"{counted(len(found), 'distinct disagreement')} with the reference, in {folder}"
        lines.append(wording.field("saved", text))
        if any(each.failure and each.failure.fault is Fault.STATE for each in found):
            lines.append(wording.field("note", "a case of carried state passes when run alone"))
    return lines
