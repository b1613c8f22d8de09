"""What an identifier makes of each variant, and of files that a reader would reject."""

from collections.abc import Iterator
from itertools import product

from casegen.builder import Cases
from casegen.open64.documents import document
from casegen.open64.files import built, opened, relaid
from casegen.open64.rules import identifier_rules
from casegen.open64.sweeps import headers
from casegen.open64.sweeps.claims import answered, refused
from casegen.open64.sweeps.places import BOTH_FAMILIES, FAMILIES, VARIANTS
from profspec.open64.testing.surgery import Surgery


def add(cases: Cases) -> None:
    for variant, family in product(VARIANTS, FAMILIES):
        words, expected = f"{variant} {family}", {"format": "open64", "variant": variant}
        meaning = document(variant, family, [{}])
        data = relaid(meaning, ofs_profile=0, base=0, gap=b"\xaa", end=b"")
        about, rules = "The only PU header ends the file.", identifier_rules(variant)
        answered(cases, "identify", rules, words, about, data=data, expected=expected)

        data = built(document(variant, family, []))[:48]
        expected = {"format": "open64", "variant": variant.replace("loongson", "key")}
        about = "The header is the whole file."
        parent = answered(
            cases, "identify", rules, f"{words} bare", about, data=data, expected=expected
        )
        if (variant, family) in BOTH_FAMILIES:
            file = opened(data, variant)
            unknown = [("ID-UNKNOWN", *damage[1:]) for damage in headers.magic(file)]
            for rule, clause, about, changed in [*unknown, *headers.signature(file)]:
                # To an identifier, a swapped version is the other byte order.
                if clause != "swapped":
                    refused(cases, parent, rule, f"{words} {clause}", about, data=changed.data)

    for order in ("", "-be"):
        meaning = document(f"loongson{order}", "whirl", [{}] * 3)
        file = opened(relaid(meaning, ofs_profile=0, base=0, gap=b"", end=b""), meaning["variant"])
        for clause, about, layout, changed in _key_or_loongson(file):
            expected = {"format": "open64", "variant": layout + order}
            rules, words = "O64-IDENTIFY-LOONGSON O64-IDENTIFY", f"loongson{order} {clause}"
            answered(cases, "identify", rules, words, about, data=changed.data, expected=expected)


def _key_or_loongson(file: Surgery) -> Iterator[tuple[str, str, str, Surgery]]:
    """Changes to a Loongson file, each with a clause, a description and the answer's layout."""
    end = file.valid.pu_offset(1)
    yield "first-whole", "The file ends with the first PU header.", "loongson", file.cut(end)
    yield "first-cut", "The first PU header lacks its last byte.", "key", file.cut(end - 1)
    yield "count-0", "The PU headers are there, but num_pus is 0.", "key", file.header(num_pus=0)
    yield "count-signed", "There are 2^31 PUs.", "loongson", file.header(num_pus=2**31)
    about = "The first PU header ends at 2^32."
    yield "end-wraps", about, "key", file.header(ofs_pus=2**32 - 152)
    about = "The PU headers start 2^16 bytes too late."
    yield "high-bits", about, "key", file.header(ofs_pus=file.span("pus").start + 2**16)
    yield "offset-0", "The PU headers start at 0.", "loongson", file.header(ofs_pus=0)
    about = "The phase and the string table are wrong, which an identifier does not check."
    yield "unchecked", about, "loongson", file.header(phase=9, len_strings=2**31)
    for clause, unit, first, second, layout in [
        ("markers-first", 0, 444, 666, "key"),
        ("markers-last", 2, 444, 666, "loongson"),
        ("markers-exchanged", 0, 666, 444, "loongson"),
        ("markers-swapped", 0, 0xBC01_0000, 0x9A02_0000, "loongson"),
        ("444-high-bits", 0, 444 + 2**16, 666, "loongson"),
        ("666-high-bits", 0, 444, 666 + 2**16, "loongson"),
    ]:
        about = f"PU {unit} of three has {first} and {second} where KEY has its markers."
        yield clause, about, layout, file.pu(unit, num_caches=first, ofs_caches=second)
