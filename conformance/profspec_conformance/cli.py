"""The `profspec-conformance` command."""

import shlex
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec.terminal import printable
from profspec_conformance import listing
from profspec_conformance.report import report
from profspec_conformance.runner import run_cases
from profspec_conformance.selection import is_required, matching, select
from profspec_conformance.session import Session
from profspec_conformance.suite import Case, load_cases

PROGRAM = "profspec-conformance"
TIMEOUT = 10.0
START_TIMEOUT = 30.0

app = typer.Typer(
    help="Judge an implementation against the profspec specification.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _filter(*flags: str, help: str) -> Any:
    panel = "Selection (each takes a glob, and may be repeated)"
    return typer.Option(*flags, help=help, metavar="PATTERN", rich_help_panel=panel)


Patterns = list[str] | None
Area = Annotated[Patterns, _filter("--area", help="The first word of a case's name.")]
Rule = Annotated[Patterns, _filter("--rule", help="The id of a rule that the case tests.")]
Name = Annotated[Patterns, _filter("--name", "--case", help="The case's name.")]
Format = Annotated[Patterns, _filter("--format", help="The case's format.")]
Variant = Annotated[Patterns, _filter("--variant", help="The case's variant.")]
Op = Annotated[Patterns, _filter("--op", help="identify, decode, encode or another operation.")]
Origin = Annotated[
    Patterns, _filter("--origin", help="captured, corrected, constructed or damaged.")
]
Folders = Annotated[
    list[Path] | None,
    typer.Option(
        "--cases", exists=True, file_okay=False, help="A folder of cases, in place of the suite's."
    ),
]


@app.command(context_settings={"allow_interspersed_args": False})
def run(
    command: Annotated[
        list[str] | None,
        typer.Argument(help="The adapter and its arguments. By default, the reference."),
    ] = None,
    area: Area = None,
    rule: Rule = None,
    name: Name = None,
    format: Format = None,
    variant: Variant = None,
    op: Op = None,
    origin: Origin = None,
    folders: Folders = None,
    timeout: Annotated[float, typer.Option(min=0.01, help="Seconds for each reply.")] = TIMEOUT,
    start_timeout: Annotated[
        float, typer.Option(min=0.01, help="Seconds for the reply to hello.")
    ] = START_TIMEOUT,
    invoked_as: Annotated[str, typer.Option(hidden=True)] = f"{PROGRAM} run",
) -> None:
    """Put the cases to an adapter. Options end at the first other word."""
    cases = load_cases(folders or ())
    selected = select(
        cases, area=area, rule=rule, name=name, format=format, variant=variant, op=op, origin=origin
    )
    required = [case for case in selected if is_required(case)]
    if not required:
        raise UsageError("the selected cases test only SHOULD rules, which are not run")
    with Session(command or reference_command(), timeout, start_timeout) as session:
        outcome = run_cases(required, session)

    kept = [word for folder in folders or () for word in ("--cases", str(folder))]
    kept += ["--timeout", f"{timeout:g}"] * (timeout != TIMEOUT)
    kept += ["--start-timeout", f"{start_timeout:g}"] * (start_timeout != START_TIMEOUT)

    def rerun_command(case: Case) -> str:
        return f"{invoked_as} {shlex.join([*kept, '--name', case.name, *(command or ())])}"

    not_run = set(selected) - {result.case for result in outcome.results}
    _print(report(outcome, rerun_command, len(not_run)))
    raise typer.Exit(0 if outcome.is_success else 1)


@app.command("list")
def list_cases(
    by_rule: Annotated[bool, typer.Option("--rules", help="List rules with their cases.")] = False,
    area: Area = None,
    rule: Rule = None,
    name: Name = None,
    format: Format = None,
    variant: Variant = None,
    op: Op = None,
    origin: Origin = None,
    folders: Folders = None,
) -> None:
    """List the cases, or the rules that they test."""
    cases = load_cases(folders or ())
    selected = select(
        cases, area=area, rule=rule, name=name, format=format, variant=variant, op=op, origin=origin
    )
    if not by_rule:
        _print(map(printable, listing.case_lines(selected)))
        return
    shown = list(all_rules())
    if len(selected) < len(cases) or folders or rule:
        tested = {each for case in selected for each in case.stored.rules}
        wanted = matching("rule", rule, all_rules()) if rule else tested
        shown = [each for each in shown if each in tested and each in wanted]
    _print(map(printable, listing.rule_lines(selected, shown)))


def reference_command() -> list[str]:
    """`profspec adapter`, from the same installation as this runner whatever the folder holds."""
    return [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "profspec", "adapter"]


def _print(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding
    for line in lines:
        print(line.encode(encoding, "backslashreplace").decode(encoding))


def main() -> None:
    # The adapter has its own process group, so only unwinding ends it.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        app(prog_name=PROGRAM)
    except UsageError as error:
        for line in f"{PROGRAM}: {error}".splitlines():
            print(printable(line), file=sys.stderr)
        sys.exit(2)
