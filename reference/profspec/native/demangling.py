"""The names of C++ and Rust functions as their source spells them, from binutils' `c++filt`."""

import re
import subprocess
from collections.abc import Iterable

from profspec.errors import UsageError

_MANGLED = re.compile(rb"_[ZR][\w.$]+")
"""A whole word to `c++filt`. Valgrind, too, leaves a name alone if it has a version after `@`."""
_MOST_SECONDS = 60


def demangle(names: Iterable[bytes]) -> dict[bytes, bytes]:
    """The readable form of those names that are mangled. Raises UsageError if `c++filt` fails."""
    if not (mangled := list(filter(_MANGLED.fullmatch, names))):
        return {}
    command, text = ["c++filt", "--no-verbose", "--no-strip-underscore"], b"\n".join(mangled)
    try:
        ran = subprocess.run(
            command, input=text + b"\n", capture_output=True, check=True, timeout=_MOST_SECONDS
        )
        return dict(zip(mangled, ran.stdout.splitlines(), strict=True))
    except (OSError, subprocess.SubprocessError, ValueError) as error:
        raise UsageError("`c++filt` is missing or failed; it comes with binutils") from error
