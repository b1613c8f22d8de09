"""A command's parameters: how its signature states them, and what argparse is told of them.

Each is `Annotated[TYPE, Argument(…)]` or `Annotated[TYPE, Option(…)]`. The type is `str`, `int`,
`float`, `Path`, a `Literal` or an enum of words; a `list` of one, if it may be repeated; or `bool`,
for a flag. One without a default is required.
"""

import inspect
import math
from argparse import REMAINDER, SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import cache
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from profspec.values.wording import brief

Command = Callable[..., None]


class Argument:
    """A word that is known by its position. With `takes_rest`, options end where it begins."""

    def __init__(self, *, metavar: str, help: str, takes_rest: bool = False) -> None:
        self.metavar, self.help, self.takes_rest = metavar, help, takes_rest


class Option:
    """By default its flag is the parameter's name. One without `help` is hidden."""

    def __init__(
        self,
        *flags: str,
        metavar: str | None = None,
        help: str | None = None,
        section: str | None = None,
        min: float = -math.inf,
        max: float = math.inf,
    ) -> None:
        self.flags, self.metavar, self.help, self.section = flags, metavar, help, section
        self.min, self.max = min, max


class Parameter(NamedTuple):
    """One parameter of a command, with its annotation taken apart."""

    name: str
    mark: Argument | Option
    kind: Any
    is_list: bool
    default: Any

    @property
    def flags(self) -> tuple[str, ...]:
        if isinstance(self.mark, Argument):
            return ()
        return self.mark.flags or (f"--{self.name.replace('_', '-')}",)

    @property
    def choices(self) -> dict[str, object]:
        if isinstance(self.kind, EnumType):
            return {str(member): member for member in list[object](self.kind)}
        return {word: word for word in get_args(self.kind) if get_origin(self.kind) is Literal}

    @property
    def metavar(self) -> str:
        if self.kind is bool:
            return ""
        return self.mark.metavar or "|".join(self.choices) or self.name.upper()

    @property
    def help(self) -> str | None:
        if self.mark.help and isinstance(self.default, int | float | str) and self.kind is not bool:
            return f"{self.mark.help} By default {self.default}."
        return self.mark.help

    def parse(self, word: str) -> object:
        if self.choices:
            by_lower_case = {name.lower(): value for name, value in self.choices.items()}
            if word.lower() not in by_lower_case:
                raise ArgumentTypeError(f"{brief(word)} is not one of {', '.join(self.choices)}")
            return by_lower_case[word.lower()]
        if self.kind in (int, float) and isinstance(self.mark, Option):
            return _number(word, self.kind, self.mark)
        return self.kind(word)


def parameters_of(command: Command) -> Iterator[Parameter]:
    for each in inspect.signature(command).parameters.values():
        kind, mark = get_args(each.annotation)
        if get_origin(kind) in (Union, UnionType):
            kind, _ = get_args(kind)
        is_list = get_origin(kind) is list
        kind = get_args(kind)[0] if is_list else kind
        yield Parameter(each.name, mark, kind, is_list, each.default)


def add_parameters(parser: ArgumentParser, command: Command) -> None:
    section = cache(parser.add_argument_group)
    for each in parameters_of(command):
        settings: dict[str, Any] = {"help": each.help.replace("%", "%%") if each.help else SUPPRESS}
        if each.kind is not bool:
            settings |= {"type": each.parse, "metavar": each.metavar}
            settings["choices"] = list(each.choices) or None
        if isinstance(each.mark, Argument):
            settings["nargs"] = REMAINDER if each.mark.takes_rest else "+" if each.is_list else None
            if each.default is not inspect.Parameter.empty and not settings["nargs"]:
                settings |= {"nargs": "?", "default": each.default}
            parser.add_argument(each.name, **settings)
            continue
        settings["action"] = (
            "store_true" if each.kind is bool else "append" if each.is_list else "store"
        )
        settings["required"] = each.default is inspect.Parameter.empty
        holder = section(each.mark.section) if each.mark.section else parser
        holder.add_argument(*each.flags, dest=each.name, default=each.default, **settings)


def _number(word: str, kind: type[float], option: Option) -> float:
    try:
        number = kind(word)
    except ValueError:
        number = math.nan
    if not option.min <= number <= option.max:
        bounds = [("from", option.min), ("to", option.max)]
        words = [f"{side} {bound}" for side, bound in bounds if math.isfinite(bound)]
        expected = " ".join(["a whole number" if kind is int else "a number", *words])
        raise ArgumentTypeError(f"found {brief(word)}, expected {expected}")
    return number
