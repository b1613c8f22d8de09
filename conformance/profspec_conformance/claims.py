"""What an adapter claims, and so which cases and rules bind it."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from profspec import protocol, registry
from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec.scalars import brief
from profspec_conformance.selection import suggestion
from profspec_conformance.suite import Case


def validate(claims: Sequence[protocol.Claim]) -> None:
    """Refuse a claim of something unknown: a typo would otherwise leave cases unasked."""
    if mistakes := [mistake for claim in claims for mistake in _mistakes(claim)]:
        raise UsageError("\n".join(f"the adapter claims {each}" for each in mistakes[:10]))


def claimed_parts(case: Case, claims: Sequence[protocol.Claim]) -> frozenset[str] | None:
    """The optional parts on which the case is judged, or None if it is not claimed."""
    stored = case.stored
    matching = [
        claim
        for claim in claims
        if claim.format == stored.format
        and stored.op in claim.operations
        and (claim.variants is None or stored.variant is None or stored.variant in claim.variants)
    ]
    if not matching:
        return None
    every_part = registry.find_format(stored.format).parts
    parts = frozenset(
        part for claim in matching for part in (every_part if claim.parts is None else claim.parts)
    )
    deciding = [stored.rejected] if stored.rejected else stored.rules
    if not parts.issuperset(stored.parts) or (deciding and not binding_rules(deciding, parts)):
        return None
    return None if _loses_its_point(case, parts) else parts


def binding_rules(rule_ids: Iterable[str], parts: Collection[str]) -> tuple[str, ...]:
    """The rules that bind an implementation of these parts."""
    known = all_rules()
    return tuple(
        each for each in rule_ids if each not in known or known[each].part in (None, *parts)
    )


def _loses_its_point(case: Case, parts: frozenset[str]) -> bool:
    """Cutting a writer's document may remove its defect, or change what is derived from it."""
    stored = case.stored
    if stored.op != "encode" or (stored.expected is None and stored.rejected is None):
        return False
    format = registry.find_format(stored.format)
    document = case.input().get("document")
    return bool(format.restrict(document, parts) != format.restrict(document, format.parts))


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
