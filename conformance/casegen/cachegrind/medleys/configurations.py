"""Any options over any detected caches, answered by spec/cachegrind/configuration.md."""

from collections.abc import Iterator
from typing import NamedTuple

from casegen.cachegrind.common import LEVELS, OUT, RULE_OF_REASON, caches, geometry
from casegen.cachegrind.configured import DEFAULTS
from casegen.cachegrind.medleys.chance import Chance, medley, novel
from casegen.cachegrind.medleys.geometries import failed_checks, value_of
from casegen.cachegrind.points.configurations import BAD_NAMES
from casegen.cachegrind.points.probe import Probe
from profspec.values.scalars import Json

_DEFAULTS = {
    platform: [list(geometry(each).values()) for each in shapes.split()]
    for platform, shapes in ({"amd64": DEFAULTS["x86"]} | DEFAULTS).items()
}
_KINDS = ("instruction", "data", "unified")
_SHAPES = (
    *([32, 2, 16], [128, 1, 64], [12288, 3, 32], [16384, 4, 64], [32768, 8, 64], [65536, 2, 64]),
    *([49152, 12, 128], [262144, 8, 64], [5 * 2**20, 5, 256], [2**30, 1, 16]),
)
_BAD_SHAPES = (
    *([0, 0, 0], [-1, -1, -1], [4096, 0, 64], [4096, 2, 0], [12288, 1, 48], [64, 8, 8]),
    *([96, 1, 64], [32, 1, 64], [12288, 2, 64], [2**31, 2, 64], [0, 2, 64]),
)
_BAD_ENDS = {"NUL": "\0", "a second option": " --LL=4096,4,64", "a fourth field": ",1"}


class _Option(NamedTuple):
    level: str
    numbers: list[int]
    text: str
    defect: str = ""
    """The rule that it breaks."""


class _Detected(NamedTuple):
    level: int
    kind: str
    numbers: list[int]
    is_micro_op: bool


class _Host(NamedTuple):
    options: list[_Option]
    detected: list[_Detected]
    platform: str
    register_size: int

    def given(self) -> Json:
        detected = [
            {"level": level, "kind": kind, **geometry(numbers), "is_micro_op": is_micro_op}
            for level, kind, numbers, is_micro_op in self.detected
        ]
        return self._asdict() | {"options": [o.text for o in self.options], "detected": detected}

    def used(self) -> dict[str, tuple[str, list[int]]]:
        """Where each cache comes from, and its numbers."""
        deepest = max((each.level for each in self.detected), default=0)
        fitting = [
            [each for each in self.detected if each[:2] == wanted]
            for wanted in zip((1, 1, deepest), _KINDS, strict=True)
        ]
        found = [("a default", numbers) for numbers in _DEFAULTS[self.platform]]
        if all(fitting):
            i1, d1, ll = (each[0] for each in fitting)
            found = [("detected", each) for each in (i1.numbers, d1.numbers, _rounded(*ll.numbers))]
            if i1.is_micro_op:
                size = 16384 if i1.numbers[0] in (12288, 16384) else 32768
                found[0] = "of micro-ops", [size, i1.numbers[1], 32]
        given = {each.level: ("given", each.numbers) for each in self.options if not each.defect}
        return dict(zip(LEVELS, found, strict=True)) | given

    def defects(self) -> list[tuple[str, str]]:
        """Each rule that is broken, and by which cache."""
        found = [(each.defect, each.level) for each in self.options if each.defect]
        for level, (_, numbers) in self.used().items():
            found += [("CG-DETECT-CHECK", level)] * bool(failed_checks(*numbers))
            found += [("CG-REGISTER", level)] * (numbers[2] < self.register_size)
        return found


def _rounded(size: int, assoc: int, line_size: int) -> list[int]:
    if not (sets := size // (assoc * line_size) if assoc * line_size else 0):
        return [size, assoc, line_size]
    power = 2 ** (sets.bit_length() - 1)
    ways = (2 * assoc * sets + power) // (2 * power)
    return [power * ways * line_size, ways, line_size]


def probes() -> Iterator[Probe]:
    pool = []
    for host, clause in novel(_valid(Chance("configure"), 800)):
        answer = caches(*(numbers for _, numbers in host.used().values()))
        probe = medley(
            "CG-DETECT-PICK", OUT, "configure", clause, given=host.given(), expected=answer
        )
        pool.append((host, probe))
        yield probe
    for probe, clause in novel(_damaged(Chance("damaged configure"), pool, 2000)):
        yield probe._replace(clause=clause)


def _option(chance: Chance, numbers: list[int]) -> _Option:
    name = chance.choice((*LEVELS, "L2"))
    text = f"--{chance.seldom(3, 'cachegrind:')}{name}={value_of(chance, numbers)}"
    defect = "".join(RULE_OF_REASON[reason] for reason in failed_checks(*numbers)[:1])
    return _Option(name.replace("L2", "LL"), numbers, text, defect)


def _cache(chance: Chance, level: int, kind: str, is_bad: bool) -> _Detected:
    numbers = [each % 2**32 for each in chance.choice(_BAD_SHAPES if is_bad else _SHAPES)]
    if kind == "unified" and not is_bad and not chance.one_in(4):
        ways, line_size = chance.between(1, 24), chance.choice((16, 32, 64, 128))
        numbers = [
            ways * line_size * (1 + chance.skewed(18)) + chance.choice((0, 0, 1, 64)),
            ways,
            line_size,
        ]
    return _Detected(level, kind, numbers, chance.one_in(3))


def _valid(chance: Chance, draws: int) -> Iterator[tuple[_Host, list[str]]]:
    for _ in range(draws):
        places = list(zip((1, 1, chance.between(1, 4)), _KINDS, strict=True))
        places = [place for place in places if not chance.one_in(12)]
        places += [(chance.between(0, 3), kind) for kind in chance.some(_KINDS, 0, 5)]
        detected = chance.shuffled(_cache(chance, *place, chance.one_in(5)) for place in places)
        detected = [] if chance.one_in(6) else detected
        options = [
            _option(chance, numbers)
            for numbers in chance.some(_SHAPES, 0, chance.choice((1, 2, 6)))
        ]
        host = _Host(
            options, detected, chance.choice(list(_DEFAULTS)), chance.choice((0, 8, 16, 24, 32))
        )
        if not host.defects():
            yield host, _traits(host)


def _traits(host: _Host) -> list[str]:
    used, picked = host.used(), host._replace(options=[]).used()
    traits = ["I1 is {}, D1 is {} and LL is {}".format(*(source for source, _ in used.values()))]
    traits += [f"nothing is detected, and {traits[0]}"] * (not host.detected)
    for level, (source, numbers) in used.items():
        if source == "a default":
            traits.append(f"{level} is the default of {host.platform}")
        elif source == "given":
            old_source, old = picked[level]
            likeness = (
                "the same" if old == numbers else " ".join(failed_checks(*old)[:1]) or "valid"
            )
            traits.append(f"an option replaces an {level} that is {old_source} and {likeness}")
        else:
            traits += [
                f"{level} is {source} beside a {each.kind} cache of level {each.level}"
                for each in host.detected
            ]
            traits += [f"LL is rounded to {numbers[1]} ways"] * (level == "LL")
    return traits


def _damaged(
    chance: Chance, pool: list[tuple[_Host, Probe]], draws: int
) -> Iterator[tuple[Probe, list[str]]]:
    for _ in range(draws):
        host, parent = chance.choice(pool)
        host, how = _spoilt(chance, host)
        if len(defects := host.defects()) == 1:
            rule, level = defects[0]
            source, numbers = host.used()[level]
            if rule == "CG-DETECT-CHECK":
                how = f"fails {failed_checks(*numbers)[0]}"
            family = {"CG-DETECT-CHECK": "is unusable", "CG-REGISTER": "has short lines"}.get(
                rule, "has a bad option"
            )
            traits = [f"{level} is {source} and {family}", f"a cache {family} and {how}"]
            traits += [f"{level} {how}"] * (rule == "CG-DETECT-CHECK")
            yield parent.broken(rule, "", given=host.given()), traits


def _spoilt(chance: Chance, host: _Host) -> tuple[_Host, str]:
    option = _option(chance, chance.choice(_SHAPES))
    match chance.below(5):
        case 0:
            size = min(numbers[2] for _, numbers in host.used().values()) + 1
            return host._replace(register_size=size), f"the platform is {host.platform}"
        case 1 if host.detected:
            detected, at = list(host.detected), chance.below(len(host.detected))
            detected[at] = _cache(chance, *detected[at][:2], is_bad=True)
            return host._replace(detected=detected), "a detected cache is changed"
        case 2:
            how, start = chance.choice(list(BAD_NAMES.items()))
            text = start.format(option.level) + option.text.partition("=")[2]
            option, how = option._replace(text=text, defect="CG-OPTION-NAME"), f"its name {how}"
        case 3:
            how, end = chance.choice(list(_BAD_ENDS.items()))
            option, how = (
                option._replace(text=option.text + end, defect="CG-SYNTAX"),
                f"it ends in {how}",
            )
        case _:
            option = _option(chance, chance.choice(_BAD_SHAPES))
            how = f"its numbers are {option.numbers}".replace("-", "minus ")
    at = chance.between(0, len(host.options))
    return host._replace(options=[*host.options[:at], option, *host.options[at:]]), how
