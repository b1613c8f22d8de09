"""The commands that start no adapter: `list`, `export` and `compare`."""

import sys
from pathlib import Path
from typing import Annotated

from profspec.cli.parameters import Argument, Option
from profspec.rules import all_rules
from profspec.values.wording import counted
from profspec_conformance.cli import options
from profspec_conformance.cli.destinations import check_folder, check_outputs
from profspec_conformance.cli.output import show
from profspec_conformance.reports.comparison import changes, comparison_lines
from profspec_conformance.reports.report import read_report
from profspec_conformance.suite import listing
from profspec_conformance.suite.cases import files_of, load_cases, suite_version
from profspec_conformance.suite.export import MANIFEST, export
from profspec_conformance.suite.levels import Level, asked_at
from profspec_conformance.suite.selection import matching, select


def list_cases(
    by_rule: Annotated[bool, Option("--rules", help="List rules with their cases.")] = False,
    area: options.Area = None,
    rule: options.Rule = None,
    name: options.Name = None,
    format: options.Format = None,
    variant: options.Variant = None,
    op: options.Op = None,
    origin: options.Origin = None,
    folders: options.Folders = None,
    level: options.ListedLevel = Level.STRICT,
) -> None:
    """List the cases, or the rules that they test.

    Example: profspec-conformance list --rules --area open64
    """
    cases = load_cases(folders or ())
    selected = select(
        cases, area=area, rule=rule, name=name, format=format, variant=variant, op=op, origin=origin
    )
    selected = asked_at(level, selected)
    check_outputs(files_of(cases, folders or ()))
    if not by_rule:
        show(listing.case_lines(selected))
        return
    shown = list(all_rules())
    if len(selected) < len(cases) or folders or rule:
        tested = {each for case in selected for each in case.stored.rules}
        wanted = matching("rule", rule, all_rules()) if rule else tested
        shown = [each for each in shown if each in tested and each in wanted]
    show(listing.rule_lines(selected, shown))


def export_cases(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new or empty folder.")],
    area: options.Area = None,
    rule: options.Rule = None,
    name: options.Name = None,
    format: options.Format = None,
    variant: options.Variant = None,
    op: options.Op = None,
    origin: options.Origin = None,
    folders: options.Folders = None,
    level: options.ListedLevel = Level.STRICT,
) -> None:
    """Write the cases as plain files, with their answers and a manifest.

    Example: profspec-conformance export --format open64 --op decode testdata
    """
    cases = load_cases(folders or ())
    selected = select(
        cases, area=area, rule=rule, name=name, format=format, variant=variant, op=op, origin=origin
    )
    selected = asked_at(level, selected)
    check_folder(folder)
    count = export(selected, suite_version(cases), folder)
    show([f"{counted(count, 'case')}, listed in {folder / MANIFEST} and cases.tsv"], sys.stderr)


def compare(
    old: Annotated[Path, Argument(metavar="OLD", help="A report from `run --json`.")],
    new: Annotated[Path, Argument(metavar="NEW", help="Another.")],
    verbose: Annotated[bool, Option("--verbose", "-v", help="Name every case.")] = False,
) -> None:
    """Show the cases whose outcome differs between two reports. Exits with 1 if there are any.

    Example: profspec-conformance compare main.json branch.json
    """
    check_outputs([old, new])
    reports = read_report(old), read_report(new)
    show(comparison_lines(*reports, verbose))
    raise SystemExit(1 if changes(*reports) else 0)
