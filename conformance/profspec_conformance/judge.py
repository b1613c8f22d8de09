"""The question that a case asks, and whether a reply answers it. No process is involved."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import msgspec

from profspec import protocol, registry
from profspec.compare import differences
from profspec.documents import to_json
from profspec.errors import Finding, InvalidInputError
from profspec.formats import Format, Options
from profspec.rules import is_must
from profspec.scalars import Json
from profspec_conformance.results import Failure, Fault
from profspec_conformance.session import Question
from profspec_conformance.suite import Case

MOST_KEPT = 100
"""How many differences or findings a failure keeps."""


def question_for(case: Case, parts: Collection[str]) -> Question:
    """What to ask an implementation that claims these parts."""
    stored, given = case.stored, case.input()
    if stored.op == "encode":
        format = registry.find_format(stored.format)
        given["document"] = _restrict(format, given["document"], parts)
    return Question(stored.op, stored.format, stored.variant, given)


def judge(case: Case, parts: Collection[str], reply: protocol.Reply) -> Failure | None:
    """None if the reply passes."""
    must_reject = case.stored.rejected is not None
    match reply:
        case protocol.Error():
            hint = "; an error is not a rejection" if must_reject else ""
            return Failure(Fault.ERROR, reply.message + hint)
        case protocol.Unsupported():
            reason = f": {reply.message}" if reply.message else ""
            return Failure(Fault.UNSUPPORTED, f"the adapter claims this case{reason}")
        case protocol.Rejected():
            reason = ": ".join(filter(None, [reply.rule, reply.message]))
            return None if must_reject else Failure(Fault.REJECTED, reason)
    if must_reject:
        return Failure(Fault.ACCEPTED, 'expected the status "rejected", got "ok"')
    format = registry.find_format(case.stored.format)
    if case.stored.op == "encode":
        return _judge_written(case, format, parts, reply.value)
    if case.stored.op == "decode":
        return _compare_documents(case, format, parts, case.expected(), reply.value)
    kind = protocol.result_type(case.stored.op, format)
    return _compare(case, case.expected(), reply.value, kind)


def _judge_written(
    case: Case, format: Format[Any], parts: Collection[str], value: Json
) -> Failure | None:
    try:
        data = msgspec.convert(value, protocol.Encoded).data
    except msgspec.ValidationError as error:
        return Failure(Fault.WRONG_ANSWER, f'expected {{"data": "<base64>"}}: {error}')
    given, variant = case.input(), case.stored.variant
    options = given.get("options", {})
    try:
        if broken := tuple(islice(_broken_musts(format, data, variant, options), MOST_KEPT)):
            return Failure(Fault.INVALID_OUTPUT, findings=broken)
        meaning = to_json(format.decode(data, variant, options))
    except InvalidInputError as error:
        return Failure(Fault.INVALID_OUTPUT, findings=(error.finding,))
    expected = given["document"] if case.stored.expected is None else case.expected()
    return _compare_documents(case, format, parts, expected, meaning)


def _broken_musts(
    format: Format[Any], data: bytes, variant: str | None, options: Options
) -> Iterator[Finding]:
    is_valid = True
    for finding in format.check(data, variant, options):
        if is_must(finding.rule):
            is_valid = False
            yield finding
    if is_valid:
        yield from (each for each in format.check_written(data, variant) if is_must(each.rule))


def _compare_documents(
    case: Case, format: Format[Any], parts: Collection[str], expected: Json, actual: Json
) -> Failure | None:
    expected, actual = _restrict(format, expected, parts), _restrict(format, actual, parts)
    return _compare(case, expected, actual, format.document_type())


def _restrict(format: Format[Any], document: Json, parts: Collection[str]) -> Json:
    # With every part claimed nothing is cut, not even a misspelt key that is worth a mention.
    return document if set(parts) >= set(format.parts) else format.restrict(document, parts)


def _compare(case: Case, expected: Json, actual: Json, kind: type[Any]) -> Failure | None:
    found = differences(expected, actual, kind, case.stored.variant, case.stored.is_partial)
    kept = tuple(islice(found, MOST_KEPT))
    return Failure(Fault.WRONG_ANSWER, differences=kept) if kept else None
