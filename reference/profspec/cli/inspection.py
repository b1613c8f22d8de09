"""The commands for a file that someone wants to understand: show, explain and diff."""

import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

from profspec.cli.console import blaming, say, say_all
from profspec.cli.memory import kept
from profspec.cli.options import (
    FormatName,
    InputFile,
    InputFiles,
    Top,
    VariantName,
    with_format_options,
)
from profspec.cli.parameters import Argument, Option
from profspec.cli.reading import (
    content_of,
    content_or_document,
    decode_file,
    for_each,
    streams_for,
    with_neighbours,
)
from profspec.files import Opened, display_name, open_head, write_output
from profspec.formats import Options
from profspec.near_misses import DOCUMENT_LIST, seems_to_be
from profspec.recognition import choose_format
from profspec.registry import find_any_format
from profspec.rules import is_must


@with_format_options("show")
def show(
    files: InputFiles,
    format: FormatName = None,
    variant: VariantName = None,
    top: Top = None,
    *,
    options: Options,
) -> None:
    """Print a short human view of each file or document.

    Example: profspec show run.fb
    """
    shown, is_one_of_several = count(), len(files) > 1
    if is_one_of_several:
        from profspec.cli.overview import overview

        lines, idle = overview(files, format, variant, options, _with_top(options, top))
        say_all(lines)
        files = [file for file in files if display_name(file) not in idle]

    def show_one(file: Path) -> None:
        if is_one_of_several:
            say_all([""] if next(shown) else [])
            say(f"==> {display_name(file)} <==")
            sys.stdout.flush()  # A message about this file belongs under its heading.
        with blaming(file), open_head(file) as opened:
            if format is None and seems_to_be(opened.head) == DOCUMENT_LIST:
                show_list(opened)
            elif streams := streams_for(opened, format, variant, options):
                say_all(streams.show(opened.stream()))
            else:
                show_whole(opened)

    def show_list(opened: Opened) -> None:
        from profspec.api import listed_documents, show_document

        for index, document in enumerate(listed_documents(opened.read())):
            find_any_format(document.format).refuse_other_options(options)
            say_all([""] if index else [])
            say_all(show_document(document, variant, _with_top(options, top)))

    def show_whole(opened: Opened) -> None:
        with content_or_document(opened, format, variant, options) as content:
            if isinstance(content, bytes):
                chosen = choose_format(content, format, variant, options)
                told = with_neighbours(opened.path, content, chosen, variant, options)
                say_all(chosen.views().show(content, variant, _with_top(told, top)))
            else:
                from profspec.api import show_document

                say_all(show_document(content, variant, _with_top(options, top)))

    for_each(files, show_one)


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
        options = with_neighbours(file, data, chosen, variant, options)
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


@with_format_options("diff")
def diff(
    left: Annotated[Path, Argument(metavar="A", help="A file or a document, or - for stdin.")],
    right: Annotated[Path, Argument(metavar="B", help="The one to compare it with.")],
    format: FormatName = None,
    variant: VariantName = None,
    variant_b: Annotated[
        str | None, Option(metavar="V", help="B's variant, if it is not that of --variant.")
    ] = None,
    top: Top = None,
    *,
    options: Options,
) -> None:
    """Compare two files or documents by meaning, and print the paths and values that differ.

    Example: profspec diff before.fb after.fb
    """
    from profspec.diff import diff_lines, side_of

    read = partial(decode_file, options=options, may_be_document=True, is_for_diff=True)
    ours = kept(side_of(read(left, format, variant)))
    theirs = kept(side_of(read(right, format, variant_b or variant)))
    raise SystemExit(1 if say_all(diff_lines(ours, theirs, _with_top(options, top))) else 0)


def _with_top(options: Options, top: int | None) -> Options:
    return options if top is None else {**options, "top": top}
