"""From options and detected hardware to the three caches that are simulated."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from profspec.cachegrind.document import Caches, Geometry, triple
from profspec.cachegrind.model.geometry import check_geometry, parse_geometry
from profspec.documents import Record, UInt32
from profspec.errors import Finding, InvalidInputError
from profspec.values.wording import brief

Platform = Literal["amd64", "x86", "ppc", "arm", "mips", "riscv64", "s390x"]
_OPTION = re.compile(r"--(?:cachegrind:)?(I1|D1|LL|L2)=(.*)", re.DOTALL)
AMD64 = Caches(I1=triple(65536, 2, 64), D1=triple(65536, 2, 64), LL=triple(262144, 8, 64))
DEFAULTS: dict[Platform, Caches] = {
    "amd64": AMD64,
    "x86": AMD64,
    "ppc": AMD64,
    "arm": Caches(I1=triple(16384, 4, 64), D1=triple(16384, 4, 64), LL=triple(262144, 8, 64)),
    "mips": Caches(I1=triple(32768, 4, 32), D1=triple(32768, 4, 32), LL=triple(524288, 8, 32)),
    "riscv64": Caches(I1=triple(32768, 4, 64), D1=triple(32768, 8, 64), LL=triple(2097152, 16, 64)),
    "s390x": Caches(
        I1=triple(65536, 4, 256), D1=triple(131072, 8, 256), LL=triple(50331648, 24, 256)
    ),
}


class Detected(Record, frozen=True, kw_only=True):
    """One cache that the processor reports. A micro-op cache has its size in micro-ops."""

    level: UInt32
    kind: Literal["instruction", "data", "unified"]
    size: UInt32
    assoc: UInt32
    line_size: UInt32
    is_micro_op: bool = False


def configure(
    options: Iterable[str] = (),
    detected: Sequence[Detected] = (),
    platform: Platform = "amd64",
    register_size: int = 16,
) -> Caches:
    """The caches that Cachegrind simulates, given options such as `--D1=32768,8,64`."""
    given = parse_options(options)
    found = _pick(detected) or DEFAULTS[platform]
    caches = Caches(
        **{
            level: given.get(level) or _check_detected(geometry, level)
            for level, geometry in found.levels().items()
        }
    )
    if caches.smallest_line < register_size:
        message = (
            f"the smallest line has {caches.smallest_line} bytes, "
            f"expected at least the {register_size} of the widest register"
        )
        raise InvalidInputError(Finding("CG-REGISTER", message))
    return caches


def parse_options(options: Iterable[str]) -> dict[str, Geometry]:
    """The last value given for each cache. Every value is checked (CG-OPTION-ORDER)."""
    given = {}
    for option in options:
        found = _OPTION.fullmatch(option)
        if not found:
            message = f"found {brief(option)}, expected --I1=, --D1=, --LL= or --L2= and a value"
            raise InvalidInputError(Finding("CG-OPTION-NAME", message))
        name, value = found.groups()
        given["LL" if name == "L2" else name] = parse_geometry(value, f"--{name}")
    return given


def round_last_level(cache: Geometry) -> Geometry:
    """Trade sets for ways until the number of sets is a power of two (CG-ROUND-LL)."""
    if not 0 < cache.assoc * cache.line_size <= cache.size:
        return cache
    sets = 1 << (cache.sets.bit_length() - 1)
    assoc = (2 * cache.assoc * cache.sets + sets) // (2 * sets)  # A half rounds up.
    return triple(sets * assoc * cache.line_size, assoc, cache.line_size)


def _pick(detected: Sequence[Detected]) -> Caches | None:
    """I1, D1 and LL from among the processor's caches, if it has all three (CG-DETECT-PICK)."""

    def find(kind: str, level: int) -> Detected | None:
        return next((each for each in detected if (each.kind, each.level) == (kind, level)), None)

    deepest = max((each.level for each in detected), default=0)
    code, data, last = find("instruction", 1), find("data", 1), find("unified", deepest)
    if code is None or data is None or last is None:
        return None
    i1, d1, ll = (triple(each.size, each.assoc, each.line_size) for each in (code, data, last))
    if code.is_micro_op:
        # Its size counts micro-ops, so a byte cache of similar reach stands in (CG-MICRO-OP).
        i1 = triple(16384 if code.size in (12288, 16384) else 32768, code.assoc, 32)
    return Caches(I1=i1, D1=d1, LL=round_last_level(ll))


def _check_detected(geometry: Geometry, level: str) -> Geometry:
    try:
        return check_geometry(geometry, f"the detected {level}")
    except InvalidInputError as error:
        message = f"{error.finding.message}; replace it with --{level}"
        raise InvalidInputError(Finding("CG-DETECT-CHECK", message)) from None
