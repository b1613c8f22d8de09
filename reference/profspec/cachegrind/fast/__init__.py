"""The fast engine: the plain engine's answers, from the C loops in loops/.

    text.py or packed.py -> batches -> simulator.py, depths.py, instructions.py or outcomes.py

batches.py says what a batch is, caches.py puts one through a cache, and threads.py makes the next
few meanwhile. The loops report no error of their own. They stop at any unusual line or faulty
block, and the plain reader takes that. check.py finds a trace's broken lines in the same way, and
records.py makes its document.

The extension is optional, so ask `is_built` before importing a module that uses it.
"""

from importlib.util import find_spec


def is_built() -> bool:
    """Whether the extension was compiled when the package was installed."""
    return find_spec("profspec.cachegrind.fast._engine") is not None
