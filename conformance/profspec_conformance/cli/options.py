"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from profspec.cli.parameters import Argument, Option
from profspec.errors import UsageError
from profspec_conformance.suite.levels import Level

TIMEOUT = 10.0
START_TIMEOUT = 30.0


def _filter(*flags: str, help: str) -> Option:
    panel = "Selection (each takes a glob, and may be repeated)"
    return Option(*flags, help=help, metavar="PATTERN", section=panel)


def adapter_option(*flags: str, **settings: Any) -> Option:
    return Option(*flags, **settings, section="The adapter")


Patterns = list[str] | None
Area = Annotated[Patterns, _filter("--area", help="The first word of a case's name.")]
Rule = Annotated[Patterns, _filter("--rule", help="The id of a rule that the case tests.")]
Name = Annotated[Patterns, _filter("--name", "--case", help="The case's name.")]
Format = Annotated[Patterns, _filter("--format", help="The case's format.")]
Variant = Annotated[Patterns, _filter("--variant", help="The case's variant.")]
Op = Annotated[Patterns, _filter("--op", help="identify, decode, encode or another operation.")]
Origin = Annotated[
    Patterns, _filter("--origin", help="captured, corrected, constructed, damaged or fuzzed.")
]
Folders = Annotated[
    list[Path] | None,
    Option(
        "--cases",
        metavar="FOLDER",
        help="Saved or exported cases, in place of the suite's. May be repeated.",
    ),
]
Command = Annotated[
    list[str] | None,
    Argument(
        metavar="COMMAND",
        help="The adapter and its arguments. By default, the reference.",
        takes_rest=True,
    ),
]
OneShotClaims = Annotated[
    list[str] | None,
    adapter_option(
        "--one-shot",
        metavar="CLAIM",
        help="Start the command for each case, with {file} and {variant} filled in. It prints the "
        "answer, or exits with 65 to reject. CLAIM is a format, then any of its operations, "
        "variants and parts, as in open64:decode:key:loop. May be repeated.",
    ),
]
Timeout = Annotated[
    float, adapter_option(min=0.01, metavar="SECONDS", help="The wait for each reply.")
]
StartTimeout = Annotated[
    float, adapter_option(min=0.01, metavar="SECONDS", help="The wait for the reply to hello.")
]
MemoryLimit = Annotated[
    int, adapter_option(min=1, metavar="MIB", help="The most that it and its children may hold.")
]
Strict = Annotated[bool, Option("--strict", help="The same as --level strict.")]
JudgedLevel = Annotated[
    Level | None,
    Option(
        "--level",
        help="core: valid input only. standard, the default: also rejections. "
        "strict: also SHOULD rules, and a rejection's rule.",
    ),
]
ListedLevel = Annotated[
    Level,
    Option("--level", help="Only the cases that this level asks."),
]


def chosen_level(level: Level | None, is_strict: bool) -> Level:
    if is_strict and level not in (None, Level.STRICT):
        raise UsageError(f"--strict means --level strict, and cannot go with --level {level}")
    return Level.STRICT if is_strict else level or Level.STANDARD
