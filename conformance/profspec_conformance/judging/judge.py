"""The question that a case asks, and whether a reply answers it. No process is involved."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import Any

import msgspec

from profspec import protocol, registry
from profspec.documents import to_json
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Format, Options
from profspec.generated.rule_table import SHOULD_RULES
from profspec.rules import is_must
from profspec.values.compare import Difference, contrast, differences
from profspec.values.scalars import Json
from profspec_conformance.results import Failure, Fault, clip
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.tool_keys import adapters_input
from profspec_conformance.transport.implementation import Question

MOST_KEPT = 100
"""How many differences or findings a failure keeps."""
_MOST_WRITTEN_KEPT = 1 << 16


def question_for(case: Case, parts: Collection[str]) -> Question:
    """What to ask an implementation that claims these parts."""
    stored, given = case.stored, adapters_input(case.stored, case.input())
    if stored.op == "encode":
        format = registry.find_format(stored.format)
        given["document"] = _restrict(format, given["document"], parts)
    return Question(stored.op, stored.format, stored.variant, given)


def judge(
    case: Case, parts: Collection[str], reply: protocol.Reply, is_strict: bool = False
) -> Failure | None:
    """None if the reply passes. The strict level adds SHOULD rules, and a rejection's rule."""
    must_reject = case.stored.rejected is not None
    match reply:
        case protocol.Error():
            hint = "; an error is not a rejection" if must_reject else ""
            return Failure(Fault.ERROR, clip(reply.message.strip()) + hint)
        case protocol.Unsupported():
            return Failure(
                Fault.UNSUPPORTED, _joined("the adapter claims this case", reply.message)
            )
        case protocol.Rejected() if must_reject:
            return _judge_named_rule(case, reply.rule) if is_strict else None
        case protocol.Rejected():
            message = _joined(reply.rule, reply.message)
            return Failure(Fault.REJECTED, message, named_rule=clip(reply.rule or "", 100))
    if must_reject:
        return Failure(Fault.ACCEPTED, 'expected the status "rejected", got "ok"')
    format = registry.find_format(case.stored.format)
    if case.stored.op == "encode":
        return _judge_written(case, format, parts, reply.value, is_strict)
    if case.stored.op == "decode":
        return _compare_documents(case, format, parts, case.expected(), reply.value)
    kind = protocol.result_type(case.stored.op, format)
    return _compare(case, case.expected(), reply.value, kind)


def broken_rules(case: Case) -> list[str]:
    """Every MUST that the reference finds broken in the bytes of a `decode` case."""
    stored = case.stored
    if stored.op != "decode":
        return []
    options = case.resolve(stored.input).get("options", {})
    findings = (
        registry.find_format(stored.format)
        .codec()
        .check(case.data() or b"", stored.variant, options)
    )
    return list(dict.fromkeys(each.rule for each in findings if is_must(each.rule)))


def _joined(*texts: str | None) -> str:
    return clip(": ".join(filter(None, [text and text.strip() for text in texts])))


def _judge_named_rule(case: Case, named: str | None) -> Failure | None:
    """Damage meant to break one rule may break others too, and naming any of them is right."""
    wanted = case.stored.rejected
    if named == wanted or (named and named in broken_rules(case)):
        return None
    found = f"names {clip(named, 100)}" if named else "names no rule"
    return Failure(Fault.WRONG_RULE, f"the rejection {found}; expected {wanted}")


def _judge_written(
    case: Case, format: Format[Any], parts: Collection[str], value: Json, is_strict: bool
) -> Failure | None:
    try:
        data = msgspec.convert(value, protocol.Encoded).data
    except msgspec.ValidationError as error:
        return Failure(Fault.WRONG_ANSWER, f'expected {{"data": "<base64>"}}: {error}')
    given = case.input()
    options = given.get("options", {})
    try:
        meaning = to_json(format.codec().decode(data, case.stored.variant, options))
        findings = _findings_in_valid(case, format, data, options, is_strict)
    except InvalidInputError as error:
        every = format.codec().check(data, case.stored.variant, options)
        findings = tuple(islice((x for x in every if is_must(x.rule)), MOST_KEPT)) or (
            error.finding,
        )
    if findings:
        failure: Failure | None = Failure(Fault.INVALID_OUTPUT, findings=findings)
    else:
        expected = given["document"] if case.stored.expected is None else case.expected()
        failure = _compare_documents(case, format, parts, expected, meaning)
    return failure and replace(failure, written=data if len(data) <= _MOST_WRITTEN_KEPT else b"")


def _findings_in_valid(
    case: Case, format: Format[Any], data: bytes, options: Options, is_strict: bool
) -> tuple[Finding, ...]:
    """What a writer is charged with in bytes that a reader accepts."""
    codec, variant = format.codec(), case.stored.variant
    # A given document may itself break a SHOULD, and a faithful writer's bytes then do too.
    # So a SHOULD counts only if this case is about it.
    tested = SHOULD_RULES & set(case.stored.rules if is_strict else ())
    found = (x for x in codec.check(data, variant, options) if x.rule in tested) if tested else ()
    own = (x for x in codec.check_written(data, variant) if is_strict or is_must(x.rule))
    return tuple(islice(chain(found, own), MOST_KEPT))


def _compare_documents(
    case: Case, format: Format[Any], parts: Collection[str], expected: Json, actual: Json
) -> Failure | None:
    expected, actual = _restrict(format, expected, parts), _restrict(format, actual, parts)
    return _compare(case, expected, actual, _document_type(format))


@cache
def _document_type(format: Format[Any]) -> type[Any]:
    return format.codec().document_type


def _restrict(format: Format[Any], document: Json, parts: Collection[str]) -> Json:
    # `restrict` also drops unknown keys, and one of those may be a misspelling to point out.
    # So it is skipped if there is no part to cut.
    is_whole = frozenset(parts).issuperset(format.parts)
    return document if is_whole else format.codec().restrict(document, parts)


def _compare(case: Case, expected: Json, actual: Json, kind: type[Any]) -> Failure | None:
    found = differences(expected, actual, kind, case.stored.variant, case.stored.is_partial)
    try:
        kept = tuple(map(_abridged, islice(found, MOST_KEPT)))
    except ValueError as error:
        raise UsageError(f"{case.name}: its expected answer is malformed: {error}") from None
    return Failure(Fault.WRONG_ANSWER, differences=kept) if kept else None


def _abridged(found: Difference) -> Difference:
    """A reply may be 64 MiB, and failures are kept until the report. So keep only what it shows."""
    sides = contrast(found.expected, found.actual)
    return Difference(clip(found.path, 300), *sides, clip(found.note, 300))
