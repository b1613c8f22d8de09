"""An option's value and a `cache_t`, in each of their three fields."""

import struct
from collections.abc import Iterator
from itertools import permutations, product

from casegen.cachegrind.common import OUT, RULE_OF_REASON, geometry
from casegen.cachegrind.points.probe import Probe, in_turn

_FIELDS = ("size", "assoc", "line_size")
_USUAL = (32768, 8, 64)
_SPELLINGS = {
    "a plus": "+{}",
    "30 zeros": "0" * 30 + "{}",
    "every kind of space, a plus and a zero": " \t\n\v\f\r+0{}",
}
MISSPELT = {
    "is only a space": " ",
    "is only a plus": "+",
    "is only a minus": "-",
    "has two signs": "+-{}",
    "has a space after its sign": "+ {}",
    "has a letter after it": "{}k",
    "has a line feed after it": "{}\n",
    "has a fraction": "{}.0",
    "has an exponent": "{}e0",
    "is hexadecimal": "{:#x}",
    "has an underscore": "0_{}",
    **{f"has U+{ord(c):04X} before it": c + "{}" for c in "\x08\x0e\x1c\x85\xa0\ufeff"},
}
_OVERFLOWING = {"2^31": 2**31, "one below minus 2^31": -(2**31) - 1}
_WRAPPING = {"2^32": 2**32, "minus 2^32": -(2**32), "2^64": 2**64}
_VALUES = (
    ("valid", "the size is near 2^31", "2113929216,63,33554432"),
    ("valid", "the lines are the longest", "1073741824,1,536870912"),
    ("valid", "the ways pass 16 bits", "4194368,65537,64"),
    ("valid", "two lines of 16 are in one set", "32,2,16"),
    ("valid", "two lines of 16 are in two sets", "32,1,16"),
    ("syntax", "a comma follows the last field", "32768,8,64,"),
    ("syntax", "a comma comes before the first field", ",32768,8,64"),
    ("overflow", "an overflow comes before a line size of 0", "2147483648,8,0"),
    ("overflow", "an overflow comes after 0 ways", "32768,0,2147483648"),
    ("zero_line", "the line size is minus 0", "32768,8,-0"),
    ("zero_assoc", "the ways are minus 0, and the lines are bad too", "32768,-0,7"),
    ("set_count", "the size is 2^31 less 1", "2147483647,8,64"),
    ("set_count", "the size is minus 2^31", "-2147483648,8,64"),
    ("set_count", "the ways are 2^31 less 1", "32768,2147483647,64"),
    ("set_count", "the ways are minus 2^31", "32768,-2147483648,1"),
    ("set_count", "a set's bytes wrap to 512 by the ways", "32768,67108872,64"),
    ("set_count", "a set's bytes wrap to 64 by the lines", "4096,64,67108865"),
    ("set_count", "one byte is left over", "32769,8,64"),
    ("set_count", "one line is left over", "32832,8,64"),
    ("set_count", "there is half a set", "256,8,64"),
    ("set_count", "there are 2^24 + 1 sets", "268435472,1,16"),
    ("set_count", "there are 2^26 less 1 sets", f"{16 * (2**26 - 1)},1,16"),
    ("set_count", "there are 2^26 + 1 sets", f"{16 * (2**26 + 1)},1,16"),
    ("line_not_pow2", "the line size is 2^29 less 1", f"{2**30 - 2},2,{2**29 - 1}"),
    ("overflow", "a number with a plus is off by 2^32", f"+{2**32 + 32768},8,64"),
    ("overflow", "a number with a space and zeros is off by 2^32", f"32768, 00{2**32 + 8},64"),
    ("set_count", "the size is 0 and the lines are short", "0,1,8"),
    ("set_count", "the size is empty and the lines are bad", ",1,48"),
    ("syntax", "the value is in quotes", '"32768,8,64"'),
    ("syntax", "two empty fields follow", "32768,8,64,,"),
    ("syntax", "a comma is doubled", "32768,,8,64"),
    *(("syntax", f"the size ends in a capital {unit}", f"32768{unit},8,64") for unit in "KMGB"),
    *(
        ("syntax", f"{ord(mark):#x} parts the {which} two fields", value.format(mark))
        for mark in ":;x /"
        for which, value in (("first", "32768{}8,64"), ("last", "32768,8{}64"))
    ),
    ("set_count", "there are minus 64 sets", "32768,-8,64"),
    ("set_count", "the sets and the lines are both bad", "63,3,7"),
    ("line_not_pow2", "the line size is 2^31 less 1", "2147483647,1,2147483647"),
    ("line_not_pow2", "the line size is 2^24 + 1", "33554434,2,16777217"),
    ("line_not_pow2", "the line size is minus 64", "32768,-8,-64"),
    ("line_not_pow2", "the line size is 15, in a cache of one line", "15,1,15"),
    ("line_too_small", "the line size is minus 2^31", "-2147483648,1,-2147483648"),
    ("line_too_small", "there are minus 2^31 sets", "-2147483648,1,1"),
    ("line_too_small", "the line size is 8, in a cache of one line", "8,1,8"),
    ("size_le_line", "the size and the ways are negative", "-32768,-8,64"),
    ("size_le_line", "the one line has 16 bytes", "16,1,16"),
    ("size_le_line", "the one line has 2^30 bytes", "1073741824,1,1073741824"),
)


def probes() -> Iterator[Probe]:
    yield from _values()
    for order, is_big_endian in (("little-endian", False), ("big-endian", True)):
        yield from _packed(order, is_big_endian)


def _rows() -> Iterator[tuple[str, str, str]]:
    def value(changed: dict[int, object]) -> str:
        return ",".join(str(changed.get(index, usual)) for index, usual in enumerate(_USUAL))

    for name, spelling in _SPELLINGS.items():
        yield "valid", f"each field has {name}", ",".join(map(spelling.format, _USUAL))
    yield from _VALUES
    for index, (clause, spelling) in in_turn(range(3), MISSPELT.items()):
        yield (
            "syntax",
            f"the {_FIELDS[index]} {clause}",
            value({index: spelling.format(_USUAL[index])}),
        )
    for index, field in enumerate(_FIELDS):
        usual = _USUAL[index]

        yield "syntax", f"the {field} has a space after it", value({index: f"{usual} "})
        for name, number in _OVERFLOWING.items():
            yield "overflow", f"the {field} is {name}", value({index: number})
        for name, excess in _WRAPPING.items():
            yield "overflow", f"the {field} is off by {name}", value({index: usual + excess})
    for large, bad in permutations(range(3), 2):
        clause = f"the {_FIELDS[large]} overflows and the {_FIELDS[bad]} is no number"
        yield "syntax", clause, value({large: 2**31, bad: "x"})


def _values() -> Iterator[Probe]:
    parent = None
    for reason, clause, value in _rows():
        rule, given = RULE_OF_REASON[reason], {"value": value}
        yield Probe(
            "CG-CHECK-ORDER", OUT, "check-geometry", clause, None, given, {"reason": reason}
        )
        if reason == "valid":
            probe = Probe(rule, OUT, "parse-geometry", clause, None, given, geometry(value))
            parent = parent or probe
            yield probe
        elif parent:
            yield parent.broken(rule, clause, given=given)


def _packed(order: str, is_big_endian: bool) -> Iterator[Probe]:
    def packed(rule: str, clause: str, numbers: list[int]) -> Probe:
        data = struct.pack(">3i" if is_big_endian else "<3i", *numbers)
        answer = {"geometry": geometry(numbers), "is_undefined": numbers == [-1] * 3}
        text, given = data.decode(errors="surrogateescape"), {"is_big_endian": is_big_endian}
        return Probe(rule, OUT, "unpack-geometry", f"{order}, {clause}", text, given, answer)

    yield (
        parent := packed("CG-CACHE-T", "every byte differs", [0x01828384, 0x05868788, -0x090A0B0C])
    )
    edges = [0, -(2**31), 2**31 - 1]
    for index, field in enumerate(_FIELDS):
        yield packed(
            "CG-CACHE-T", f"the {field} is 0 between the limits", edges[-index:] + edges[:-index]
        )
    for numbers in product((-1, 65535), repeat=3):
        fields = [field for field, number in zip(_FIELDS, numbers, strict=True) if number == -1]
        yield packed("CG-UNDEFINED", f"minus 1 in {', '.join(fields) or 'no field'}", list(numbers))
    yield packed("CG-UNDEFINED", "every field is 0", [0] * 3)
    yield packed("CG-UNDEFINED", "every field is minus 2", [-2] * 3)
    for length in (0, 8, 11, 13, 16, 24):
        yield parent.broken("CG-CACHE-T", f"{order}, {length} bytes", "\1" * length)
    for (called, byte), length in product((("zeros", "\0"), ("ones", "\udcff")), (4, 11, 13, 16)):
        yield parent.broken("CG-CACHE-T", f"{order}, {length} bytes of {called}", byte * length)
