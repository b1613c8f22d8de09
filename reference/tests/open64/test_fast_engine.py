"""Ordinary files never reach the plain reader or writer, and odd counts get the plain answer."""

import math

import pytest

import profspec
from profspec import registry
from profspec.open64 import document as doc
from profspec.open64.codec import reader, writer
from profspec.open64.frequency import Frequency
from profspec.values.scalars import Name

FORMAT = registry.find_format("open64")
ODD_COUNTS = [-0.0, -1, -4, 0.5, 2**24 + 1, 2**32 - 3, 2**32, 2**60 + 1, 2**60 + 2**36 + 1]


@pytest.mark.parametrize("family", ["whirl", "cg"])
@pytest.mark.parametrize("variant", FORMAT.variants)
def test_an_ordinary_file_is_read_and_written_by_column(variant, family, monkeypatch):
    data = profspec.generate("open64", 1, variant, family=family).data
    expected = reader.decode(data)
    assert writer.encode(expected) == data
    monkeypatch.delattr(reader, "_unit")
    monkeypatch.delattr(writer, "_pu")
    assert profspec.decode(data) == expected
    assert profspec.encode(expected) == data


@pytest.mark.parametrize("source", ["key", "sl"])
@pytest.mark.parametrize("target", ["key-be", "sl"])
@pytest.mark.parametrize("type", ["exact", "error"])
def test_a_count_at_an_edge_is_written_or_refused_as_by_the_plain_engine(source, target, type):
    def outcome(codec, count):
        tables = doc.Tables(invoke=[doc.Invoke(invoke=Frequency(count, type))])
        feedback = doc.Feedback(variant=source, units=[doc.Unit(name=Name(b"f"), tables=tables)])
        try:
            return codec.encode(feedback, target)
        except profspec.InvalidInputError as error:
            return error.finding

    for count in [*ODD_COUNTS, 1e39, math.inf, math.nan]:
        assert outcome(FORMAT.fast_codec(), count) == outcome(FORMAT.codec(), count), count
