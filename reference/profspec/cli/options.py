"""Arguments that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from profspec import registry
from profspec.cli.console import blaming
from profspec.documents import parse_json
from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, protect_inputs, read_input
from profspec.formats import Option

_METAVARS: dict[type, str] = {int: "N", str: "TEXT", dict: "FILE"}
Command = Callable[..., None]
InputFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="The file to read, or - for standard input.")
]
OutputFile = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write, or -.")
]
FormatName = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        help=f"One of {', '.join(registry.formats())}. By default, told from the bytes.",
    ),
]
VariantName = Annotated[
    str | None,
    typer.Option("--variant", metavar="V", help="By default, told from the bytes."),
]


def _print_version(context: typer.Context, is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"{context.command.name} {version('profspec')}")
        raise typer.Exit


VersionFlag = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
]


def add_commands(
    app: typer.Typer, *commands: Command, outputs: Callable[[Path], list[Path]] = lambda one: [one]
) -> None:
    """Add commands, each behind the guard that keeps it from overwriting an input.

    The argument named `output` is what a command writes, and every other path is an input.
    `outputs` is for a command that derives the names of further files from its `output`.
    """

    def guarded(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**arguments: Any) -> None:
            given = [value for name, value in arguments.items() if name != "output"]
            listed = [each for value in given if isinstance(value, list) for each in value]
            inputs = [each for each in [*given, *listed] if isinstance(each, Path)]
            if inputs.count(STANDARD_STREAM) > 1:
                raise UsageError("only one of the files can be standard input")
            protect_inputs(inputs, outputs(arguments.get("output") or STANDARD_STREAM))
            command(**arguments)

        return wrapper

    for command in commands:
        app.command()(guarded(command))


def with_format_options(*uses: str) -> Callable[[Command], Command]:
    """Give a command the formats' own options. Those given reach its parameter `options`."""
    declared = {
        option.name: option
        for known in registry.formats().values()
        for option in known.options
        if option.use in ("read", *uses)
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
        wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
        return wrapper

    return decorate


def _parameter(option: Option) -> inspect.Parameter:
    kind = Path if option.kind is dict else option.kind
    flag = typer.Option(
        option.flag,
        metavar=_METAVARS.get(option.kind),
        help=option.help,
        rich_help_panel="For some formats",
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
    with blaming(given):
        return parse_json(read_input(given))
