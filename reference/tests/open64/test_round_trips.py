"""Properties over every variant and table."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.open64.upstream import captures
from profspec.documents import to_text
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.check import read_arrays
from profspec.open64.check_written import check_written, garbage
from profspec.open64.strategies import documents
from profspec.open64.variants import all_variants
from profspec.schema import kaitai

each_variant = pytest.mark.parametrize("variant", all_variants())
few = settings(max_examples=settings().max_examples // 2)


@each_variant
@few
@given(st.data())
def test_document_to_bytes_and_back(variant, data):
    document = data.draw(documents(variant))
    written = profspec.encode(profspec.read_document(to_text(document)))
    assert to_text(profspec.decode(written, "open64", variant)) == to_text(document)
    assert list(check_written(written, variant)) == []
    identity = profspec.identify(written)
    assert variant in (identity.variant, *identity.alternatives)


@each_variant
@few
@given(st.data())
def test_bytes_with_garbage_pass_through_the_generated_code(variant, data):
    document = data.draw(documents(variant))
    written = bytearray(profspec.encode(document))
    for _, span in garbage(read_arrays(bytes(written), variant)):
        written[span.start : span.stop] = bytes([data.draw(st.integers(1, 255))]) * len(span)
    root = kaitai.read(
        Open64Feedback, bytes(written), *all_variants()[variant].layouts.params.values()
    )
    root._fetch_instances()
    assert kaitai.write(root, len(written)) == written
    assert to_text(profspec.decode(bytes(written), "open64", variant)) == to_text(document)


def assert_same(stored, struct):
    if isinstance(stored, np.ndarray):
        for item, other in zip(stored, struct, strict=True):
            assert_same(item, other)
    elif stored.dtype.names:
        for name in stored.dtype.names:
            assert_same(stored[name], getattr(struct, name))
    else:
        assert stored.item() == struct or (np.isnan(stored) and np.isnan(struct))


def assert_arrays_equal_generated_reader(data, variant):
    arrays = read_arrays(data, variant)
    root = kaitai.read(Open64Feedback, data, *arrays.variant.layouts.params.values())
    pus = root.pus or []
    assert_same(arrays.header, root.header)
    assert_same(arrays.units, pus)
    assert arrays.names() == [pu.name for pu in pus]
    for name, table in arrays.kinds.items():
        per_unit = [getattr(pu, table.plural) or [] for pu in pus]
        if table.lengths:
            per_unit = [[freq for site in sites for freq in site.targets] for sites in per_unit]
        assert arrays.counts(name).tolist() == [len(records) for records in per_unit]
        assert_same(arrays.table(name), [record for records in per_unit for record in records])


@given(documents())
def test_numpy_path_equals_generated_reader(document):
    assert_arrays_equal_generated_reader(profspec.encode(document), document.variant)


@pytest.mark.parametrize("name", captures())
def test_numpy_path_equals_generated_reader_on_captures(name):
    assert_arrays_equal_generated_reader(captures()[name].data, captures()[name].variant)
