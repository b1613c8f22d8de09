"""Options, detection and rounding, for each of the three caches."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from casegen.cachegrind.common import LEVELS, OUT, caches, geometry
from casegen.cachegrind.points.probe import POSITIONS, Probe, in_turn, placed, rankings
from profspec.values.scalars import Json

_FOUND = {"I1": "16384,2,128", "D1": "49152,3,256", "LL": "2621440,5,512"}
_DEFAULT = {"I1": "32768,4,64", "D1": "32768,8,64", "LL": "2097152,16,64"}
"""Those of riscv64, where no two are alike."""
_WHERE = {"I1": (1, "instruction"), "D1": (1, "data"), "LL": (3, "unified")}
_GIVEN, _OTHER = "7168,7,64", "1024,1,128"
_NAMES = (*LEVELS, "L2")
_MOST = 2**32 - 1
BAD_NAMES = {
    "has one dash": "-{}=",
    "has three dashes": "---{}=",
    "has no dash": "{}=",
    "has a space before it": " --{}=",
    "has a space after it": "--{} =",
    "has a letter after it": "--{}x=",
    "has a colon for its equals sign": "--{}:",
    "has another tool's prefix": "--callgrind:{}=",
    "has the prefix twice": "--cachegrind:cachegrind:{}=",
    "has the prefix in upper case": "--Cachegrind:{}=",
    "has the prefix without its colon": "--cachegrind{}=",
    "has only the prefix's colon": "--:{}=",
}
_BAD_VALUES = (
    ("CG-SYNTAX", "is empty", ""),
    ("CG-SYNTAX", "has a space after it", f"{_GIVEN} "),
    ("CG-SYNTAX", "has a line feed after it", f"{_GIVEN}\n"),
    ("CG-SYNTAX", "has an equals sign after it", f"{_GIVEN}=1"),
    ("CG-SYNTAX", "has an equals sign before it", f"={_GIVEN}"),
    ("CG-OVERFLOW", "is off by 2^32", f"{2**32 + 7168},7,64"),
    ("CG-SET-COUNT", "has three sets", "384,2,64"),
    ("CG-ONE-LINE", "has one line", "64,1,64"),
    ("CG-SET-COUNT", "is that of an undefined cache", "-1,-1,-1"),
    ("CG-ZERO-LINE", "is all zeros", "0,0,0"),
)
_UNUSABLE = {
    "a size of 0": "0,8,64",
    "0 ways": "32768,0,64",
    "lines of 0 bytes": "32768,8,0",
    "lines of 48 bytes": "3072,1,48",
    "lines of 8 bytes": "1024,2,8",
    "one line": "64,1,64",
    "half a set": "256,8,64",
    "a size of 2^31": f"{2**31},8,64",
    "ways that wrap a set's bytes": f"32768,{2**31 + 8},64",
    "lines that wrap a set's bytes": f"32768,8,{2**31 + 64}",
    "sets of 2^32 bytes": f"32768,{2**26},64",
    "the largest numbers": f"{_MOST},{_MOST},{_MOST}",
}
_ROUNDED = {
    "4.5 ways become 5": ("1152,3,64", "1280,5,64"),
    "just under 1.5 ways become 1": ("98240,1,64", "65536,1,64"),
    "exactly 1.5 ways become 2": ("98304,1,64", "131072,2,64"),
    "just under 1.5 ways in 2^25 sets become 1": (f"{(3 * 2**24 - 1) * 16},1,16", f"{2**29},1,16"),
    "one set less than a power of two": ("523776,8,64", "524288,16,64"),
    "one set more than a power of two": ("524800,8,64", "524288,8,64"),
    "the part of a set is dropped first": ("3071,16,64", "2048,16,64"),
    "exactly one set": ("320,5,64", "320,5,64"),
    "the ways pass 16 bits": (f"{3 * 50001 * 64},50001,64", f"{2 * 75002 * 64},75002,64"),
    "a size past 2^31 shrinks below it": (f"{2**31 + 5},3,{2**28}", f"{3 * 2**29},3,{2**28}"),
    "the size is near 2^31": (f"{63 * 2**25},42,64", f"{63 * 2**25},63,64"),
}


def probes() -> Iterator[Probe]:
    yield _PARENT
    yield from _options()
    yield from _unknown_options()
    yield from _picks()
    yield from _unusable_picks()
    yield from _powers()
    yield from _micro_ops()
    yield from _checks()
    yield from _registers()


def _cache(level: int, kind: str, numbers: str = _OTHER, is_micro_op: bool = False) -> Json:
    return {"level": level, "kind": kind, **geometry(numbers), "is_micro_op": is_micro_op}


def _detected(**changed: str | None) -> list[Json]:
    return [_cache(*_WHERE[name], each) for name, each in (_FOUND | changed).items() if each]


def _given(options: Sequence[str] = (), detected: Json = None, register_size: int = 8) -> Json:
    detected = _detected() if detected is None else detected
    return {
        "options": list(options),
        "detected": detected,
        "platform": "riscv64",
        "register_size": register_size,
    }


def _accepted(rule: str, clause: str, given: Json, **used: str) -> Probe:
    return Probe(rule, OUT, "configure", clause, None, given, caches(*(_FOUND | used).values()))


def _refused(rule: str, clause: str, given: Json) -> Probe:
    return _PARENT.broken(rule, clause, given=given)


_PARENT = _accepted("CG-DETECT-PICK", "all nine numbers differ", _given())


def _options() -> Iterator[Probe]:
    for name in _NAMES:
        used, good = {name.replace("L2", "LL"): _GIVEN}, f"--{name}={_GIVEN}"
        yield _accepted("CG-OVERRIDE", f"{name} replaces what was detected", _given([good]), **used)
        yield _accepted(
            "CG-OVERRIDE", f"{name} replaces a default", _given([good], []), **_DEFAULT | used
        )
        prefixed = f"--cachegrind:{name}= {_GIVEN}"
        yield _accepted("CG-OPTION-NAME", f"{name} has the prefix", _given([prefixed]), **used)
        options = [f"--{name}=2048,1,64", f"--cachegrind:{name}={_OTHER}", good]
        yield _accepted("CG-OPTION-ORDER", f"{name} is given three times", _given(options), **used)
        given = _given([f"--cachegrind:{name}=384,2,64", good])
        yield _refused("CG-SET-COUNT", f"{name} has the prefix and a bad value", given)
        yield _refused("CG-OPTION-NAME", f"{name} is in lower case", _given([good.lower()]))
        yield _refused("CG-OPTION-NAME", f"{name} stands alone", _given([f"--{name}"]))
        for position in POSITIONS:
            options = placed(position, f"--{name}=384,2,64", [good, good])
            yield _refused(
                "CG-SET-COUNT", f"the {position} of three values of {name} is bad", _given(options)
            )
    for name, (clause, start) in in_turn(_NAMES, BAD_NAMES.items()):
        yield _refused("CG-OPTION-NAME", f"{name} {clause}", _given([start.format(name) + _GIVEN]))
    for name, (rule, clause, value) in in_turn(_NAMES, _BAD_VALUES):
        yield _refused(rule, f"the value of {name} {clause}", _given([f"--{name}={value}"]))
    every = [f"--{name}={_GIVEN}" for name in LEVELS]
    for position, (clause, option) in zip(
        POSITIONS,
        (("is empty", ""), ("is for L1", f"--L1={_GIVEN}"), ("is for D2", f"--D2={_GIVEN}")),
        strict=True,
    ):
        yield _refused(
            "CG-OPTION-NAME",
            f"the {position} option {clause}",
            _given(placed(position, option, every)),
        )


def _unknown_options() -> Iterator[Probe]:
    near = {*map("".join, product("IDL", ("", *"123LI"))), "I1D1", "LLC", "D01"} - {*_NAMES}
    for start, name in product(("--", "--cachegrind:"), sorted(near)):
        clause = f"{name} is unknown" + " after the prefix" * (start != "--")
        yield _refused("CG-OPTION-NAME", clause, _given([f"{start}{name}={_GIVEN}"]))
    for clause, options in {
        "an option has no name": [f"--={_GIVEN}"],
        "a value is an option of its own": ["--D1", _GIVEN],
        "an option is another of Cachegrind's": ["--cache-sim=yes"],
        "an option is one of Valgrind's": ["-q"],
        "an option is only dashes": ["--"],
        "an option is named like a property": [f"--constructor={_GIVEN}"],
    }.items():
        yield _refused("CG-OPTION-NAME", clause, _given(options))


def _picks() -> Iterator[Probe]:
    def picked(clause: str, *detected: Json) -> Probe:
        return _accepted("CG-DETECT-PICK", clause, _given(detected=list(detected)))

    def defaulted(clause: str, *detected: Json) -> Probe:
        return _accepted("CG-DEFAULTS", clause, _given(detected=list(detected)), **_DEFAULT)

    i1, d1, ll = found = _detected()
    for order in permutations(range(3)):
        yield picked(
            f"the order is {', '.join(LEVELS[n] for n in order)}", *(found[n] for n in order)
        )
    for name, where in _WHERE.items():
        yield picked(
            f"three caches fit {name}", *found, _cache(*where, "8388608,8,64"), _cache(*where)
        )
        rest = _detected(**{name: None})
        yield defaulted(f"only {name} is missing", *rest)
        if name != "LL":
            yield defaulted(f"a unified cache is no {name}", _cache(1, "unified"), *rest)
            for level in (0, 2, 257):
                others = [each | {"level": 300} if each == ll else each for each in rest]
                yield defaulted(
                    f"a cache of level {level} is no {name}", _cache(level, where[1]), *others
                )
            yield picked(
                f"the deepest level also has a cache like {name}", _cache(3, where[1]), *found
            )
            for position in POSITIONS:
                clause = f"the {position} cache is the deepest, and is like {name}"
                yield defaulted(clause, *placed(position, _cache(4, where[1]), found))
    for position in POSITIONS:
        others = [_cache(2, "unified", "8388608,8,64"), _cache(1, "unified")]
        yield picked(
            f"LL is the {position} of three unified caches", i1, d1, *placed(position, ll, others)
        )
    for levels in permutations((2, 4, 5)):
        unified = [(ll if n == 5 else _cache(n, "unified")) | {"level": n} for n in levels]
        yield picked("the unified levels are {}, {} and {}".format(*levels), *unified, i1, d1)
    for level in (4, 10, 256, 2**31, _MOST):
        yield picked(
            f"LL has the level {level}", _cache(3, "unified"), ll | {"level": level}, i1, d1
        )
    yield picked("LL has the level 1", i1, d1, ll | {"level": 1})
    yield defaulted("a unified cache of level 0 is not the deepest", i1, d1, ll | {"level": 0})
    yield picked("a cache that is not picked is unusable", _cache(2, "unified", "0,0,0"), *found)
    yield defaulted("an unusable cache gives way to the defaults", *_detected(I1="0,0,0", D1=None))


def _unusable_picks() -> Iterator[Probe]:
    """Whether a cache is usable has no say in which is picked."""
    for where, (flaw, numbers) in in_turn(_WHERE.values(), _UNUSABLE.items()):
        given = _given(detected=[*_detected(), _cache(4, "data", numbers)])
        clause = f"the deepest cache is of data and has {flaw}"
        yield _accepted("CG-DEFAULTS", clause, given, **_DEFAULT)
        given = _given(detected=[_cache(*where, numbers), *_detected()])
        yield _refused("CG-DETECT-CHECK", f"the first of two that fit has {flaw}", given)


def _powers() -> Iterator[Probe]:
    """A power of two that is found through a float goes wrong just below the next."""
    for bits in range(2, 27):
        given, used = (
            _given(detected=_detected(LL=f"{16 * (2**bits - 1)},1,16")),
            f"{16 * 2**bits},2,16",
        )
        yield _accepted("CG-ROUND-LL", f"2^{bits} less 1 sets", given, LL=used)
    for ways in range(5, 26, 2):
        more = (3 * ways + 1) // 2
        given, used = (
            _given(detected=_detected(LL=f"{384 * ways},{ways},64")),
            f"{256 * more},{more},64",
        )
        yield _accepted("CG-ROUND-LL", f"half a way goes up from {ways} ways", given, LL=used)
    for ways in (2**24 + 1, 2**27 - 1):
        shape = f"{16 * ways},{ways},16"
        given = _given([f"--D1={shape}"], _detected(LL=shape))
        yield _accepted("CG-VALUE", f"one set has {ways} ways", given, D1=shape, LL=shape)


def _micro_ops() -> Iterator[Probe]:
    rule, (i1, d1, ll) = "CG-MICRO-OP", _detected()

    def micro(numbers: str) -> list[Json]:
        return [_cache(1, "instruction", numbers, is_micro_op=True), d1, ll]

    for size in (0, 12287, 12288, 12289, 16383, 16384, 16385, 2**16 + 12288, _MOST):
        used = f"{16384 if size in (12288, 16384) else 32768},2,32"
        yield _accepted(rule, f"{size} micro-ops", _given(detected=micro(f"{size},2,128")), I1=used)
    for ways in (1, 256, 512):
        given = _given(detected=micro(f"12288,{ways},16"))
        yield _accepted(rule, f"micro-ops are in {ways} ways", given, I1=f"16384,{ways},32")
    for ways in (0, 1024, 2**16 + 8, 2**27 + 8, 2**31 + 8):
        given = _given(detected=micro(f"12288,{ways},64"))
        yield _refused("CG-DETECT-CHECK", f"micro-ops are in {ways} ways", given)
    marked = [i1, d1 | {"is_micro_op": True}, ll | {"is_micro_op": True}]
    yield _accepted(rule, "D1 and LL are marked", _given(detected=marked))
    yield _accepted(rule, "a later I1 is marked", _given(detected=[i1, *micro("12288,8,64")]))
    yield _accepted(
        rule, "the defaults replace it", _given(detected=micro("12288,8,64")[:2]), **_DEFAULT
    )
    yield _accepted(
        rule, "an option replaces it", _given([f"--I1={_GIVEN}"], micro("12288,8,64")), I1=_GIVEN
    )
    yield _refused(
        "CG-DETECT-CHECK", "the replaced I1 has 3 ways", _given(detected=micro("12288,3,64"))
    )
    yield _refused(
        "CG-REGISTER", "the replaced I1 has short lines", _given([], micro("16384,8,64"), 64)
    )


def _checks() -> Iterator[Probe]:
    for clause, (found, used) in _ROUNDED.items():
        yield _accepted("CG-ROUND-LL", clause, _given(detected=_detected(LL=found)), LL=used)
    rows = [(name, *row) for name in LEVELS for row in _UNUSABLE.items()]
    rows += [(name, "three sets", "384,2,64") for name in ("I1", "D1")]
    rows += [(name, "a byte left over", "32769,8,64") for name in ("I1", "D1")]
    rows += [("LL", "a size that rounds up to 2^31", f"{2**31 - 64},1,64")]
    rows += [("LL", "a size that rounds up to 2^32", f"{_MOST},1,64")]
    for name, clause, numbers in rows:
        detected = _detected(**{name: numbers})
        others = [f"--{other}={_GIVEN}" for other in LEVELS if other != name]
        yield _refused("CG-DETECT-CHECK", f"{name} has {clause}", _given([], detected, 0))
        # LL is rounded before its option is looked at, so any of its numbers can do harm.
        if name == "LL" or clause in ("0 ways", "the largest numbers"):
            given = _given([f"--{name}={_GIVEN}"], detected, 0)
            yield _accepted(
                "CG-OVERRIDE", f"{name} has {clause} and an option", given, **{name: _GIVEN}
            )
        if clause == "one line":
            yield _refused(
                "CG-DETECT-CHECK",
                f"only the unusable {name} has no option",
                _given(others, detected),
            )


def _registers() -> Iterator[Probe]:
    rule, short = "CG-REGISTER", "1024,2,32"
    for name in LEVELS:
        option, detected = f"--{name}={short}", _detected(**{name: short})
        for source, options, found in (("given", [option], None), ("detected", [], detected)):
            clause = f"the {source} {name} has lines"
            yield _accepted(
                rule, f"{clause} of a register", _given(options, found, 32), **{name: short}
            )
            yield _refused(rule, f"{clause} one byte short", _given(options, found, 33))
        given = _given([option, f"--{name}={_GIVEN}"], detected, 64)
        yield _accepted(rule, f"the short lines of {name} are replaced", given, **{name: _GIVEN})
    for ranks in rankings():
        sizes = [32 << rank for rank in ranks]
        options = [f"--{name}=1024,2,{size}" for name, size in zip(LEVELS, sizes, strict=True)]
        clause = "lines of {}, {} and {} bytes meet a register of 33".format(*sizes)
        yield _refused(rule, clause, _given(options, None, 33))
    yield _refused(rule, "the defaults have short lines", _given([], [], 128))
    for size in (2**16 + 8, 2**31 + 8, _MOST):
        yield _refused(rule, f"the register has {size} bytes", _given(register_size=size))
