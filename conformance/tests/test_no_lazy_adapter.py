"""No claim can be passed without doing its work."""

from collections import defaultdict
from functools import cache
from io import BytesIO

import pytest

from profspec import protocol, registry
from profspec.cachegrind.codec.trace.reader import reader_for
from profspec.documents import to_text
from profspec_conformance.judging.claims import claimed_parts
from profspec_conformance.judging.judge import judge
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.levels import is_required

QUESTIONS = [
    pytest.param(format, op, id=f"{format.name} {op}")
    for format in registry.formats().values()
    for op in protocol.operations_of(format)
    # With no signature there is nothing to identify. No case runs, so the claim reaches no level.
    if op != "identify" or (format.identifier and format.has_signature)
]

NOTHING_TO_REFUSE = {
    # Every value of such a document fits a word of 64 bits.
    ("ghc-stack", "encode"): ["x86_64", "s390x"],
    ("ghc-cost-centre", "encode"): ["x86_64", "s390x"],
    # Its input is a valid file by definition.
    ("open64", "lookup"): list(registry.find_format("open64").variants),
}


@cache
def cases_by_question():
    found = defaultdict(list)
    for case in filter(is_required, load_cases()):
        found[case.stored.format, case.stored.op].append(case)
    return found


def asked(format, op):
    """For each variant, the cases that a claim of it alone is asked at the standard level."""
    for variant in format.variants or [None]:
        claim = protocol.Claim(format=format.name, operations=[op], variants=variant and [variant])
        cases = cases_by_question()[format.name, op]
        yield variant, [case for case in cases if claimed_parts(case, [claim]) is not None]


def has_answers_that_differ(cases, op):
    """The answer of `identify` is the claim itself, so there a rejection counts as another."""
    answers = set()
    for case in cases:
        if not case.stored.rejected:
            answers.add(to_text(case.expected() or case.input()["document"]))
        elif op == "identify":
            answers.add(None)
        if len(answers) > 1:
            return True
    return False


@pytest.mark.parametrize(("format", "op"), QUESTIONS)
def test_a_constant_passes_no_claim(format, op):
    assert [v for v, cases in asked(format, op) if not has_answers_that_differ(cases, op)] == []


@pytest.mark.parametrize(("format", "op"), QUESTIONS)
def test_a_claim_that_can_reject_is_asked_to(format, op):
    has_rejections = any(case.stored.rejected for case in cases_by_question()[format.name, op])
    reads_or_writes = op == "encode" or "data" in protocol.input_type(op).__struct_fields__
    if has_rejections or reads_or_writes:
        lacking = [v for v, cases in asked(format, op) if not any(c.stored.rejected for c in cases)]
        assert lacking == NOTHING_TO_REFUSE.get((format.name, op), [])


@pytest.mark.parametrize("name", registry.operations()["simulate"].formats)
@pytest.mark.parametrize("misses", ["never", "always", "on a new line"])
def test_a_simulator_with_no_cache_fails_every_trace_format(name, misses):
    def counters(case):
        counts, seen = dict.fromkeys(case.expected()["counters"], 0), set()
        for kind, address, _ in reader_for(name).accesses(BytesIO(case.data())):
            cache, way = {"I": "Ir", "S": "Dw"}.get(kind, "Dr")
            counts[cache + way] += 1
            line = cache, address // case.input()["caches"][f"{cache}1"]["line_size"]
            if misses == "always" or (misses == "on a new line" and line not in seen):
                counts[f"{cache}1m{way}"] += 1
                counts[f"{cache}Lm{way}"] += 1
            seen.add(line)
        return protocol.Ok(id=0, value={"counters": counts})

    ((_, cases),) = asked(registry.find_format(name), "simulate")
    valid = sorted((case for case in cases if not case.stored.rejected), key=lambda c: c.size)
    assert any(judge(case, (), counters(case)) for case in valid)
    if misses == "on a new line":
        # Or the cases would be failed for some other reason than the lack of a cache.
        assert not all(judge(case, (), counters(case)) for case in valid)
