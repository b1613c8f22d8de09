"""The fast engine: the plain engine's answers, from the C loops of `_engine.c`.

batches.py packs records into arrays, and simulator.py puts those through the caches. The C parser
reports no error of its own. It stops at any unusual line, and the plain reader takes that line.
check.py finds a trace's broken lines in the same way, and records.py makes its document.

The extension is optional, so ask `is_built` before importing a module that uses it.
"""

from importlib.util import find_spec


def is_built() -> bool:
    """Whether the extension was compiled when the package was installed."""
    return find_spec("profspec.cachegrind.fast._engine") is not None
