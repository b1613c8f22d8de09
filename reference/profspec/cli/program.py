"""A program's tree of commands, and running the one that the user's words name."""

import inspect
import os
import sys
from argparse import SUPPRESS, ArgumentParser, HelpFormatter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

import profspec
from profspec.cli.parameters import Argument, Command, add_parameters, parameters_of
from profspec.errors import UsageError
from profspec.values.wording import brief


class Group(NamedTuple):
    """Commands under one name. Each is a further group, or a function as `MODULE:NAME`."""

    help: str
    commands: Mapping[str, "Group | str"]


class Program(NamedTuple):
    name: str
    top: Group
    wrap: Callable[[Command], Command] = lambda command: command
    """Is applied to whichever command is run."""

    def __call__(self, words: Sequence[str]) -> NoReturn:
        """Run the command that the words name. Wrong usage raises UsageError."""
        if "_ARGCOMPLETE" in os.environ:
            from profspec.cli.completion import complete

            complete(_whole_parser(_parser(self.name, self.top), self.top))
        name, node, rest = self.name, self.top, list(words)
        while rest and rest[0] in node.commands:
            word = rest.pop(0)
            name, inner = f"{name} {word}", node.commands[word]
            if isinstance(inner, str):
                command = _load(inner)
                self.wrap(command)(**_arguments(name, command, rest))
                raise SystemExit(0)
            node = inner
        _answer_for_group(name, node, rest)

    def walk(self) -> Iterator[tuple[str, Group | Command]]:
        """Every group and command, by its full name."""
        yield self.name, self.top
        for word, inner in self.top.commands.items():
            if isinstance(inner, Group):
                yield from Program(f"{self.name} {word}", inner).walk()
            else:
                yield f"{self.name} {word}", _load(inner)


def help_of(node: Group | Command) -> str:
    return inspect.cleandoc(node.help if isinstance(node, Group) else node.__doc__ or "")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")

    def print_help(self, file: Any = None) -> None:
        self.formatter_class = _Paragraphs
        # argparse would hide a failure to write.
        print(self.format_help(), end="", file=file)


class _Paragraphs(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        fill = super()._fill_text
        return "\n\n".join(
            each if each.startswith("Example:") else fill(each, width, indent)
            for each in text.split("\n\n")
        )


def _load(place: str) -> Command:
    module, name = place.split(":")
    command: Command = getattr(import_module(module), name)
    return command


def _parser(name: str, node: Group | Command) -> ArgumentParser:
    # argparse makes a formatter for each argument. Finding the terminal's width is slow, so it is
    # left until help is printed.
    formatter = partial(HelpFormatter, width=80)
    parser = _Parser(name, description=help_of(node), allow_abbrev=False, formatter_class=formatter)
    if not isinstance(node, Group):
        add_parameters(parser, node)
    elif " " not in name:
        for flag, help in (
            ("--version", "Show the version."),
            ("--install-completion", "Set up completion for your shell."),
            ("--show-completion", "Print the script that does so."),
        ):
            parser.add_argument(flag, action="store_true", default=SUPPRESS, help=help)
    return parser


def _whole_parser(parser: ArgumentParser, group: Group) -> ArgumentParser:
    """A group's parser with all its commands, which help and completion need."""
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    for word, inner in group.commands.items():
        node = inner if isinstance(inner, Group) else _load(inner)
        summary = " ".join(help_of(node).split("\n\n")[0].split())
        below = choices.add_parser(word, help=summary.replace("%", "%%"))
        if isinstance(node, Group):
            _whole_parser(below, node)
        else:
            add_parameters(below, node)
    return parser


def _arguments(name: str, command: Command, words: list[str]) -> dict[str, Any]:
    parser, parameters = _parser(name, command), list(parameters_of(command))
    parsed, strays = parser.parse_known_args(words)
    arguments = vars(parsed)
    end = strays.index("--") if "--" in strays else len(strays)
    for word in strays[:end]:
        if word.startswith("-") and word != "-":
            flags = ["--help", *(f for each in parameters if each.help for f in each.flags)]
            _refuse(parser, "option", word.partition("=")[0], flags)
    del strays[end : end + 1]
    for each in parameters:
        if isinstance(each.mark, Argument) and each.is_list:
            # argparse ends a list at the first option, and keeps the `--` before the rest.
            if each.mark.takes_rest and arguments[each.name][:1] == ["--"]:
                del arguments[each.name][0]
            arguments[each.name] += map(each.parse, strays)
            strays = []
        elif isinstance(each.mark, Argument) and arguments[each.name] is None and strays:
            # It gives up on an optional argument there too.
            arguments[each.name] = each.parse(strays.pop(0))
    if strays:
        parser.error(f"{brief(strays[0])} is one argument too many")
    return arguments


def _answer_for_group(name: str, group: Group, words: list[str]) -> NoReturn:
    """The words name no command, so they ask about the group itself or are a mistake."""
    parser = _parser(name, group)
    if not words or words[0] in ("-h", "--help"):
        _whole_parser(parser, group).print_help(sys.stdout if words else sys.stderr)
        raise SystemExit(0 if words else 2)
    asked = vars(parser.parse_known_args(words[:1])[0])
    if not asked:
        kind = "option" if words[0].startswith("-") else "command"
        _refuse(parser, kind, words[0], [*group.commands, "--help", "--version"])
    if "version" in asked:
        print(name, profspec.__version__)
    else:
        from profspec.cli import completion

        print(completion.script(name) if "show_completion" in asked else completion.install(name))
    raise SystemExit(0)


def _refuse(parser: ArgumentParser, kind: str, word: str, known: Iterable[str]) -> NoReturn:
    from difflib import get_close_matches

    near = get_close_matches(word, list(known), n=1)
    parser.error(f"no such {kind} {brief(word)}" + (f" (did you mean {near[0]}?)" if near else ""))
