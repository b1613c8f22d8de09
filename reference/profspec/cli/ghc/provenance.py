"""`profspec ghc provenance`."""

import re
from pathlib import Path
from typing import Annotated

from profspec.cli.console import blaming, say_json, warn
from profspec.cli.parameters import Argument, Option
from profspec.errors import UsageError
from profspec.files import display_name, map_input
from profspec.values.wording import brief

_HEXADECIMAL = re.compile(r"(0x)?[0-9a-f]{1,16}")


def provenance(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="An object, archive, executable or library, or -."),
    ],
    address: Annotated[
        str | None,
        Option(
            metavar="ADDR", help="Print only this info table's entry. In hex, as in a .hp file."
        ),
    ] = None,
) -> None:
    """Print where each info table came from, for code built with -finfo-table-map.

    Example: profspec ghc provenance ./server --address 0x40adb8
    """
    from profspec.ghc.provenance import entry_at, modules, symbol_at

    if address is not None and not _HEXADECIMAL.fullmatch(address.strip().lower()):
        raise UsageError(f"--address is {brief(address)}, expected hex digits, as in 0x40adb8")
    with blaming(file), map_input(file) as data:
        if address is None:
            say_json(modules(data))
        elif found := entry_at(data, int(address, 16)):
            say_json(found)
        else:
            if symbol := symbol_at(data, int(address, 16)):
                why = f"that table's symbol is {symbol}"
            else:
                why = (
                    "that table may be the runtime's, a shared library's, "
                    "or from code built without -finfo-table-map"
                )
            warn(f"{display_name(file)}: no entry is for {int(address, 16):#x}: {why}")
            raise SystemExit(1)
