"""The commands for a file that someone wants to understand: show, explain and diff."""

from pathlib import Path
from typing import Annotated

from profspec.cli.console import say_all
from profspec.cli.memory import kept
from profspec.cli.options import FormatName, InputFile, VariantName, with_format_options
from profspec.cli.parameters import Argument, Option
from profspec.cli.reading import content_of, decode_file
from profspec.files import display_name, write_output
from profspec.formats import Options
from profspec.recognition import choose_format
from profspec.rules import is_must


@with_format_options("show")
def show(
    file: InputFile, format: FormatName = None, variant: VariantName = None, *, options: Options
) -> None:
    """Print a short human view of a file.

    Example: profspec show run.fb
    """
    with content_of(file, format, variant) as data:
        views = choose_format(data, format, variant, options).views()
        say_all(views.show(data, variant, options))


@with_format_options("explain")
def explain(
    file: InputFile,
    format: FormatName = None,
    variant: VariantName = None,
    output: Annotated[
        Path | None,
        Option(
            "--html",
            metavar="PAGE",
            help="Write one self-contained page instead, or - to print it.",
        ),
    ] = None,
    *,
    options: Options,
) -> None:
    """Account for every byte of a binary file, and mark its faults.

    Example: profspec explain run.fb --html run.html
    """
    from profspec.views import explain

    with content_of(file, format, variant) as data:
        chosen = choose_format(data, format, variant, options)
        most = explain.MOST_SPANS_IN_A_PAGE if output else explain.MOST_SPANS
        explanation = kept(explain.explain(chosen, data, variant, options, most))
    if output:
        from profspec.views import explain_page

        title = f"{Path(display_name(file)).name}: {chosen.title}"
        write_output(output, explain_page.page(title, data, explanation).encode())
    else:
        say_all(explain.lines(explanation, data))
    if any(is_must(finding.rule) for finding in explanation.findings):
        raise SystemExit(1)


@with_format_options()
def diff(
    left: Annotated[Path, Argument(metavar="A", help="A file, or - for standard input.")],
    right: Annotated[Path, Argument(metavar="B", help="The file to compare it with.")],
    format: FormatName = None,
    variant: VariantName = None,
    variant_b: Annotated[
        str | None, Option(metavar="V", help="B's variant, if it is not that of --variant.")
    ] = None,
    *,
    options: Options,
) -> None:
    """Compare two files by meaning, and print the paths and values that differ.

    Example: profspec diff before.fb after.fb
    """
    from profspec.diff import diff
    from profspec.views.changes import change_lines

    ours = kept(decode_file(left, format, variant, options))
    theirs = kept(decode_file(right, format, variant_b or variant, options))
    raise SystemExit(1 if say_all(change_lines(diff(ours, theirs))) else 0)
