"""Following functions from run to run, although their addresses change.

An indirect call's target is stored as a bare address, and the compiler finds the callee by looking
for a PU with that address. A position-independent program is loaded elsewhere on each run, so an
address means something only beside the PU headers of its own file.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import ArrayLike, NDArray

from profspec.open64.regions import Integers

NO_PU = -1


def find_callees(addresses: ArrayLike, targets: ArrayLike) -> Integers:
    """For each target, the index of the first PU with that address, or NO_PU."""
    known, firsts = np.unique(_comparable(addresses), return_index=True)
    wanted = _comparable(targets)
    if not known.size:
        return np.full(wanted.shape, NO_PU)
    nearest = np.searchsorted(known, wanted).clip(max=known.size - 1)
    return np.where((known[nearest] == wanted) & (wanted != 0), firsts[nearest], NO_PU)


def unique_names(names: Sequence[bytes], addresses: ArrayLike) -> list[bytes]:
    """For each PU, a key that is the same in every run: its name, numbered if that is shared.

    The order of PUs in a file comes from a hash of their addresses, and so changes from run to
    run. The order of the addresses themselves does not, so namesakes are numbered by that.
    """
    keys = list(names)
    if len(set(keys)) < len(keys):
        seen: Counter[bytes] = Counter()
        for unit in np.argsort(_comparable(addresses), kind="stable").tolist():
            if earlier := seen[names[unit]]:
                # No name holds a zero byte, so this key is nobody's name.
                keys[unit] += b"\0%d" % earlier
            seen[names[unit]] += 1
    return keys


def unambiguous(addresses: ArrayLike, other_targets: ArrayLike) -> NDArray[np.uint64]:
    """The addresses, with a spare one for each that an earlier PU or another target has too."""
    result = np.array(addresses, np.uint64)
    ours, others = _comparable(result), _comparable(other_targets)
    is_repeat = find_callees(ours, ours) != np.arange(ours.size)
    clashes = np.flatnonzero((is_repeat | np.isin(ours, others)) & (ours != 0))
    if clashes.size:
        taken = {*ours.tolist(), *others.tolist()}
        spares = (number for number in count(1) if number not in taken)
        result[clashes] = np.fromiter(spares, np.uint64, clashes.size)
    return result


def _comparable(addresses: ArrayLike) -> NDArray[np.uint64]:
    """A 32-bit runtime extends a PU's address with its sign, but a target with zeros."""
    wide = np.asarray(addresses, np.uint64)
    return np.where(wide >= 0xFFFF_FFFF_8000_0000, wide & 0xFFFF_FFFF, wide)
