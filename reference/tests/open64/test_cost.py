"""A request that would cost far more than its size is cheap, or refused at once."""

import tracemalloc

import pytest

import profspec
from casegen.open64.documents import invoked
from casegen.open64.files import built_and_opened
from profspec import registry
from profspec.cli.reading import identify_file
from profspec.open64.model.value_tables import fill_top, fill_value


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
    file = built_and_opened(invoked("key", 1))
    table = {"ofs_invokes": file.size - file.base(0), "num_invokes": 1_000_000}
    data = file.pu(0, **table).data + bytes(8_000_000)
    with pytest.raises(profspec.UsageError, match="2,000,037 fields, over the 2,000,000"):
        next(registry.find_format("open64").views().explain(data, None, {}))


@pytest.mark.parametrize("variant", ["key", "loongson"])
def test_identify_reads_only_the_two_ends_of_a_huge_file(variant, tmp_path):
    file, path, far = built_and_opened(invoked(variant, 1)), tmp_path / "huge.fb", 3_000_000_000
    with path.open("wb") as sparse:
        sparse.write(file.header(ofs_pus=far).data)
        sparse.seek(far)
        sparse.write(file.data[file.span("pus").start :])
    profspec.identify(file.data)  # This imports modules, whose memory is not the point.
    tracemalloc.start()
    identity = identify_file(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (identity.variant, identity.alternatives) == (variant, ())
    assert peak < 10_000_000
