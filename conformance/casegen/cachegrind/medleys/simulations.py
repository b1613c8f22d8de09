"""Short traces in small caches of any shape, where blocks collide and records repeat."""

from collections.abc import Iterator
from itertools import permutations

from casegen.cachegrind.common import KINDS, Access, caches, spelt
from casegen.cachegrind.medleys.chance import Chance, medley
from casegen.cachegrind.points.meaning import simulated
from casegen.cachegrind.points.probe import Probe

_ABOUT = "Records that crowd a few sets, in caches of any shape."
_COUNTS = {"lackey": 60, "din": 10, "xdin": 14}
_WAYS = (1, 1, 2, 2, 3, 4, 5, 6, 8, 9, 16, 17)
_MANY_WAYS = (7, 10, 11, 12, 15, 20, 24, 32, 48, 64, 128, 256, 2**15, 2**16 + 1)
_LARGE = {
    **{f"lines have 2^{bits} bytes": [2 * 2**bits, 1, 2**bits] for bits in range(5, 30)},
    **{f"caches have 2^{bits} sets": [32 * 2**bits, 1, 32] for bits in range(4, 21)},
    **{f"sets have {ways} ways": [32 * ways, ways, 32] for ways in _MANY_WAYS},
}
_BASES = (0, 0, 0, 0, 2**31, 2**32, 2**48, 2**63, 2**64 - 2**32)


def probes() -> Iterator[Probe]:
    for format, count in _COUNTS.items():
        chance = Chance(f"simulate {format}")
        for number in range(1, count + 1):
            yield _probe(chance, format, f"medley {number}", _shapes(chance))._replace(about=_ABOUT)
    for lines in permutations((16, 256, 4096)):
        clause = "lines are far apart, with {}, {} and {} bytes".format(*lines)
        yield _probe(Chance(clause), "lackey", clause, [[4 * each, 2, each] for each in lines])
    for clause, shape in _LARGE.items():
        # LL has the numbers of a first level, and lines that are shorter where they can be.
        size, ways, line = shape
        last = [size, 2 * ways, line // 2] if line > 16 else shape
        yield _probe(Chance(clause), "lackey", clause, [shape, shape, last])


def _probe(chance: Chance, format: str, clause: str, shapes: list[list[int]]) -> Probe:
    used, accesses = caches(*shapes), _accesses(chance, format, shapes)
    probe = medley("CG-COUNTERS", format, "simulate", clause, text=spelt(format, accesses))
    return probe._replace(given={"caches": used}, expected=simulated(accesses, used))


def _shapes(chance: Chance) -> list[list[int]]:
    """The caches often share a number, or all three."""
    shortest = chance.choice((16, 16, 32, 64, 128, 256, 2**12, 2**16))
    shapes: list[list[int]] = []
    while len(shapes) < 3:
        ways, sets = chance.choice(_WAYS), chance.choice((1, 1, 2, 2, 4, 8, 512))
        line_size = shortest * chance.choice((1, 1, 2, 4, 16))
        if shapes and chance.one_in(5):
            shapes.append(chance.choice(shapes))
        elif line_size < ways * sets * line_size < 2**31:
            shapes.append([ways * sets * line_size, ways, line_size])
    return chance.shuffled(shapes)


def _accesses(chance: Chance, format: str, shapes: list[list[int]]) -> list[Access]:
    bases, accesses = chance.some(_BASES, 1, 1 + (shapes[0][1] < 10)), list[Access]()
    # It takes a longer trace to reach the last of many ways.
    for _ in range(chance.choice((40, 80)) + 12 * min(shapes[0][1], 48)):
        cache_size, ways, line = chance.choice(shapes)
        # A block in or beside the first or the middle set, and a byte near one of its ends.
        address = chance.choice(bases) + chance.between(0, 2 * ways) * cache_size // (2 * ways)
        address += chance.between(-1, 1) * line + chance.choice(
            (0, 0, 1, -1, -2, -4, -8, line // 2)
        )
        if accesses and chance.one_in(2):
            earlier = chance.choice(accesses[-chance.choice((1, 2, 8)) :])
            address = earlier.address + chance.choice((0, 0, earlier.size, -1))
        size = chance.choice((1, 1, 2, 4, 4, 8, line - 1, line, line + 1, 2 * line + 1, 5 * line))
        kind, address = chance.choice(KINDS[format]), address % 2**64
        size = min(size, 65535, 2**64 - address)
        accesses.append(
            Access(kind, address & ~3) if format == "din" else Access(kind, address, size)
        )
    return accesses
