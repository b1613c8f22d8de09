"""Descriptions that are three caches, or miss being so by one character."""

import re
from collections.abc import Iterator, Sequence

from casegen.cachegrind.common import LEVELS, OUT, caches
from casegen.cachegrind.medleys.chance import Chance, medley, novel, slips
from casegen.cachegrind.points.probe import Probe, in_turn
from casegen.cachegrind.points.profiles import EMPTY, document, name
from profspec.values.scalars import Json

_NUMBER = "([0-9]{1,10})"
_CACHE = f" cache: +{_NUMBER} B, {_NUMBER} B, (?:direct-mapped|{_NUMBER}-way associative)"
_NUMBERS = (0, 1, 1, 2, 10, 64, 4096, 65600, 10**9, 2**31 - 1)
_REWORDED = (
    *(("I1", "L1"), ("D1", "L1"), ("D1", "D2"), ("LL", "L3"), ("LL", "LLC")),
    *(("B", "KiB"), ("B", "bytes"), ("4096", "4,096"), ("way", "ways"), ("way", "way set")),
    *(("2-way", "fully"), ("2-way", "direct-mapped"), ("associative", "direct-mapped")),
)
_STRAYS = (*" \t,.-0bx", "\xa0", "\uff11", "\udcff")


def of_caches(chance: Chance) -> list[str]:
    def number() -> str:
        return f"{chance.choice(_NUMBERS):0{chance.choice((1, 1, 3, 10))}}"

    return [
        f"{level} cache:{' ' * chance.choice((1, 2, 9, 12))}{number()} B, {number()} B, "
        + chance.choice(("direct-mapped", f"{number()}-way associative"))
        for level in LEVELS
    ]


def meaning(texts: Sequence[str]) -> Json:
    """The keys `caches` and `descriptions`, for the texts of a file's `desc:` lines."""
    found = [re.fullmatch(level + _CACHE, text) for level, text in zip(LEVELS, texts, strict=False)]
    numbers = [[int(each[1]), int(each[3] or 1), int(each[2])] for each in found if each]
    if len(numbers) == 3 and max(map(max, numbers)) < 2**31:
        return {"caches": caches(*numbers), "descriptions": list(map(name, texts[3:]))}
    return {"caches": None, "descriptions": list(map(name, texts))}


def probes() -> Iterator[Probe]:
    for texts, clause in novel(_slipped(Chance("descriptions"))):
        text, whole = (
            "".join(f"desc: {each}\n" for each in texts) + EMPTY,
            document(**meaning(texts)),
        )
        yield medley("CG-OUT-CACHES", OUT, "decode", clause, text=text, expected=whole)
        yield medley("CG-OUT-CACHES", OUT, "encode", clause, given={"document": whole})


def _slipped(chance: Chance) -> Iterator[tuple[list[str], list[str]]]:
    for at in range(len(LEVELS)):
        texts = of_caches(chance)
        for called, other in (("an empty one", ""), ("a comment", "#"), ("itself", texts[at])):
            yield (
                [*texts[:at], other, *texts[at:]],
                [f"the description of {LEVELS[at]} follows {called}"],
            )
    for turn, (old, new) in in_turn(range(len(LEVELS)), _REWORDED):
        texts = [f"{level} cache: 4096 B, 64 B, 2-way associative" for level in LEVELS]
        at = LEVELS.index(old) if old in LEVELS else turn
        texts[at] = texts[at].replace(old, new, 1)
        yield texts, [f"a cache has {new} for {old}"]
    for form, ways in (("with ways", "2-way associative"), ("of one way", "direct-mapped")):
        usual = [f"{level} cache: 4096 B, 64 B, {ways}" for level in LEVELS]
        draws = [
            (index, *slip) for index, text in enumerate(usual) for slip in slips(text, _STRAYS)
        ]
        for index, at, how, slipped in chance.shuffled(draws):
            texts = [*usual[:index], slipped, *usual[index + 1 :]]
            # Inside a word, one slip is as good as another.
            is_in_word = usual[0][max(at - 1, 0) : at + 2].isalpha()
            if slipped == slipped.strip(" \t") and not is_in_word and not meaning(texts)["caches"]:
                cache = f"a cache {form}" if at >= usual[0].index(ways) else "a cache"
                slip = "a stray" if how.startswith("0x") else how
                yield texts, [f"{cache} has {slip} at byte {at}"]
