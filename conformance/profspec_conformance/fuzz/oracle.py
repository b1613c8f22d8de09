"""Making a case of a generated input: the reference's answer, and whether it binds the adapter."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from profspec import adapter, protocol, registry
from profspec.documents import from_json, to_json
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Exchange
from profspec.rules import is_must
from profspec.values.scalars import Json
from profspec.views.explain import explain
from profspec_conformance.fuzz.parents import Draft
from profspec_conformance.fuzz.precedents import is_derivation_demanded, is_refusal_demanded
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.judging.claims import binding_rules, parts_for
from profspec_conformance.judging.judge import broken_rules, judge, question_for
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.manifest import Data, StoredCase
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input


def case_for(target: Target, draft: Draft) -> Case | None:
    """The draft with the reference's answer, or None if an adapter may fairly answer otherwise."""
    case = _unanswered(target, draft)
    request = question_for(case, target.parts).request(0)
    try:
        value = adapter.answer(request)
    except UsageError:
        return None
    except ValueError:
        # A mutant may be an input that the protocol does not allow. Else the reference is at fault.
        with suppress(InvalidInputError):
            from_json(request.input, protocol.input_type(target.op))
            raise
        return None
    except InvalidInputError as error:
        rule = error.finding.rule
        is_due = target.takes_invalid_input and _must_be_rejected(target, error.finding)
        return _changed(case, rejected=rule, rules=[rule]) if is_due else None
    if draft.original not in (None, draft.data) and not target.reads_any_input:
        # The mutated input is still valid, but may now use a dialect that the adapter lacks.
        return None
    if target.op == "encode":
        return case
    return _answered(target, draft, case, to_json(value))


def _answered(target: Target, draft: Draft, case: Case, value: Json) -> Case | None:
    if target.op == "identify" and not _must_be_identified(target, draft, value):
        return None
    if target.op == "identify" and any(c.stored.is_partial for c in target.suite.of("identify")):
        # The suite asks only for this format's name, so the reference's variant is a guess.
        return _changed(case, expected={"format": value["format"]}, is_partial=True)
    return _changed(case, expected=adapters_answer(case.stored, value))


def with_parent(target: Target, draft: Draft, case: Case) -> Case:
    """An invalid case, with the valid input that it was made from (if any) as its parent."""
    if not case.stored.rejected or draft.original is None:
        return case
    parent = case_for(target, Draft(draft.original, draft.given))
    if parent is None or parent.stored.rejected:
        return case
    return Case(case.stored, case.folder, parent)


def binding_case(target: Target, draft: Draft, case: Case) -> Case | None:
    """The failed case in a form that binds this adapter, if there is one. This is slow to see.

    An adapter need not notice damage in a part that it does not claim. Where that matters, the
    case's `parts` are set, so that a replay does not ask an adapter with fewer parts either.
    """
    if _is_left_open(target, draft, case):
        return None
    if not case.stored.rejected:
        return _with_meaning(target, case) if target.op == "encode" else case
    broken = binding_rules(broken_rules(case) or [case.stored.rejected], target.parts)
    for rule in broken:
        if target.binds_anywhere(rule):
            return _changed(case, rejected=rule, rules=[rule])
    if broken and (not target.is_partial or _changes_only_claimed_parts(target, draft)):
        return _changed(case, rejected=broken[0], rules=[broken[0]], parts=sorted(target.parts))
    return None


def _with_meaning(target: Target, case: Case) -> Case | None:
    """A writer's case with what its bytes must mean, if every writer's bytes mean the same.

    A mutant may leave a key out, or hold a value that writers derive or round.
    """
    written = adapter.answer(question_for(case, target.parts).request(0))
    assert isinstance(written, protocol.Encoded)
    given, codec = case.input(), target.format.codec()
    try:
        meaning = to_json(codec.decode(written.data, target.variant, given.get("options", {})))
    except (InvalidInputError, UsageError):
        # The document's layout is no longer the one that the options name.
        return None
    expected = adapters_answer(case.stored, meaning)
    if not target.is_partial and is_derivation_demanded(target.suite, given["document"], expected):
        case = _changed(case, expected=expected)
    reply = protocol.Ok(id=0, value=to_json(written))
    return None if judge(case, target.parts, reply, is_strict=True) else case


def _must_be_rejected(target: Target, finding: Finding) -> bool:
    # No rule says what `identify` makes of damaged bytes.
    if target.op == "identify" or (target.op == "encode" and target.is_partial):
        return False
    return is_must(finding.rule) and is_refusal_demanded(target.suite, target.op, finding)


def _changes_only_claimed_parts(target: Target, draft: Draft) -> bool:
    data, original = draft.data, draft.original
    if not (draft.has_only_claimed_parts and data and original and len(data) == len(original)):
        return False
    changed = {at for at, (new, old) in enumerate(zip(data, original, strict=True)) if new != old}
    with suppress(UsageError):
        for span in explain(target.format, original, target.variant, {})[0]:
            if target.parts.intersection(re.findall(r"\w+", span.meaning or "")):
                changed.difference_update(range(span.offset, span.offset + span.size))
    return not changed


def _must_be_identified(target: Target, draft: Draft, value: dict[str, str]) -> bool:
    """An answer to `identify` is demanded only for a valid file of a claimed variant."""
    name, variant = value["format"], value["variant"]
    if name != target.format.name or parts_for(target.claims, name, "identify", variant) is None:
        return False
    try:
        target.format.codec().decode(draft.data or b"", variant, {})
    except (InvalidInputError, UsageError):
        return False
    return True


def _is_left_open(target: Target, draft: Draft, case: Case) -> bool:
    def is_in_some_case(key: str) -> bool:
        cases = target.suite.of(target.op)
        return any(each.input().get(key) == draft.given.get(key) for each in cases)

    data = draft.data or b""
    question = target.format, target.op, target.variant, data, draft.original or data, draft.given
    exchange = Exchange(*question, case.expected(), case.stored.rejected, is_in_some_case)
    tests = registry.area_of(target.format).left_open().get(target.title, ())
    return any(test(exchange) for test in tests)


def _unanswered(target: Target, draft: Draft) -> Case:
    area = registry.area_of(target.format).name
    stored = StoredCase(
        name=f"{area}/{target.op}/fuzzed",
        about="",
        origin="fuzzed",
        rules=[],
        op=target.op,
        format=target.format.name,
        variant=target.variant,
        parts=sorted(target.parts & target.needed_parts),
        data=None if draft.data is None else Data(hex=draft.data.hex()),
    )
    return _changed(Case(stored, Path()), input=adapters_input(stored, draft.given))


def _changed(case: Case, **changes: object) -> Case:
    return Case(msgspec.structs.replace(case.stored, **changes), case.folder, case.parent)
