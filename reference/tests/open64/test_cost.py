"""A request that would cost far more than its size is cheap, or refused at once."""

import pytest

import profspec
from profspec import registry
from profspec.open64.filling import fill_top, fill_value


def test_a_value_that_a_full_record_ignores_is_not_counted_hit_by_hit():
    hits = [(0, 2**30), *((value, 1) for value in range(1, 10)), (99, 2**32 - 1)]
    record = fill_value(hits, is_rounded=False)
    ignored = 2 * 2**30 + 1 - (2**30 + 9)
    assert [(pair.value, pair.freq.value) for pair in record.values] == [
        (99, 2**32 - 1 - ignored),
        (0, 2**30),
        *((value, 1) for value in range(1, 5)),
    ]


def test_too_many_hits_for_a_top_values_record_are_refused():
    with pytest.raises(profspec.UsageError, match="over the limit of 1,000,000"):
        fill_top([(1, 2**32 - 1)], site=0, is_stride=False, moves_one_place=False)


def test_explain_counts_the_fields_before_it_lists_any():
    data = profspec.generate("open64", seed=1, size=12_000_000).data
    with pytest.raises(profspec.UsageError, match="fields, over the 2,000,000"):
        next(registry.find_format("open64").views().explain(data, None, {}))
