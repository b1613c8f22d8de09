"""What an adapter claims to cover, and so which cases it is asked and which rules *bind* it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import filterfalse

from profspec import protocol, registry
from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec.values.wording import brief
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.selection import suggestion


def validate(claims: Sequence[protocol.Claim]) -> None:
    """Refuse a claim of something unknown: a typo would otherwise leave cases unasked."""
    if mistakes := [mistake for claim in claims for mistake in _mistakes(claim)]:
        raise UsageError("\n".join(f"the adapter claims {each}" for each in mistakes[:10]))


def parse_claim(text: str) -> protocol.Claim:
    """A claim from the command line: `FORMAT[:OPERATIONS[:VARIANTS[:PARTS]]]`."""
    name, *lists = text.split(":")
    if len(lists) > 3:
        raise UsageError(f"{brief(text)} is not FORMAT[:OPERATIONS[:VARIANTS[:PARTS]]]")
    operations, variants, parts = (
        [word.strip() for word in each.split(",")] if each else None
        for each in [*lists, "", "", ""][:3]
    )
    claim = protocol.Claim(
        format=name,
        operations=operations or ["decode"],
        variants=variants,
        parts=[] if parts == ["none"] else parts,
    )
    validate([claim])
    return claim


def describe_claim(claim: protocol.Claim) -> str:
    """A claim in words."""
    limits = [
        f"{noun} {', '.join(words) or 'none'}"
        for noun, words in (("variants", claim.variants), ("parts", claim.parts))
        if words is not None
    ]
    return "; ".join([f"{claim.format}: {', '.join(claim.operations)}", *limits])


def parts_for(
    claims: Sequence[protocol.Claim], format: str, op: str, variant: str | None
) -> frozenset[str] | None:
    """The parts of all the claims that match, or None if none does."""
    matching = [
        claim
        for claim in claims
        if claim.format == format
        and op in claim.operations
        and (claim.variants is None or variant is None or variant in claim.variants)
    ]
    if not matching:
        return None
    every_part = registry.find_format(format).parts
    return frozenset(
        part for claim in matching for part in (every_part if claim.parts is None else claim.parts)
    )


def claimed_parts(case: Case, claims: Sequence[protocol.Claim]) -> frozenset[str] | None:
    """The optional parts on which the case is judged, or None if it or its parent is unclaimed."""
    return _claimed_parts(case, partial(parts_for, claims))


def parts_finder(claims: Sequence[protocol.Claim]) -> Callable[[Case], frozenset[str] | None]:
    """`claimed_parts` for many cases. It searches the claims once for each kind of case."""
    return partial(_claimed_parts, parts_of_kind=cache(partial(parts_for, claims)))


def _claimed_parts(
    case: Case, parts_of_kind: Callable[[str, str, str | None], frozenset[str] | None]
) -> frozenset[str] | None:
    stored = case.stored
    parts = parts_of_kind(stored.format, stored.op, stored.variant)
    if parts is None or (case.parent and _claimed_parts(case.parent, parts_of_kind) is None):
        return None
    deciding = [stored.rejected] if stored.rejected else stored.rules
    if not parts.issuperset(stored.parts):
        return None
    if deciding and _rules_of_other_parts(parts).issuperset(deciding):
        return None
    return None if _needs_an_unclaimed_part(case, parts) else parts


def binding_rules(rule_ids: Iterable[str], parts: Collection[str]) -> tuple[str, ...]:
    """The rules that an implementation of these parts must keep: all but those of other parts."""
    return tuple(filterfalse(_rules_of_other_parts(frozenset(parts)).__contains__, rule_ids))


@cache
def _rules_of_other_parts(parts: frozenset[str]) -> frozenset[str]:
    return frozenset(rule.id for rule in all_rules().values() if rule.part not in (None, *parts))


def _needs_an_unclaimed_part(case: Case, parts: frozenset[str]) -> bool:
    """Whether a writer's case is void once the unclaimed parts are cut from its document.

    Most such cases only ask for the document to be written, and survive the cut. But one that must
    be rejected may lose its defect, and one with derived values may then derive others.
    """
    stored = case.stored
    if stored.op != "encode" or (stored.expected is None and stored.rejected is None):
        return False
    format = registry.find_format(stored.format)
    if parts.issuperset(format.parts):
        return False
    document = case.input().get("document")
    restrict = format.codec().restrict
    return bool(restrict(document, parts) != restrict(document, format.parts))


def _mistakes(claim: protocol.Claim) -> Iterator[str]:
    formats = registry.formats()
    if claim.format not in formats:
        yield f"the unknown format {brief(claim.format)}; {suggestion(claim.format, formats)}"
        return
    format = formats[claim.format]
    for noun, words, known in (
        ("operation", claim.operations, protocol.operations_of(format)),
        ("variant", claim.variants, format.variants),
        ("part", claim.parts, format.parts),
    ):
        for word in words or ():
            if word not in known:
                hint = suggestion(word, known)
                yield f"the unknown {noun} {brief(word)} of {format.name}; {hint}"
