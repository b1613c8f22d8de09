"""`profspec-conformance fuzz`."""

import secrets
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from profspec.errors import UsageError
from profspec_conformance import claims
from profspec_conformance.cli import options
from profspec_conformance.cli.adapters import AdapterLine
from profspec_conformance.cli.output import progress_bar, show
from profspec_conformance.investigation import investigate
from profspec_conformance.process import MEMORY_LIMIT
from profspec_conformance.reports import content
from profspec_conformance.reports.model import build_report
from profspec_conformance.reports.terminal import failure_lines
from profspec_conformance.results import Fault, Run
from profspec_conformance.suite import load_cases, suite_version

if TYPE_CHECKING:
    from profspec_conformance.fuzz.search import Search


def fuzz(
    command: options.Command = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="By default a new one, which is printed.")
    ] = None,
    seconds: Annotated[
        float, typer.Option("--time", min=0.1, metavar="SECONDS", help="How long to search.")
    ] = 60,
    examples: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after N inputs, if that is sooner.")
    ] = None,
    shrink_seconds: Annotated[
        float,
        typer.Option(
            "--shrink-time", min=0, metavar="SECONDS", help="The most to spend on one disagreement."
        ),
    ] = 20,
    save: Annotated[
        Path, typer.Option(file_okay=False, metavar="FOLDER", help="Where to save the cases.")
    ] = Path("fuzz-cases"),
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", "-x", help="Stop at the first disagreement.")
    ] = False,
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
    from profspec_conformance.fuzz.search import Budget, Search
    from profspec_conformance.fuzz.targets import find_targets

    seed = secrets.randbelow(10**9) if seed is None else seed
    adapter = AdapterLine(command or (), one_shot or (), timeout, start_timeout, memory_limit)
    cases = load_cases()
    with adapter.implementation() as implementation:
        greeting = implementation.greeting
        claims.validate(greeting.claims)
        targets = find_targets(greeting.claims, cases, format, op, variant)
        if not targets:
            raise UsageError("the adapter claims nothing that the options select")
        show([f"Fuzzing for up to {seconds:g} s with --seed {seed}"], sys.stderr)
        budget = Budget(seconds, shrink_seconds, examples, fail_fast)
        with progress_bar(seconds) as advance:
            search = Search(implementation, seed, budget, save, strict, advance)
            search.run(targets)
        results = investigate(search.results(), implementation, is_thorough=True)
        problems = tuple(filter(None, [implementation.finish()]))
    rerun = partial(adapter.rerun, f"{options.PROGRAM} run", [save], strict)
    report = build_report(Run(greeting, results), suite_version(cases), rerun)
    show(failure_lines(report, is_verbose=True))
    show([content.adapter_name(report), *_summary(search, seed, save)])
    if not search.asked:
        problems += ("nothing was checked",)
    show(content.field("problem", problem) for problem in problems)
    show(["FAILED" if results or problems else "PASSED"])
    raise typer.Exit(1 if results or problems else 0)


def _summary(search: "Search", seed: int, folder: Path) -> list[str]:
    lines = [content.field("seed", str(seed))]
    for target, kinds in search.tried.items():
        tried = ", ".join(f"{kind} ({count})" for kind, count in kinds.items() if count)
        lines += content.wrapped("inputs", f"{target}: {tried or 'none'}")
    for error, count in search.reference_errors.most_common(10):
        lines += content.wrapped("skipped", f"{count} on which the reference failed: {error}")
    if found := search.results():
        count = len(found)
        text = f"{count} distinct disagreement{'s' * (count != 1)} with the reference, in {folder}"
        lines.append(content.field("saved", text))
        if any(each.failure and each.failure.fault is Fault.STATE for each in found):
            lines.append(content.field("note", "a case of carried state passes when run alone"))
    return lines
