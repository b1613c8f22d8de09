"""Generated files with one change each, which breaks one rule and no other."""

import re

from profspec.errors import UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot import walk as w
from profspec.hotspot import writer
from profspec.hotspot.generate import Inventor, replay_text
from profspec.hotspot.reader import len_header
from profspec.hotspot.variants import Geometry, preset_params
from profspec.rules import RuleId
from profspec.values.scalars import Address, UInt64
from profspec.values.seeded import Seeded

_CELLS = re.compile(rb"( data \d+ )(0x.*?)( oops )")


def damage_object(
    rule: RuleId, random: Seeded, variant: str | None, size: int | None, options: Options
) -> bytes:
    inventor = Inventor(random, variant, options, is_replay=False)
    data = writer.encode(inventor.object(size, _victims()))
    geometry, start = inventor.geometry, len_header(inventor.variant)
    ofs_len_main = preset_params(inventor.variant)["ofs_len_main"]
    in_header = {
        "HS-OBJECT-SIZE": (2 * geometry.len_cell, len(data) + 8),
        "HS-MAIN-SIZE": (ofs_len_main, len(data)),
        "HS-AREA-OFFSETS": (ofs_len_main + 4, 0),
    }
    if rule not in in_header:
        return data[:start] + _damage_cells(rule, data[start:], geometry, random)
    offset, value = in_header[rule]
    return data[:offset] + value.to_bytes(4, geometry.byte_order) + data[offset + 4 :]


def damage_replay(
    rule: RuleId, random: Seeded, variant: str | None, size: int | None, options: Options
) -> bytes:
    """The second profile is damaged, so that the first still settles the layout."""
    inventor = Inventor(random, variant, options, is_replay=True)
    geometry, victims = inventor.geometry, _victims()
    if rule == "HS-REPLAY-NAMED":
        if not geometry.type_profile_width:
            raise UsageError(f"{rule} needs a receiver row, so a type-profile width above 0")
        victims.append(doc.VirtualCall(bci=30, receivers=[doc.Row(address=Address(0x1000_0000))]))
    text = replay_text(inventor.replay(size, victims))
    rows = text.splitlines(keepends=True)
    at = [number for number, row in enumerate(rows) if row.startswith(b"ciMethodData")][1]
    whole_file = {
        "HS-REPLAY-NAMED": text,
        "HS-REPLAY-END": text[:-1],
        "HS-REPLAY-WHOLE": b"".join(rows[:-1]),
        "HS-REPLAY-VERSION": b"version 3\n" + re.sub(rb"\Aversion.*\n", b"", text),
        "HS-REPLAY-CUT": b"".join(rows[:at]) + rows[at][: rows[at].index(b" oops ") - 1],
        "HS-REPLAY-LINES": text.decode().encode("utf-16-le").join([b"\xff\xfe", b""]),
    }
    if rule in whole_file:
        return whole_file[rule]
    rows[at] = _damage_line(rule, rows[at], geometry, random)
    return b"".join(rows)


def _victims() -> list[doc.Site]:
    return [
        doc.Counter(bci=1, count=UInt64(500)),
        doc.Counter(bci=5, count=UInt64(500)),
        doc.Jump(bci=9, taken=UInt64(500)),
        doc.MultiBranch(bci=12, default=doc.Arm(count=UInt64(20)), cases=[doc.Arm()]),
        doc.CallType(bci=25, count=UInt64(20), arguments=[doc.Argument(slot=0, null_seen=True)]),
    ]


def _damage_line(rule: RuleId, row: bytes, geometry: Geometry, random: Seeded) -> bytes:
    if rule == "HS-REPLAY-SYNTAX":
        return re.sub(rb" data (\d+)", lambda found: b" data %d" % (int(found[1]) + 1), row)
    if rule == "HS-REPLAY-ONE-JVM":
        return re.sub(rb" orig (\d+)", lambda found: b" orig %d 0" % (int(found[1]) + 1), row)
    if rule == "HS-REPLAY-INDEX":
        return re.sub(rb" oops (\d+)", lambda found: b" oops %d 0 Stray" % (int(found[1]) + 1), row)
    size, order = geometry.len_cell, geometry.byte_order

    def changed(found: re.Match[bytes]) -> bytes:
        cells = b"".join(int(word, 16).to_bytes(size, order) for word in found[2].split())
        cells = _damage_cells(rule, cells, geometry, random)
        words = (
            hex(int.from_bytes(cells[i : i + size], order)) for i in range(0, len(cells), size)
        )
        return found[1] + " ".join(words).encode() + found[3]

    return _CELLS.sub(changed, row)


def _damage_cells(rule: RuleId, cells: bytes, geometry: Geometry, random: Seeded) -> bytes:
    records, size = list(w.walk(cells, geometry)), geometry.len_cell
    _, counter, jump, switch, call = (record.position for record in records[:5])
    displacement = jump + w.fixed_size(w.JUMP, geometry) - size
    length = switch + w.fixed_size(w.MULTI_BRANCH, geometry) - size
    # Each patch is an offset, a size and a value. A header has its tag at 0, flags at 1, bci at 2.
    patches = {
        "HS-TAG": [(counter, 1, random.between(14, 255))],
        "HS-BOUNDS": [(length, size, 2 * len(cells))],
        "HS-LENGTH": [(length, size, -2 * random.between(1, 100))],
        "HS-LENGTH-SHAPE": [(jump, 1, w.CALL_TYPE), (displacement, size, 0)],
        "HS-RANGE": [(call + w.fixed_size(w.CALL_TYPE, geometry), size, random.between(256, 999))],
        "HS-DISPLACEMENT": [(displacement, size, size)],
        "HS-ORDER": [(counter, 1, w.PARAMETERS), (jump - size, size, 0)],
        "HS-BCI-ORDER": [(counter + 2, 2, 1)],
        "HS-FLAGS-KNOWN": [(counter + 1, 1, 0x80 if geometry.is_wide else 0x08)],
        "HS-BLANK": [(each.position + 2, 2, 1) for each in records if each.tag == w.ARG_INFO],
    }[rule]
    if not patches:
        raise UsageError(f"{rule} is about areas that a JDK 8 replay file does not hold")
    changed = bytearray(cells)
    for offset, width, value in patches:
        changed[offset : offset + width] = value.to_bytes(
            width, geometry.byte_order, signed=value < 0
        )
    return bytes(changed)
