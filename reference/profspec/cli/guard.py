"""What keeps a command from overwriting an input."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from profspec.cli.parameters import Command
from profspec.errors import UsageError
from profspec.files import STANDARD_STREAM, protect_inputs


def guarded(command: Command, outputs: Callable[[Path], list[Path]] = lambda one: [one]) -> Command:
    """A command writes the arguments named `output` and `output_*`. Other paths are inputs.

    `outputs` is for a command that derives the names of further files from its `output`.
    """

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = [value for name, value in arguments.items() if not name.startswith("output")]
        listed = [each for value in given if isinstance(value, list) for each in value]
        inputs = [each for each in [*given, *listed] if isinstance(each, Path)]
        if inputs.count(STANDARD_STREAM) > 1:
            raise UsageError("only one of the files can be standard input")
        further = [path for name, path in arguments.items() if name.startswith("output_") and path]
        protect_inputs(inputs, [*further, *outputs(arguments.get("output") or STANDARD_STREAM)])
        command(**arguments)

    return wrapper
