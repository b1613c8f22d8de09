"""Telling the variant, which no field names (O64-IDENTIFY).

The version is always 2, so it gives the byte order. The size of a PU header gives the branch of
the compiler, except that KEY and Loongson have the same size. The first PU header decides that.

The generated reader must be told the variant, so this module reads the few fields that it needs by
their layout. A file may be mapped and huge: only its header and first PU header are ever sliced.
"""

from collections.abc import Iterator

from profspec.errors import Finding, InvalidInputError
from profspec.formats import Identity, Sliceable
from profspec.open64 import MAGIC, Family
from profspec.open64.variants import MARKERS, Variant, all_variants, variant_named
from profspec.rules import RuleId

_HEADER_SIZE = variant_named("key").header.size
_FIELD_RULES: dict[str, RuleId] = {
    "version": "O64-VERSION",
    "len_pu_header": "O64-PU-HEADER-SIZE",
    "phase": "O64-PHASE",
}


def identify(data: Sliceable) -> Identity | None:
    """To an identifier, a file without the magic is in no format, however much else is right."""
    try:
        return _identity(data)
    except InvalidInputError as error:
        if error.finding.rule != "O64-MAGIC":
            raise
        unknown = Finding("ID-UNKNOWN", error.finding.message, error.finding.offset)
        raise InvalidInputError(unknown) from None


def _identity(data: Sliceable) -> Identity | None:
    header, variants = data[:_HEADER_SIZE], list(all_variants().values())
    # A file whose magic is damaged is rejected either way. If its version and `len_pu_header` are
    # right, the error can name the magic instead of an unknown format.
    plausible = (v for v in variants if _is_valid(header, v, "version"))
    seems_feedback = any(_is_valid(header, each, "len_pu_header") for each in plausible)
    if not header or not (_starts_like_feedback(header) or seems_feedback):
        return None
    for finding in check_signature(header):
        raise InvalidInputError(finding)
    variant, *others = _fitting(header, _fitting(header, variants, "version"), "len_pu_header")
    order = {"le": "little", "be": "big"}[variant.layouts.endian]
    reasons = [
        f"it starts with the magic of the {family_of(header).upper()} family",
        f"its version reads as 2 in {order}-endian order",
        f"its PU headers take {variant.pu_header.size} bytes each",
    ]
    if others:
        key, loongson = variant, others[0]
        start = _read(header, key, "ofs_pus")
        first = data[start : start + key.pu_header.size]
        if _read(header, key, "num_pus") == 0 or len(first) < key.pu_header.size:
            reasons.append("it has no PU header, which alone tells KEY from Loongson")
            return Identity("open64", key.name, tuple(reasons), (loongson.name,))
        is_key = markers_in(first, key) == MARKERS
        variant, verb = (key, "holds") if is_key else (loongson, "lacks")
        reasons.append(f"its first PU header {verb} KEY's markers, 444 and 666")
    return Identity("open64", variant.name, tuple(reasons))


def bytes_to_identify(head: bytes) -> int:
    """The end of the first PU header, which in a real WHIRL file comes after all the tables."""
    if any(check_signature(head)):
        return 0
    variants = [each for each in all_variants().values() if _is_valid(head, each, "version")]
    return max((_read(head, each, "ofs_pus") + each.pu_header.size for each in variants), default=0)


def choose_variant(data: bytes, name: str | None) -> Variant:
    """The variant named, or else the one that the bytes show."""
    if name is None and (identity := _identity(data)):
        name = identity.variant
    # Bytes that are not identified lack the magic, and every variant finds that same fault.
    return variant_named(name)


def family_of(data: bytes) -> Family:
    """The family by the magic. Bytes with neither magic count as WHIRL."""
    return "cg" if data.startswith(MAGIC["cg"]) else "whirl"


def markers_in(pu_header: bytes, key: Variant) -> dict[str, int]:
    """What a PU header holds in the places where KEY has its markers."""
    return {name: key.layouts.integer(pu_header, key.pu_header.fields[name]) for name in MARKERS}


def check_signature(data: bytes) -> Iterator[Finding]:
    """What is wrong whatever the variant: the magic and the length."""
    if not _starts_like_feedback(data):
        expected = " or ".join(f"{magic.hex(' ')} ({name})" for name, magic in MAGIC.items())
        message = f"the file starts with {data[:16].hex(' ')}, expected {expected}"
        yield Finding("O64-MAGIC", message, 0)
    if len(data) < _HEADER_SIZE:
        message = f"the file ends after {len(data)} bytes, but its header takes {_HEADER_SIZE}"
        yield Finding("O64-HEADER-SIZE", message, len(data))


def check_field(data: bytes, variant: Variant, name: str) -> Iterator[Finding]:
    """Whether a field of the file header is within the bounds that the schema sets."""
    if not _is_valid(data, variant, name):
        field, found = variant.header.fields[name], _read(data, variant, name)
        message = f"header.{name} is {found}, expected {field.allowed} in variant {variant.name}"
        yield Finding(_FIELD_RULES[name], message, field.offset)


def _starts_like_feedback(data: bytes) -> bool:
    """Whether the bytes start with a magic, or are the start of one."""
    return any(magic.startswith(data[: len(magic)]) for magic in MAGIC.values())


def _read(header: bytes, variant: Variant, name: str) -> int:
    return variant.layouts.integer(header, variant.header.fields[name])


def _is_valid(header: bytes, variant: Variant, name: str) -> bool:
    return not variant.header.fields[name].refuses(_read(header, variant, name))


def _fitting(header: bytes, variants: list[Variant], name: str) -> list[Variant]:
    """Those of the variants in which a header field is valid. It is an error if there is none."""
    if fits := [each for each in variants if _is_valid(header, each, name)]:
        return fits
    fields = [each.header.fields[name] for each in variants]
    expected = " or ".join(sorted({field.allowed for field in fields}))
    message = (
        f"header.{name} is {min(_read(header, each, name) for each in variants)}, expected "
        f"{expected}: this seems to be feedback from another version or descendant of Open64"
    )
    raise InvalidInputError(Finding(_FIELD_RULES[name], message, fields[0].offset))
