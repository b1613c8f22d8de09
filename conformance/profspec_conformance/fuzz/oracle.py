"""Making a case of a generated input: the reference's answer, and whether it binds the adapter."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from profspec import adapter, protocol, registry
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.explain import explain
from profspec.rules import is_must
from profspec_conformance.fuzz.sources import Draft
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.judging.claims import binding_rules, parts_for
from profspec_conformance.judging.judge import broken_rules, judge, question_for
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.manifest import Data, StoredCase
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input


def case_for(target: Target, draft: Draft) -> Case | None:
    """The draft with the reference's answer, or None if that answer is not to be demanded."""
    case = _unanswered(target, draft.data, draft)
    request = question_for(case, target.parts).request(0)
    try:
        from_json(request.input, protocol.input_type(target.op))
    except InvalidInputError:
        # Shortening may leave something that is no request at all.
        return None
    try:
        value = to_json(adapter.answer(request))
    except UsageError:
        return None
    except InvalidInputError as error:
        rule = error.finding.rule
        # What damaged bytes still look like is a guess, and DOC-SCHEMA faults are the draft's own.
        if target.op in ("identify", "encode") or not is_must(rule):
            return None
        return _changed(case, rejected=rule, rules=[rule])
    if draft.original not in (None, draft.data) and not target.reads_any_input:
        # The change may have left it valid only in a dialect that the adapter lacks.
        return None
    if target.op == "encode":
        is_sound = judge(case, target.parts, protocol.Ok(id=0, value=value)) is None
        return case if is_sound else None
    if target.op == "identify" and not _is_plain_identity(target, draft, value):
        return None
    return _changed(case, expected=adapters_answer(case.stored, value))


def with_parent(target: Target, draft: Draft, case: Case) -> Case:
    """An invalid case beside the valid input that it was made from, if there is one."""
    if not case.stored.rejected or draft.original is None:
        return case
    parent = case_for(target, Draft(draft.original, draft.given))
    if parent is None or parent.stored.rejected:
        return case
    return Case(case.stored, case.folder, parent)


def binding_rejection(target: Target, draft: Draft, case: Case) -> Case | None:
    """The case under a rule that binds this adapter; None if the fault may lie in another part.

    Its `parts` are set so that another partial adapter is not charged with it either.
    """
    assert case.stored.rejected
    broken = binding_rules(broken_rules(case) or [case.stored.rejected], target.parts)
    for rule in broken:
        if target.binds_anywhere(rule):
            return _changed(case, rejected=rule, rules=[rule])
    if broken and (not target.is_partial or _changes_only_claimed_parts(target, draft)):
        return _changed(case, rejected=broken[0], rules=[broken[0]], parts=sorted(target.parts))
    return None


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


def _is_plain_identity(target: Target, draft: Draft, value: dict[str, str]) -> bool:
    """An identifier is only held to valid files of what it claims."""
    name, variant = value["format"], value["variant"]
    if name != target.format.name or parts_for(target.claims, name, "identify", variant) is None:
        return False
    try:
        target.format.decode(draft.data or b"", variant, {})
    except (InvalidInputError, UsageError):
        return False
    return True


def _unanswered(target: Target, data: bytes | None, draft: Draft) -> Case:
    area = next(name for name, each in registry.areas().items() if target.format in each.formats)
    stored = StoredCase(
        name=f"{area}/{target.op}/fuzzed",
        about="",
        origin="fuzzed",
        rules=[],
        op=target.op,
        format=target.format.name,
        variant=target.variant,
        parts=sorted(target.parts & target.needed_parts),
        data=None if data is None else Data(hex=data.hex()),
    )
    return _changed(Case(stored, Path()), input=adapters_input(stored, draft.given))


def _changed(case: Case, **changes: object) -> Case:
    return Case(msgspec.structs.replace(case.stored, **changes), case.folder, case.parent)
