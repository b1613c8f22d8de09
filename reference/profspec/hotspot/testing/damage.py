"""Generated files with one change each, which breaks one rule and no other."""

import re

from profspec.errors import UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo import writer
from profspec.hotspot.codec.mdo.header import len_header
from profspec.hotspot.codec.records.offsets import fixed_size, length_offset
from profspec.hotspot.codec.records.walk import walk
from profspec.hotspot.codec.schema import Schema, Tag, unread
from profspec.hotspot.testing.generate import Inventor, replay_text
from profspec.hotspot.variants import RecordLayout
from profspec.rules import RuleId
from profspec.schema import kaitai
from profspec.values.scalars import Address, UInt64
from profspec.values.seeded import Seeded

_RECORD_RULES: tuple[RuleId, ...] = (
    "HS-TAG", "HS-BOUNDS", "HS-LENGTH", "HS-LENGTH-SHAPE", "HS-RANGE", "HS-DISPLACEMENT",
    "HS-ORDER", "HS-BCI-ORDER", "HS-BLANK", "HS-FLAGS-KNOWN",
)  # fmt: skip
OBJECT_RULES: list[RuleId] = [*_RECORD_RULES, "HS-OBJECT-SIZE", "HS-MAIN-SIZE", "HS-AREA-OFFSETS"]
REPLAY_RULES: list[RuleId] = [
    *_RECORD_RULES, "HS-REPLAY-LINES", "HS-REPLAY-SYNTAX", "HS-REPLAY-CUT", "HS-REPLAY-END",
    "HS-REPLAY-ONE-JVM", "HS-REPLAY-INDEX", "HS-REPLAY-NAMED", "HS-REPLAY-WHOLE",
    "HS-REPLAY-VERSION",
]  # fmt: skip
_CELLS = re.compile(rb"( data \d+ )(0x.*?)( oops )")


def damage_object(
    rule: RuleId, random: Seeded, variant: str | None, size: int | None, options: Options
) -> bytes:
    inventor = Inventor(random, variant, options, is_replay=False)
    data = writer.encode(inventor.object(size, _victims()))
    layout, start = inventor.layout, len_header(inventor.variant)
    if rule in _RECORD_RULES:
        return data[:start] + _damage_cells(rule, data[start:], layout, inventor.random)
    header = unread(Schema.ObjectHeader, data, layout, inventor.variant)
    header._read()
    if rule == "HS-OBJECT-SIZE":
        header.len_object += 8
    elif rule == "HS-MAIN-SIZE":
        header.len_main = len(data)
    else:
        header.ofs_parameters = 0
    header._check()
    return kaitai.write(header, start) + data[start:]


def damage_replay(
    rule: RuleId, random: Seeded, variant: str | None, size: int | None, options: Options
) -> bytes:
    """The second profile is damaged, so that the first still settles the layout."""
    inventor = Inventor(random, variant, options, is_replay=True)
    layout, victims = inventor.layout, _victims()
    if rule == "HS-REPLAY-NAMED":
        if not layout.type_profile_width:
            raise UsageError(f"{rule} needs a receiver row, so a type-profile width above 0")
        victims.append(doc.VirtualCall(bci=30, receivers=[doc.Row(address=Address(0x1000_0000))]))
    text = replay_text(inventor.replay(size, victims))
    lines = text.splitlines(keepends=True)
    at = [number for number, line in enumerate(lines) if line.startswith(b"ciMethodData")][1]
    whole_file = {
        "HS-REPLAY-NAMED": text,
        "HS-REPLAY-END": text[:-1],
        "HS-REPLAY-WHOLE": b"".join(lines[:-1]),
        "HS-REPLAY-VERSION": b"version 3\n" + re.sub(rb"\Aversion.*\n", b"", text),
        "HS-REPLAY-CUT": b"".join(lines[:at]) + lines[at][: lines[at].index(b" oops ") - 1],
        "HS-REPLAY-LINES": b"\xff\xfe" + text.decode().encode("utf-16-le"),
    }
    if rule in whole_file:
        return whole_file[rule]
    lines[at] = _damage_line(rule, lines[at], layout, inventor.random)
    return b"".join(lines)


def _victims() -> list[doc.Site]:
    """The records with which a damaged profile begins, so that each rule has one to spoil."""
    return [
        doc.Counter(bci=1, count=UInt64(500)),
        doc.Counter(bci=5, count=UInt64(500)),
        doc.Jump(bci=9, taken=UInt64(500)),
        doc.MultiBranch(bci=12, default=doc.Arm(count=UInt64(20)), cases=[doc.Arm()]),
        doc.CallType(bci=25, count=UInt64(20), arguments=[doc.Argument(slot=0, null_seen=True)]),
    ]


def _damage_line(rule: RuleId, line: bytes, layout: RecordLayout, random: Seeded) -> bytes:
    if rule == "HS-REPLAY-SYNTAX":
        return re.sub(rb" data (\d+)", lambda found: b" data %d" % (int(found[1]) + 1), line)
    if rule == "HS-REPLAY-ONE-JVM":
        return re.sub(rb" orig (\d+)", lambda found: b" orig %d 0" % (int(found[1]) + 1), line)
    if rule == "HS-REPLAY-INDEX":
        return re.sub(
            rb" oops (\d+)", lambda found: b" oops %d 0 Stray" % (int(found[1]) + 1), line
        )

    def changed(found: re.Match[bytes]) -> bytes:
        cells = layout.pack([int(word, 16) for word in found[2].split()])
        damaged = layout.unpack(_damage_cells(rule, cells, layout, random))
        return found[1] + " ".join(map(hex, damaged)).encode() + found[3]

    return _CELLS.sub(changed, line)


def _damage_cells(rule: RuleId, cells: bytes, layout: RecordLayout, random: Seeded) -> bytes:
    records, size = list(walk(cells, layout)), layout.len_cell
    _, counter, jump, switch, call = (record.position for record in records[:5])
    displacement = jump + fixed_size(Tag.jump, layout) - size
    length = switch + length_offset(Tag.multi_branch, layout)
    # Each patch is an offset, a size and a value. A header has its tag at 0, flags at 1, bci at 2.
    patches = {
        "HS-TAG": [(counter, 1, random.between(14, 255))],
        "HS-BOUNDS": [(length, size, 2 * len(cells))],
        "HS-LENGTH": [(length, size, -2 * random.between(1, 100))],
        "HS-LENGTH-SHAPE": [(jump, 1, Tag.call_type), (displacement, size, 0)],
        "HS-RANGE": [(call + fixed_size(Tag.call_type, layout), size, random.between(256, 999))],
        "HS-DISPLACEMENT": [(displacement, size, size)],
        "HS-ORDER": [(counter, 1, Tag.parameters_type), (jump - size, size, 0)],
        "HS-BCI-ORDER": [(counter + 2, 2, 1)],
        "HS-FLAGS-KNOWN": [(counter + 1, 1, 0x80 if layout.is_wide else 0x08)],
        "HS-BLANK": [(each.position + 2, 2, 1) for each in records if each.tag == Tag.arg_info],
    }[rule]
    if not patches:
        raise UsageError(f"{rule} is about areas that a JDK 8 replay file does not hold")
    changed = bytearray(cells)
    for offset, width, value in patches:
        new = value.to_bytes(width, layout.byte_order, signed=value < 0)
        changed[offset : offset + width] = new
    return bytes(changed)
