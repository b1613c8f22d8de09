"""Option values that fail any mixture of checks, and `cache_t` of any bytes."""

import struct
from collections.abc import Iterator, Sequence
from itertools import product

from casegen.cachegrind.common import OUT, RULE_OF_REASON, geometry
from casegen.cachegrind.medleys.chance import Chance, medley, novel
from casegen.cachegrind.points.geometries import MISSPELT
from casegen.cachegrind.points.probe import Probe

_FIELDS = ("size", "assoc", "line_size")
_LINES = (0, 1, 4, 8, 12, 16, 16, 17, 32, 48, 64, 64, 96, 256, 2**12, 2**16, 2**16 + 64, 2**31)
_WAYS = (0, 1, 1, 1, 2, 3, 8, 20, 64, 255, 256, 2**16)
_SETS = (0, 1, 1, 1, 2, 2, 3, 4, 6, 64, 256, 257, 2**16, 2**16 + 1, 3 * 2**16)
_SPACES = " \t\n\v\f\r"
_MORE_MISSPELT = {
    "has two plus signs": "++{}",
    "has two minus signs": "--{}",
    "has a space inside it": "0 {}",
    "has a zero before its sign": "0+{}",
    "has a space and a sign and no digit": " +",
    "has a wide digit": "\uff10{}",
    "has a semicolon after it": "{};",
}


def failed_checks(size: int, assoc: int, line_size: int) -> list[str]:
    """The reason of each check that the numbers fail, in order."""

    def is_power_of_two(number: int) -> bool:
        return (number % 2**32).bit_count() == 1

    sets, left_over = divmod(size, assoc * line_size) if assoc * line_size else (1, 0)
    fails = {
        "overflow": any(not -(2**31) <= each < 2**31 for each in (size, assoc, line_size)),
        "zero_line": line_size == 0,
        "zero_assoc": assoc == 0,
        "set_count": left_over or not is_power_of_two(sets),
        "line_not_pow2": not is_power_of_two(line_size),
        "line_too_small": line_size < 16,
        "size_le_line": size <= line_size,
    }
    return [reason for reason, has_failed in fails.items() if has_failed]


def value_of(chance: Chance, numbers: Sequence[int]) -> str:
    def field(number: int) -> str:
        sign = "-" if number < 0 else chance.seldom(4, "+")
        start = chance.seldom(3, chance.text(_SPACES, 1, 2)) + sign
        zeros = chance.seldom(4, "0" * chance.choice((1, 2, 9, 20)))
        return "" if number == 0 and chance.one_in(2) else f"{start}{zeros}{abs(number)}"

    return ",".join(map(field, numbers))


def probes() -> Iterator[Probe]:
    yield from _numbers(Chance("geometries"))
    spellings = (MISSPELT | _MORE_MISSPELT).items()
    for (index, field), (how, spelling) in product(enumerate(_FIELDS), spellings):
        fields = ["2048", "2", "16"]
        fields[index] = spelling.format(int(fields[index]))
        clause = f"in a small cache, the {field} {how}"
        yield _checked("CG-SYNTAX", clause, ",".join(fields), "syntax")
    yield from _packed(Chance("cache_t"))


def _checked(rule: str, clause: str, value: str, reason: str) -> Probe:
    given, answer = {"value": value}, {"reason": reason}
    return medley(rule, OUT, "check-geometry", clause, given=given, expected=answer)


def _numbers(chance: Chance) -> Iterator[Probe]:
    """The valid values come first, since the first is the parent of the invalid ones."""
    rows = [(*draw, clause) for draw, clause in novel(_values(chance, 3000))]
    parent = None
    for numbers, value, clause in sorted(rows, key=lambda row: bool(failed_checks(*row[0]))):
        reason = [*failed_checks(*numbers), "valid"][0]
        yield (checked := _checked("CG-CHECK-ORDER", clause, value, reason))
        if reason == "valid":
            probe = checked._replace(
                rule="CG-VALUE", op="parse-geometry", expected=geometry(numbers)
            )
            parent = parent or probe
            yield probe
        elif parent:
            yield parent.broken(RULE_OF_REASON[reason], clause, given=checked.given)


def _values(chance: Chance, draws: int) -> Iterator[tuple[tuple[list[int], str], list[str]]]:
    for _ in range(draws):
        line_size, assoc, sets = map(chance.choice, (_LINES, _WAYS, _SETS))
        excess = chance.choice((0, 0, 0, 0, 1, -1, line_size))
        size = (line_size or 64) * (assoc or 1) * sets + excess
        numbers = [-each if chance.one_in(6) else each for each in (size, assoc, line_size)]
        if failed := failed_checks(*numbers):
            traits = _how_it_fails(numbers, *failed)
        else:
            shape = (f"{sets} sets", f"{assoc} ways", f"{line_size} bytes in a line")
            traits = [f"a valid cache has {each}" for each in shape if not excess]
        # Valgrind is given these values, and would set up every line.
        if abs(size) < 2**63 and (failed or size // line_size <= 2**22):
            yield (numbers, value_of(chance, numbers)), traits


def _how_it_fails(numbers: list[int], first: str, *later: str) -> list[str]:
    traits = [f"{first} comes before {each}" for each in later] or [f"{first} fails alone"]
    negative = [field for field, number in zip(_FIELDS, numbers, strict=True) if number < 0]
    if negative and first not in ("overflow", "zero_line", "zero_assoc"):
        traits.append(f"{first} with a negative {' and '.join(negative)}")
    return traits


def _packed(chance: Chance) -> Iterator[Probe]:
    near = (-1, -1, -1, 0, 1, -2, 255, -256, 2**24 - 1, -(2**16) - 1, 2**31 - 1, 64, 0x0A0D2020)
    fixed = ([0, -1, -2], [-1, 1, 1], [-1, 0, 0], [32768, 8, 64], [-0x40441011, 1, 0x0A0D0000])
    drawn = [chance.some(near, 3, 3) for _ in range(12)]
    for number, (numbers, order) in enumerate(product([*fixed, *drawn], "<>"), 1):
        about = "Numbers that are near -1 in their bytes, their sum or their product."
        text = struct.pack(f"{order}3i", *numbers).decode(errors="surrogateescape")
        answer = {"geometry": geometry(numbers), "is_undefined": numbers == [-1] * 3}
        probe = medley("CG-UNDEFINED", OUT, "unpack-geometry", f"medley {number}", about, text=text)
        yield probe._replace(given={"is_big_endian": order == ">"}, expected=answer)
