"""Damage to the file header, the array of PU headers, the string table and the names."""

from collections.abc import Iterator
from itertools import permutations, product

from casegen.builder import Cases
from casegen.open64.files import opened
from casegen.open64.sweeps.claims import refused, valid
from casegen.open64.sweeps.places import BOTH_FAMILIES, EVERY_LAYOUT, POSITIONS
from profspec.open64.testing.surgery import Surgery

Damages = Iterator[tuple[str, str, str, Surgery]]
"""Each with a rule, a clause, a description and the changed file."""


def add(cases: Cases) -> None:
    for damages, parents_rule, ending, places in [
        (magic, "O64-NO-UNITS", "", BOTH_FAMILIES),
        (signature, "O64-NO-UNITS", "", EVERY_LAYOUT),
        (_without_units, "O64-NO-UNITS", "", BOTH_FAMILIES),
        (_array, "O64-PU-BOUNDS", " last", EVERY_LAYOUT),
        (_strings, "O64-STRING-BOUNDS", " last", BOTH_FAMILIES),
        (_names, "O64-PU-BOUNDS", " last", EVERY_LAYOUT),
    ]:
        for variant, family in places:
            parent = valid(cases, "decode", parents_rule, f"{variant} {family}{ending}")
            for rule, clause, about, file in damages(opened(cases.bytes_of(parent), variant)):
                refused(cases, parent, rule, f"{variant} {family} {clause}", about, data=file.data)


def magic(file: Surgery) -> Damages:
    for at in range(5 if file.valid.family == "whirl" else 16):
        changed = file.raw(at, bytes([file.data[at] ^ 0x20]))
        yield "O64-MAGIC", f"byte-{at}", f"Bit 5 of the magic's byte {at} is wrong.", changed


def signature(file: Surgery) -> Damages:
    """The damage to a header that an identifier rejects too."""
    yield "O64-HEADER-SIZE", "cut", "The header lacks its last byte.", file.cut(47)
    versions = {"below": 1, "above": 3, "swapped": 2 << 24, "high-bits": 2**16 + 2}
    for clause, n in (versions | {"both-orders": 0x0200_0002}).items():
        yield "O64-VERSION", clause, f"The version is {n}.", file.header(version=n)
    size = file.valid.variant.pu_header.size
    for clause, n in {"below": size - 1, "above": size + 1, "high-bits": size + 2**16}.items():
        about = f"The PU header size is {n}, and there are no PUs."
        yield "O64-PU-HEADER-SIZE", clause, about, file.header(len_pu_header=n)


def _without_units(file: Surgery) -> Damages:
    for clause, n in {"below": -1, "above": 5, "high-bits": 2**16, "least": -(2**31)}.items():
        yield "O64-PHASE", clause, f"The phase is {n}, and there are no PUs.", file.header(phase=n)
    about = "There are no PUs, and the string table"
    changed = file.header(ofs_strings=48, len_strings=1)
    yield "O64-STRING-BOUNDS", "no-units", f"{about} is past the end.", changed
    changed = file.header(ofs_strings=47, len_strings=1)
    yield "O64-OVERLAP", "no-units", f"{about} is the header's last byte.", changed


def _array(file: Surgery) -> Damages:
    rule, size = "O64-PU-BOUNDS", file.valid.variant.pu_header.size
    yield rule, "cut", "The last PU header lacks its last byte.", file.cut(file.size - 1)
    about = "The array's size is right only modulo 2^32."
    yield rule, "size-wraps", about, file.header(num_pus=3 + 2**32 // (size & -size))
    yield rule, "count-signed", "There are 2^31 PUs.", file.header(num_pus=2**31)
    about = "The array ends at 2^32."
    yield rule, "end-wraps", about, file.header(ofs_pus=2**32 - 3 * size)
    for clause, other in zip(("lesser", "greater"), sorted({128, 148, 152} - {size}), strict=True):
        about = f"The only PU header has the size {other}, which is another variant's."
        changed = file.header(num_pus=1, len_pu_header=other)
        yield "O64-PU-HEADER-SIZE", f"{clause}-other", about, changed
    yield "O64-PHASE", "with-units", "The phase is 5.", file.header(phase=5)


def _strings(file: Surgery) -> Damages:
    rule, start, size = "O64-STRING-BOUNDS", file.span("strings").start, len(file.span("strings"))
    about = "The file lacks the string table's last byte, which is in no name."
    yield rule, "cut", about, file.cut(file.size - 1)
    about = "The string table ends at 2^32."
    yield rule, "end-wraps", about, file.header(len_strings=2**32 - start)
    for bit in (16, 31):
        about = f"Bit {bit} is set in the string table's"
        yield rule, f"size-bit-{bit}", f"{about} size.", file.header(len_strings=size + 2**bit)
        yield rule, f"offset-bit-{bit}", f"{about} offset.", file.header(ofs_strings=start + 2**bit)


def _names(file: Surgery) -> Damages:
    """The string table ends with a letter that is in no name, and zeros lie around the table.

    Only KEY has the fault in every PU: a loop that skips one would do so in any layout.
    """
    units = range(3) if file.valid.variant.name == "key" else [2]
    size, starts = len(file.span("strings")), [file.valid.pu(at).ofs_name for at in range(3)]
    for unit, (clause, fault) in product(
        units,
        {
            "unterminated": "has its terminator just after the string table",
            "at-end": "starts just after the string table",
            "wraps": "starts at 2^32-1, which is a zero byte modulo 2^32",
            "high-bits": "starts 2^16 bytes too late",
        }.items(),
    ):
        position = POSITIONS[unit]
        wrong = {"unterminated": size - 1, "at-end": size, "wraps": 2**32 - 1}
        changed = file.pu(unit, ofs_name=wrong.get(clause, starts[unit] + 2**16))
        yield "O64-NAME-BOUNDS", f"{position} {clause}", f"The {position} name {fault}.", changed
    for owner, sharer in permutations(range(3), 2) if len(units) > 1 else [(0, 2)]:
        name, other = POSITIONS[owner], POSITIONS[sharer]
        for clause, skip in {"same": 0, "suffix": 1, "terminator": len(name)}.items():
            about = f"The {other} PU's name starts at byte {skip} of the {name} PU's."
            changed = file.pu(sharer, ofs_name=starts[owner] + skip)
            yield "O64-NAME-OVERLAP", f"{name} {other} {clause}", about, changed
    end = starts[0] + len(POSITIONS[0])
    changed = file.pu(0, ofs_name=end).pu(2, ofs_name=end)
    yield "O64-NAME-OVERLAP", "empty", "Two empty names have one terminator.", changed
