"""The file header's checks, and telling the variant from it."""

from collections.abc import Iterator

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Identity
from profspec.open64.variants import MAGIC, MARKERS, Variant, all_variants, family_of
from profspec.rules import RuleId


def check_signature(data: bytes) -> Iterator[Finding]:
    """What is wrong whatever the variant: the magic and the length."""
    size = all_variants()["key"].header.size
    if not _starts_like_feedback(data):
        expected = " or ".join(f"{magic.hex(' ')} ({name})" for name, magic in MAGIC.items())
        message = f"the file starts with {data[:16].hex(' ')}, expected {expected}"
        yield Finding("O64-MAGIC", message, 0)
    if len(data) < size:
        message = f"the file ends after {len(data)} bytes, but its header takes {size}"
        yield Finding("O64-HEADER-SIZE", message, len(data))


def check_field(data: bytes, variant: Variant, name: str) -> Iterator[Finding]:
    """Whether a header field is within the bounds that the schema sets."""
    rule = {"version": "O64-VERSION", "len_pu_header": "O64-PU-HEADER-SIZE", "phase": "O64-PHASE"}
    field = variant.header.fields[name]
    found = variant.layouts.integer(data, field)
    if field.refuses(found):
        message = f"header.{name} is {found}, expected {field.allowed} in variant {variant.name}"
        yield Finding(rule[name], message, field.offset)


def bytes_to_identify(head: bytes) -> int:
    """The first PU header tells KEY from Loongson, and may lie anywhere."""
    if any(check_signature(head)):
        return 0
    ends = (
        variant.layouts.integer(head, variant.header.fields["ofs_pus"]) + variant.pu_header.size
        for variant in all_variants().values()
        if not any(check_field(head, variant, "version"))
    )
    return max(ends, default=0)


def identify(data: bytes) -> Identity | None:
    if not data or not (_starts_like_feedback(data) or _is_feedback_but_for_magic(data)):
        return None
    for finding in check_signature(data):
        raise InvalidInputError(finding)
    fits = _fitting(data, list(all_variants().values()), "version", "O64-VERSION")
    fits = _fitting(data, fits, "len_pu_header", "O64-PU-HEADER-SIZE")
    variant = fits[0]
    order = {"le": "little", "be": "big"}[variant.layouts.endian]
    reasons = [
        f"it starts with the magic of the {str(family_of(data)).upper()} family",
        f"its version reads as 2 in {order}-endian order",
        f"its PU headers take {variant.pu_header.size} bytes each",
    ]
    alternatives: tuple[str, ...] = ()
    if len(fits) == 2:
        key, loongson = fits
        match _has_markers(data, key):
            case None:
                reasons.append("it has no PU header, which alone tells KEY from Loongson")
                alternatives = (loongson.name,)
            case True:
                reasons.append("its first PU header holds KEY's markers, 444 and 666")
            case False:
                reasons.append("its first PU header lacks KEY's markers, 444 and 666")
                variant = loongson
    return Identity("open64", variant.name, tuple(reasons), alternatives)


def choose_variant(data: bytes, name: str | None) -> Variant:
    """The variant named, or else the one that the bytes show."""
    if name is None:
        identity = identify(data)
        # With no magic to go by, any variant finds the same fault.
        name = (identity and identity.variant) or "key"
    return all_variants()[name]


def _starts_like_feedback(data: bytes) -> bool:
    return any(magic.startswith(data[: len(magic)]) for magic in MAGIC.values())


def _is_feedback_but_for_magic(data: bytes) -> bool:
    return any(
        not any(check_field(data, variant, "version"))
        and not any(check_field(data, variant, "len_pu_header"))
        for variant in all_variants().values()
    )


def _fitting(data: bytes, variants: list[Variant], name: str, rule: RuleId) -> list[Variant]:
    """The variants in which a header field is valid. It is an error if there is none."""
    fields = {variant: variant.header.fields[name] for variant in variants}
    readings = {variant: variant.layouts.integer(data, field) for variant, field in fields.items()}
    fits = [variant for variant in variants if not fields[variant].refuses(readings[variant])]
    if not fits:
        expected = " or ".join(sorted({field.allowed for field in fields.values()}))
        message = (
            f"header.{name} is {min(readings.values())}, expected {expected}: this seems to be "
            "feedback from another version or descendant of Open64"
        )
        raise InvalidInputError(Finding(rule, message, fields[variants[0]].offset))
    return fits


def _has_markers(data: bytes, key: Variant) -> bool | None:
    """None if the file holds no PU header."""
    start = key.layouts.integer(data, key.header.fields["ofs_pus"])
    count = key.layouts.integer(data, key.header.fields["num_pus"])
    first = data[start : start + key.pu_header.size]
    if count == 0 or len(first) < key.pu_header.size:
        return None
    fields = key.pu_header.fields
    return all(key.layouts.integer(first, fields[name]) == value for name, value in MARKERS.items())
