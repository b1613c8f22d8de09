"""The `profspec-conformance` command: parse arguments, call the library, print."""

from profspec_conformance.cli.adapters import reference_command
from profspec_conformance.cli.app import main

__all__ = ["main", "reference_command"]
