"""Properties over every variant and table."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.open64.upstream import captures
from profspec import registry
from profspec.documents import to_text
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.check import read_arrays
from profspec.open64.codec.check import read_file
from profspec.open64.codec.check_written import check_written, garbage
from profspec.open64.document import Tables
from profspec.open64.fast.columns import Columns
from profspec.open64.testing.strategies import documents
from profspec.open64.variants import all_variants
from profspec.schema import kaitai


def test_the_registry_lists_the_schemas_variants_and_tables():
    format = registry.find_format("open64")
    assert format.variants == tuple(all_variants())
    tables = {name for name in all_variants()["loongson"].pu_header.tables if "lengths" not in name}
    assert set(format.parts) == set(Tables.__struct_fields__) == tables


@pytest.mark.parametrize("variant", all_variants())
@settings(max_examples=settings().max_examples // 2)
@given(st.data())
def test_a_document_survives_its_bytes_whatever_their_garbage(variant, data):
    document = data.draw(documents(variant))
    written = profspec.encode(profspec.read_document(to_text(document)))
    assert list(check_written(written, variant)) == []
    identity = profspec.identify(written)
    assert variant in (identity.variant, *identity.alternatives)
    assert Columns.of(read_arrays(written, variant)).to_bytes() == written

    dirty, fill = bytearray(written), data.draw(st.binary(min_size=1, max_size=1))
    for _, span in garbage(read_file(written, variant)):
        dirty[span.start : span.stop] = fill * len(span)
    assert to_text(profspec.decode(bytes(dirty), "open64", variant)) == to_text(document)
    assert_arrays_equal_generated_reader(bytes(dirty), variant)
    params = all_variants()[variant].layouts.params.values()
    root = kaitai.read(Open64Feedback, bytes(dirty), *params)
    root._fetch_instances()
    assert kaitai.write(root, len(dirty)) == dirty


def assert_same(stored, struct):
    if isinstance(stored, np.ndarray):
        for item, other in zip(stored, struct, strict=True):
            assert_same(item, other)
    elif stored.dtype.names:
        for name in stored.dtype.names:
            field = name if hasattr(struct, name) else f"{name}_32"
            assert_same(stored[name], getattr(struct, field))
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
        per_unit = [getattr(pu, table.instance) or [] for pu in pus]
        if table.lengths:
            per_unit = [[freq for site in sites for freq in site.targets] for sites in per_unit]
        assert arrays.counts(name).tolist() == [len(records) for records in per_unit]
        assert_same(arrays.table(name), [record for records in per_unit for record in records])


@pytest.mark.parametrize("name", captures())
def test_numpy_path_equals_generated_reader_on_captures(name):
    assert_arrays_equal_generated_reader(captures()[name].data, captures()[name].variant)
