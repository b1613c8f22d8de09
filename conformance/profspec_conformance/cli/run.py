"""`profspec-conformance run`."""

import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from profspec.cli.parameters import Option
from profspec.errors import UsageError
from profspec.files import is_stream, write_output
from profspec.values.wording import brief, counted
from profspec_conformance.cli import PROGRAM, options
from profspec_conformance.cli.adapters import AdapterOptions
from profspec_conformance.cli.destinations import check_outputs, files_named_in, is_standard_output
from profspec_conformance.cli.options import adapter_option
from profspec_conformance.cli.output import progress_bar, show
from profspec_conformance.judging import claims, known
from profspec_conformance.judging.run_cases import MOST_TIMEOUTS, Settings, run_cases
from profspec_conformance.reports.badge import to_badge
from profspec_conformance.reports.html import to_html
from profspec_conformance.reports.junit import to_junit
from profspec_conformance.reports.markdown import to_markdown
from profspec_conformance.reports.report import Report, build_report, to_json_text
from profspec_conformance.reports.terminal import terminal_lines
from profspec_conformance.results import Result, Run, Status
from profspec_conformance.suite import selection
from profspec_conformance.suite.cases import Case, files_of, load_cases, suite_version
from profspec_conformance.suite.levels import Level, asked_at
from profspec_conformance.transport.process import MEMORY_LIMIT


def _report_option(flag: str, form: str) -> Option:
    help = f"Write {form}; - is standard output."
    return Option(flag, metavar="FILE", help=help, section="Reports")


def _known_option(*flags: str, **settings: Any) -> Option:
    return Option(*flags, **settings, section="Known failures")


def run(
    command: options.Command = None,
    area: options.Area = None,
    rule: options.Rule = None,
    name: options.Name = None,
    format: options.Format = None,
    variant: options.Variant = None,
    op: options.Op = None,
    origin: options.Origin = None,
    folders: options.Folders = None,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Run share I of N, counted from 1.")
    ] = None,
    level: options.JudgedLevel = None,
    strict: options.Strict = False,
    fail_fast: Annotated[
        bool, Option("--fail-fast", "-x", help="Stop at the first failure that is not known.")
    ] = False,
    verbose: Annotated[
        bool, Option("--verbose", "-v", help="Show every failure in full, known ones too.")
    ] = False,
    one_shot: options.OneShotClaims = None,
    jobs: Annotated[
        int | None,
        adapter_option("--jobs", "-j", min=1, max=256, metavar="N", help="Run N copies."),
    ] = None,
    isolate: Annotated[
        bool, adapter_option("--isolate", help="Give each case a new process.")
    ] = False,
    timeout: options.Timeout = options.TIMEOUT,
    start_timeout: options.StartTimeout = options.START_TIMEOUT,
    memory_limit: options.MemoryLimit = MEMORY_LIMIT,
    max_timeouts: Annotated[
        int,
        adapter_option(
            min=0, metavar="N", help="Give up a kind of case after N timeouts in a row; 0: never."
        ),
    ] = MOST_TIMEOUTS,
    known_failures: Annotated[
        Path | None, _known_option(metavar="FILE", help="The cases that are expected to fail.")
    ] = None,
    update: Annotated[
        bool, _known_option("--update-known-failures", help="Record there how these cases fare.")
    ] = False,
    prune: Annotated[
        bool, _known_option("--prune-known-failures", help="Also drop unclaimed or unknown cases.")
    ] = False,
    reason: Annotated[
        str | None, _known_option(metavar="TEXT", help="The reason to give its new entries.")
    ] = None,
    json: Annotated[Path | None, _report_option("--json", "JSON")] = None,
    junit: Annotated[Path | None, _report_option("--junit", "JUnit XML")] = None,
    markdown: Annotated[Path | None, _report_option("--markdown", "Markdown")] = None,
    html: Annotated[Path | None, _report_option("--html", "one HTML page")] = None,
    badge: Annotated[Path | None, _report_option("--badge", "shields.io endpoint JSON")] = None,
    invoked_as: Annotated[str, Option()] = f"{PROGRAM} run",
) -> None:
    """Ask an adapter about the cases. Options end at the first other word.

    Example: profspec-conformance run --area open64 --html report.html ./my-adapter
    """
    forms = [(json, to_json_text), (junit, to_junit), (markdown, to_markdown), (html, to_html)]
    outputs = [(path, render) for path, render in [*forms, (badge, to_badge)] if path]
    update |= prune
    level = options.chosen_level(level, strict)
    share = _parse_shard(shard) if shard else None
    filters = {"area": area, "rule": rule, "name": name, "format": format}
    filters |= {"variant": variant, "op": op, "origin": origin}
    cases = load_cases(folders or ())
    read = [*files_of(cases, folders or ()), *files_named_in(command or ())]
    written = [path for path, _ in outputs]
    if known_failures:
        (written if update else read).append(known_failures)
    check_outputs(read, written)
    listed = _read_known(known_failures, update, reason)
    selected = selection.select(cases, **filters)
    wanted = asked_at(level, selected)
    adapter = AdapterOptions(command or (), one_shot or (), timeout, start_timeout, memory_limit)
    settings = Settings(level is Level.STRICT, isolate, fail_fast, max_timeouts, listed, verbose)

    # Copies of the reference are known to be safe side by side, and one works while we judge.
    jobs = jobs or (1 if command else 2)
    outcome = _run(wanted, adapter, jobs, share, settings)

    if known_failures:
        names = {case.name for case in [*cases, *(load_cases() if folders else ())]}
        if update:
            listed = _update_known(known_failures, outcome, names, reason, prune, listed)
        outcome = known.apply_known(outcome, listed, names)
        _mention_unrecorded_faults(known_failures, outcome, listed)
    filters["shard"] = [shard] if shard else None
    words = [w for key, given in filters.items() for x in given or () for w in (f"--{key}", x)]
    report = build_report(
        outcome,
        suite_version(cases),
        partial(adapter.rerun, invoked_as, folders or (), level),
        level=level,
        selection=shlex.join(words),
        left_out=set(selected) - set(selection.with_parents(wanted)),
        whole_suite=() if folders else cases,
    )
    _publish(report, outputs, terminal_lines(report, verbose))
    raise SystemExit(0 if report.is_success else 1)


def _run(
    cases: Sequence[Case],
    adapter: AdapterOptions,
    jobs: int,
    share: tuple[int, int] | None,
    settings: Settings,
) -> Run:
    with ExitStack() as stack:
        copies = [stack.enter_context(adapter.implementation())]
        claimed = copies[0].greeting.claims
        claims.validate(claimed)
        if share:
            cases = selection.shard(
                cases, *share, lambda case: claims.claimed_parts(case, claimed) is not None
            )
        total = len(selection.with_parents(cases))
        for _ in range(min(jobs, total) - 1):
            copies.append(stack.enter_context(adapter.implementation()))
        advance = stack.enter_context(progress_bar(total))
        seen: Counter[Status] = Counter()

        def count(result: Result) -> None:
            is_known = known.is_expected(settings.known, result.case.name, result.failure)
            seen[Status.KNOWN if is_known else result.status] += 1
            advance(seen.total(), f"{seen[Status.PASSED]} passed, {seen[Status.FAILED]} failed")

        return run_cases(cases, *copies, settings=settings, on_result=count)


def _read_known(path: Path | None, is_updated: bool, reason: str | None) -> known.Known:
    if reason is not None and not (is_updated and reason.strip()):
        raise UsageError("--reason needs some text, and --update-known-failures")
    if path is None:
        if is_updated:
            raise UsageError("--update-known-failures needs --known-failures FILE")
        return {}
    if is_updated and is_stream(path):
        raise UsageError(f"{path} is a stream, which cannot be updated; name a file")
    if path.exists() or (path.is_symlink() and not is_updated):
        return known.read_known(path)
    if not is_updated:
        raise UsageError(f"{path} does not exist; --update-known-failures creates it")
    return {}


def _update_known(
    path: Path, outcome: Run, names: set[str], reason: str | None, prunes: bool, listed: known.Known
) -> known.Known:
    if not (outcome.count(Status.PASSED) or outcome.count(Status.FAILED)):
        show([f"{path}: left as it was, since no case was checked"], sys.stderr)
        return listed
    before, after = known.update(path, outcome, names, reason, prunes)
    added, removed = len(after.keys() - before.keys()), len(before.keys() - after.keys())
    kept = after.keys() & before.keys()
    changed = sum(before[name].fault not in (None, after[name].fault) for name in kept)
    counts = f"{added} added, {removed} removed, {changed} changed, {len(after)} listed"
    show([f"{path}: {counts}"], sys.stderr)
    return after


def _mention_unrecorded_faults(path: Path, outcome: Run, listed: known.Known) -> None:
    marked = (each.case.name for each in outcome.results if each.status is Status.KNOWN)
    if count := sum(listed[name].fault is None for name in marked):
        lack = f"does not say how {counted(count, 'case')} should fail, so any fault passes"
        show([f"{path} {lack}; --update-known-failures records it"], sys.stderr)


def _parse_shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise UsageError(f"--shard {brief(text)}: expected I/N with I from 1 to N, as in 2/4")
    return int(found[1]), int(found[2])


def _publish(
    report: Report, outputs: Sequence[tuple[Path, Callable[[Report], str]]], lines: Iterable[str]
) -> None:
    # Writing to a closed pipe ends the command, so the files are written before any stream.
    for path, render in sorted(outputs, key=lambda output: is_stream(output[0])):
        write_output(path, render(report).encode())
    is_stdout_taken = any(is_standard_output(path) for path, _ in outputs)
    show(lines, sys.stderr if is_stdout_taken else sys.stdout)
