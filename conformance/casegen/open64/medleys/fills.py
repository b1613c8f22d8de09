"""Drawn hits, in spells: the values that are common change, and so does the length of a run."""

from itertools import product

from casegen.builder import Cases
from casegen.open64.answers.filling import Hits, top_values, value_record
from casegen.open64.documents import TOP_TABLES
from casegen.open64.medleys.dice import Dice
from casegen.open64.medleys.palette import signed, words
from casegen.open64.sweeps.claims import answered
from casegen.open64.sweeps.fills import RUNTIMES, hits_request
from casegen.open64.sweeps.places import VARIANTS, word_bits
from profspec.values.scalars import Json

VALUE_ROUNDS, TOP_ROUNDS = 10, 3
_ABOUT = "The hits are drawn at random."


def add(cases: Cases) -> None:
    for variant, turn in product(VARIANTS, range(VALUE_ROUNDS)):
        dice, bits = Dice(name := f"medley {variant} {turn}"), word_bits(variant)
        values = [signed(value, bits) for value in dice.few(words(bits), 11, 14)]
        large = dice.choice([8, 8, 2**24, *([2**31 + 99, 2**32 - 2] if bits == 64 else [2**25])])
        hits = _hits(dice, values, [0, 1, 1, 2, 2, 3, large, large + 1])
        if turn % 2:
            # With a leader far ahead, it takes a long run of misses to make room.
            leader = [(values[0], large)] * dice.between(1, 2)
            newcomers = [(dice.choice(values[10:]), large // dice.between(1, 2)) for _ in range(3)]
            hits = leader + _hits(dice, values, [0, 1, 2, 3]) + dice.few(newcomers, 1, 3)
        expected = value_record(hits, bits == 32)
        fields: Json = {"variant": variant, "input": hits_request(hits), "expected": expected}
        answered(cases, "fill-value", "O64-FILL-VALUE", name, _ABOUT, **fields)
    for variant, table, runtime, turn in product(VARIANTS, TOP_TABLES, RUNTIMES, range(TOP_ROUNDS)):
        dice = Dice(name := f"medley {variant} {table} {runtime} {turn}")
        values = dice.shuffled([0, *dice.few(words(64)[1:], 4, 12)])
        hits = _hits(dice, values, [0, 1, 1, 2, 2, 3, 4, 5, 9, 20])
        if turn == 0:
            hits = _crowded(dice)
        if table == "stride" and turn < 2:
            hits = _walk(hits)
        site = dice.choice(words(32))
        given = {"table": table, "runtime": runtime, "site": site} | hits_request(hits)
        expected = top_values(table, runtime, site, hits, word_bits(variant) == 32)
        rules = "O64-FILL-TOP O64-FILL-TOP-MOVE" + " O64-FILL-STRIDE" * (table == "stride")
        fields = {"variant": variant, "input": given, "expected": expected}
        answered(cases, "fill-top", rules, name, _ABOUT, **fields)


def _hits(dice: Dice, values: list[int], lengths: list[int]) -> Hits:
    """Each value is seen early, since a record is only hard to fill once it is full."""
    times = dice.few(lengths[1:], 1, 3)
    hits = [(value, dice.choice(times)) for value in values]
    for _ in range(dice.between(1, 3)):
        common, times = dice.few(values, 2, len(values)), dice.few(lengths, 1, 3)
        hits += [(dice.choice(common), dice.choice(times)) for _ in range(dice.between(1, 8))]
    return hits


def _crowded(dice: Dice) -> Hits:
    """Six leaders put off the clearings, and others fight for the scratch part. One value is 0."""
    values = dice.few(words(32)[1:], 11, 11)
    values.insert(dice.choice([0, 5, 6, 7, 8, 9, 9]), 0)
    hits = [(value, dice.between(4, 9)) for value in values[:6]]
    hits += [(value, 1) for value in values[6:]]
    return hits + [(dice.choice(values[4:]), dice.between(1, 4)) for _ in range(dice.below(6))]


def _walk(strides: Hits) -> Hits:
    """Loads with these strides. A run of any stride but 0 takes many loads, and so is cut short."""
    hits, address = [], 0
    for stride, times in strides:
        for each in [1] * min(times, 4) if stride else [times]:
            address = (address + stride) % 2**64
            hits.append((address, each))
    return hits
