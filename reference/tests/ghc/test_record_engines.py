"""The two engines agree on every record, and the plain one really uses the generated classes."""

import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kaitaistruct import ValidationFailedError

from casegen.ghc import cores, files
from casegen.ghc.packers.program import Program
from profspec import InvalidInputError, generate, registry
from profspec.ghc.codec.engine import GENERATED, PLAIN
from profspec.ghc.fast.engine import FAST, FastEngine
from profspec.ghc.model.json_report import json_report
from profspec.ghc.process import Executable
from profspec.ghc.recover import recover
from profspec.ghc.variants import NAMES, RecordType
from profspec.schema import kaitai
from profspec_conformance.suite.cases import bundled_folder, load_cases

each_schema = pytest.mark.parametrize("schema", GENERATED)


def outcome(action, *arguments):
    try:
        return action(*arguments)
    except (InvalidInputError, ValidationFailedError) as error:
        return str(getattr(error, "finding", type(error)))


def values_of(field):
    """Any value that fits, with small ones often, as a schema's bound may allow no others."""
    least = -(256**field.size // 2) if field.type.startswith("s") else 0
    return st.integers(0, 1) | st.integers(least, least + 256**field.size - 1)


@each_schema
@given(st.data())
def test_any_record_is_written_and_read_alike(schema, data):
    for variant in NAMES:
        type = RecordType(schema, variant)
        values = {name: data.draw(values_of(field)) for name, field in type.numbers.items()}
        written = outcome(PLAIN.write, type, values)
        assert outcome(FAST.write, type, values) == written
        if isinstance(written, bytes):
            assert FAST.read(type, written) == PLAIN.read(type, written) == values
        noise = data.draw(st.binary(min_size=type.size, max_size=type.size))
        assert outcome(FAST.read, type, noise) == outcome(PLAIN.read, type, noise)


@each_schema
@pytest.mark.parametrize("variant", NAMES)
def test_a_number_that_does_not_fit_is_refused_alike(schema, variant):
    type = RecordType(schema, variant)
    for name, field in type.numbers.items():
        for wrong in 256**field.size, -(256**field.size):
            values = dict.fromkeys(type.numbers, 0) | {name: wrong}
            refusal = outcome(FAST.write, type, values)
            assert refusal.startswith(f"$.{name}: ")
            assert refusal == outcome(PLAIN.write, type, values)


def test_every_core_is_recovered_alike():
    def report(case, engine):
        executable = Executable(base64.b64decode(case.input()["executable"]))
        recovered = recover(executable, case.data(), engine=engine)
        return json_report(recovered.tree, recovered.target)

    cases = [each for each in load_cases([bundled_folder() / "ghc"]) if each.stored.op == "recover"]
    assert cases
    for case in cases:
        assert outcome(report, case, FAST) == outcome(report, case, PLAIN), case.name


@pytest.fixture
def classes_read(monkeypatch):
    """The generated classes that read something. The fast engine is out of order meanwhile."""
    used, read = set(), kaitai.read
    monkeypatch.setattr(
        kaitai, "read", lambda cls, *rest: used.add(cls.__name__) or read(cls, *rest)
    )
    monkeypatch.setattr(FastEngine, "read", None)
    return used


@pytest.mark.parametrize(
    ("name", "data", "classes"),
    [
        ("ghc-object", files.sample("i386").object(), "GhcCostCentre GhcStack GhcHeader"),
        ("ghc-memory", generate("ghc-memory", 1).data, "GhcCostCentre GhcStack GhcIndexCell"),
        ("ghc-ipe", generate("ghc-ipe", 1).data, "GhcIpeNode GhcIpeEntry"),
    ],
    ids=["object", "memory", "ipe"],
)
def test_the_plain_engine_reads_with_the_generated_classes(name, data, classes, classes_read):
    registry.find_format(name).codec().decode(data, None, {})
    assert classes_read == set(classes.split())


def test_the_adapter_reads_a_core_with_the_generated_classes(classes_read):
    program, operation = Program("i386", cores.NODES).run(), registry.operations()["recover"]
    request = operation.input_type(data=program.core(), executable=program.executable())
    operation.perform(request, "ghc-memory", None)
    assert classes_read == {"GhcCostCentre", "GhcStack", "GhcIndexCell"}
