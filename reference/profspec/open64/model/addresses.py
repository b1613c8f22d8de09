"""Following functions from run to run, although their addresses change.

An indirect call's target is stored as a bare address, and the compiler finds the callee by looking
for a PU with that address. A position-independent program is loaded elsewhere on each run, so an
address means something only beside the PU headers of its own file.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count

SIGN_EXTENDED = 0xFFFF_FFFF_8000_0000
"""A 32-bit runtime extends a PU's address with its sign, but a target with zeros. So an address
from here up is compared by its low 32 bits."""


def callee_finder(addresses: Iterable[int]) -> Callable[[int], int | None]:
    """From a target to the index of the first PU with that address, if any. 0 is no address."""
    units: dict[int, int] = {}
    for unit, address in enumerate(addresses):
        units.setdefault(_comparable(address), unit)
    return lambda target: units.get(_comparable(target)) if target else None


def unique_names(names: Sequence[bytes], addresses: Sequence[int]) -> list[bytes]:
    """For each PU, a key that is the same in every run: its name, numbered if that is shared.

    The order of PUs in a file comes from a hash of their addresses, and so changes from run to
    run. The order of the addresses themselves does not, so namesakes are numbered by that.
    """
    keys = list(names)
    if len(set(keys)) < len(keys):
        seen: Counter[bytes] = Counter()
        for unit in sorted(range(len(names)), key=lambda unit: _comparable(addresses[unit])):
            if earlier := seen[names[unit]]:
                # No name holds a zero byte, so this key is nobody's name.
                keys[unit] += b"\0%d" % earlier
            seen[names[unit]] += 1
    return keys


def unambiguous(addresses: Sequence[int], other_targets: Iterable[int]) -> list[int]:
    """The addresses, with a spare one for each that an earlier PU or another target has too."""
    seen = set(map(_comparable, other_targets))
    taken = seen | set(map(_comparable, addresses))
    spares = (number for number in count(1) if number not in taken)
    result = []
    for address in addresses:
        result.append(next(spares) if address and _comparable(address) in seen else address)
        seen.add(_comparable(address))
    return result


def _comparable(address: int) -> int:
    return address % 2**32 if address >= SIGN_EXTENDED else address
