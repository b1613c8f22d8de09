"""Mutated captures give a document or a rule's error, and nothing else, within the limits.

PROFSPEC_FUZZ_ROUNDS sets how many mutants each format gets, and PROFSPEC_FUZZ_SEED which.
"""

import contextlib
import os
import re
import tracemalloc
from functools import cache

import pytest

import profspec
from profspec import registry
from profspec.documents import to_text
from profspec.rules import all_rules
from profspec.values.seeded import Seeded
from profspec.views.explain import explain
from profspec_conformance.suite.cases import load_cases

ROUNDS = int(os.environ.get("PROFSPEC_FUZZ_ROUNDS", "60"))
SEED = int(os.environ.get("PROFSPEC_FUZZ_SEED", "0"))
LARGEST_PARENT = 40_000
MEMORY_LIMIT = 64 << 20
WORDS = [bytes(8), b"\xff" * 8, b"\xff\xff\xff\x7f", b"\x00\x00\x00\x80", b"\x01", b"\n", b" "]
NUMBERS = [b"0", b"-1", b"4294967295", b"18446744073709551616", b"9" * 5000, b"0x", b"1e999", b""]
JSON_VALUES = [*NUMBERS, b"null", b"true", b"[]", b"{}", b'"x"', b'"\\ud800"', b"NaN", b"1.5"]
each_format = pytest.mark.parametrize("name", registry.formats())


@cache
def parents(name):
    """The format's small valid files: the real ones, if it has any."""
    cases = [
        case
        for case in load_cases()
        if (case.stored.format, case.stored.op) == (name, "decode") and not case.stored.rejected
    ]
    real = [case for case in cases if case.stored.origin != "constructed"] or cases
    files = [(c.data(), c.stored.variant, c.input().get("options", {})) for c in real]
    return [file for file in files if 0 < len(file[0]) <= LARGEST_PARENT]


def mutated(data, random):
    data = bytearray(data)
    for _ in range(random.between(1, 3)):
        at = random.below(len(data) or 1)
        match random.below(8):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + 1 + random.skewed(6)]
            case 2:
                data[at:at] = data[random.below(len(data) or 1) :][: random.skewed(8)]
            case 3 | 4:
                word = random.choice(WORDS)[: random.between(1, 8)]
                at -= at % len(word)
                data[at : at + len(word)] = word
            case 5 if number := re.compile(rb"(0x)?[0-9]+").search(bytes(data), at):
                data[number.start() : number.end()] = random.choice(NUMBERS)
            case _:
                data[at : at + 1] = bytes([(data[at : at + 1] or b"\0")[0] ^ 1 << random.below(8)])
    return bytes(data)


@contextlib.contextmanager
def only_a_rules_error():
    try:
        yield
    except profspec.InvalidInputError as error:
        finding = error.finding
    else:
        return
    assert finding.rule in all_rules()
    assert len(str(finding)) < 2000


def read_every_way(format, data, variant, options):
    try:
        read_or_reject(format, data, variant, options)
    except profspec.UsageError as error:
        # Bytes that leave their layout open ask for the option that settles it.
        if not any(option.flag in str(error) for option in format.options):
            raise


def read_or_reject(format, data, variant, options):
    with only_a_rules_error():
        profspec.identify(data)
    findings = list(profspec.check(data, format.name, variant, **options))
    is_valid = all(all_rules()[finding.rule].level != "MUST" for finding in findings)
    document = None
    with only_a_rules_error():
        document = to_text(profspec.decode(data, format.name, variant, **options))
    assert (document is not None) == is_valid
    with only_a_rules_error():
        list(format.views().show(data, variant, options))
    with contextlib.suppress(profspec.UsageError):  # Text has no bytes to explain.
        spans = explain(format, data, variant, options).spans
        assert all(0 <= span.offset < span.offset + span.size <= len(data) for span in spans)


@each_format
def test_mutated_files(name):
    format, random = registry.find_format(name), Seeded(SEED)
    read_every_way(format, *parents(name)[0])  # Imports are not part of the measurement.
    for number in range(ROUNDS):
        original, variant, options = random.choice(parents(name))
        data = mutated(original, random)
        if number % 10:
            read_every_way(format, data, variant, options)
            continue
        tracemalloc.start()
        try:
            read_every_way(format, data, variant, options)
            assert tracemalloc.get_traced_memory()[1] < MEMORY_LIMIT
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize("name", [name for name, f in registry.formats().items() if f.writable])
def test_mutated_documents(name):
    random = Seeded(SEED)
    value = re.compile(rb'(?<=[:\[,])("[^"]*"(?!:)|[-\w.]+)')

    @cache
    def document(index):
        data, variant, options = parents(name)[index]
        text = to_text(profspec.decode(data, name, variant, **options))
        return text, list(value.finditer(text))

    for _ in range(ROUNDS):
        text, values = document(random.below(len(parents(name))))
        found = random.choice(values)
        text = text[: found.start()] + random.choice(JSON_VALUES) + text[found.end() :]
        with only_a_rules_error(), contextlib.suppress(profspec.UsageError):
            profspec.encode(
                profspec.read_document(mutated(text, random) if random.one_in(8) else text)
            )
