"""Arguments that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from profspec import formats, registry
from profspec.cli.console import blaming
from profspec.cli.parameters import Argument, Command, Option
from profspec.files import read_input

_METAVARS: dict[type, str] = {int: "N", str: "TEXT", dict: "FILE"}
InputFile = Annotated[
    Path, Argument(metavar="FILE", help="The file to read, or - for standard input.")
]
InputFiles = Annotated[
    list[Path], Argument(metavar="FILE", help="The files to read, or - for standard input.")
]
Top = Annotated[
    int | None, Option(metavar="N", min=0, help="The length of each ranking, or 0 for no limit.")
]
OutputFile = Annotated[
    Path, Option("--output", "-o", metavar="FILE", help="The file to write, or -.")
]
FormatName = Annotated[
    str | None,
    Option(
        "--format",
        metavar="F",
        help=f"One of {', '.join(registry.all_formats())}. By default, told from the bytes.",
    ),
]
VariantName = Annotated[
    str | None,
    Option("--variant", metavar="V", help="By default, told from the bytes."),
]


def with_format_options(*uses: formats.Use) -> Callable[[Command], Command]:
    """Give a command the formats' own options. Those given reach its parameter `options`."""
    declared = {
        option.name: option
        for known in registry.all_formats().values()
        for option in known.options
        if {"read", *uses}.intersection(option.uses)
    }

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in declared}
            options = {name: _value(value) for name, value in given.items() if value is not None}
            command(**arguments, options=options)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
        parameters = [*own, *map(_parameter, declared.values())]
        wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return wrapper

    return decorate


def _parameter(option: formats.Option) -> inspect.Parameter:
    kind = Path if option.kind is dict else option.kind
    flag = Option(
        option.flag,
        metavar=_METAVARS.get(option.kind),
        help=option.help,
        section="For some formats",
    )
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, flag],
    )


def _value(given: object) -> object:
    if not isinstance(given, Path):
        return given
    from profspec.documents import parse_json

    with blaming(given):
        return parse_json(read_input(given))
