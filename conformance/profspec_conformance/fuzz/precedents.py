"""What the suite's cases show that the specification demands.

The reference answers more than it has to. It refuses to write what passes its own limits, fills in
keys that other writers need not, and rejects input that an operation is never given. So such an
answer binds an adapter only if some case asks for the like.
"""

import re
from functools import cache

from profspec import adapter
from profspec.errors import Finding, InvalidInputError
from profspec.values.compare import differences
from profspec.values.scalars import Json
from profspec_conformance.fuzz.dialects import FormatCases
from profspec_conformance.judging.judge import question_for
from profspec_conformance.suite.levels import is_required

_QUOTED_VALUE = re.compile(r"""["'].*["']|-?\d[\w.,+-]*""")
_INDEX = re.compile(r"\[\d+\]")


def is_refusal_demanded(suite: FormatCases, op: str, finding: Finding) -> bool:
    """Some case is rejected under the same rule or, for a writer, for the very same reason."""
    if op == "encode":
        return _reason(finding) in _writers_reasons(suite, finding.rule)
    return op == "decode" or finding.rule in _rejections(suite, op) | _rejections(suite, "decode")


def is_derivation_demanded(suite: FormatCases, document: Json, meaning: Json) -> bool:
    """Wherever the bytes mean something other than the document says, some case's bytes do too."""
    return _changed_places(suite, document, meaning) <= _derived_places(suite)


@cache
def _rejections(suite: FormatCases, op: str) -> set[str | None]:
    return {case.stored.rejected for case in suite.of(op)}


@cache
def _writers_reasons(suite: FormatCases, rule: str) -> set[str]:
    reasons = set()
    for case in suite.of("encode"):
        if case.stored.rejected == rule and is_required(case):
            try:
                adapter.answer(question_for(case, suite.format.parts).request(0))
            except InvalidInputError as error:
                reasons.add(_reason(error.finding))
    return reasons


def _reason(finding: Finding) -> str:
    return _QUOTED_VALUE.sub("", finding.message)


@cache
def _derived_places(suite: FormatCases) -> set[str]:
    """If any case leaves a key to the writer, no place is sure to be settled."""
    cases = [case for case in suite.of("encode") if case.stored.expected and is_required(case)]
    if any(case.stored.is_partial for case in cases):
        return set()
    changes = (_changed_places(suite, case.input()["document"], case.expected()) for case in cases)
    return {place for places in changes for place in places}


def _changed_places(suite: FormatCases, document: Json, meaning: Json) -> set[str]:
    found = differences(meaning, document, suite.format.codec().document_type, meaning["variant"])
    return {_INDEX.sub("[]", each.path) for each in found}
