"""Nodes of `ghc-ipe`, whose strings share their ends and whose frames take every plain form."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby

from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.medleys.layout import Scattered
from casegen.ghc.packers.pieces import Pieces
from casegen.ghc.packing import document, name_bytes, pack
from casegen.ghc.sweeps.provenance import TEXTS
from casegen.ghc.sweeps.sweep import Probe
from profspec.rules import RuleId
from profspec.values.scalars import Json

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_FIELDS = (TEXTS[0], "closure_type", *TEXTS[1:])
_FRAME_DEFECTS = ["is short", "is long", "needs a dictionary", "has a reserved bit", "is skippable"]


def _blocks(dice: Dice, data: bytes) -> bytes:
    """Raw blocks, some of them empty, and runs of one byte."""
    blocks = []
    for size in dice.split(len(data), dice.between(1, 4)):
        part, data = data[:size], data[size:]
        if dice.one_in(3) and part:
            blocks += [(1, len(list(run)), bytes([byte])) for byte, run in groupby(part)]
        else:
            blocks += [(0, size, part)]
    blocks += [(0, 0, b"")] * dice.one_in(3)
    return b"".join(
        (size << 3 | kind << 1 | (index == len(blocks))).to_bytes(3, "little") + content
        for index, (kind, size, content) in enumerate(blocks, 1)
    )


def _frame(dice: Dice, data: bytes, defect: str = "") -> bytes:
    """With any header that RFC 8878 allows. One of the wrong length does not state its size."""
    data = {"is short": data[:-1], "is long": data + b"\0"}.get(defect, data)
    sizes = [(2, 4, len(data)), (3, 8, len(data)), (0, 0, 0)]
    sizes += [(0, 1, len(data)) if len(data) < 256 else (1, 2, len(data) - 256)]
    code, width, stated = (0, 0, 0) if defect in ("is short", "is long") else dice.choice(sizes)
    is_one_segment, has_checksum = width == 1 or (width > 1 and dice.one_in(2)), dice.one_in(2)
    dictionary = int(defect == "needs a dictionary")
    id_code = dice.between(dictionary, 3)
    flags = code << 6 | is_one_segment << 5 | has_checksum << 2 | id_code
    header = bytes([flags | 8 * (defect == "has a reserved bit")])
    header += bytes([dice.choice([0, 7, 0x58])]) * (not is_one_segment)
    header += dictionary.to_bytes(2**id_code // 2) + stated.to_bytes(width, "little")
    checksum = zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1})[-4:]
    skippable = b"\x50\x2a\x4d\x18\0\0\0\0" * (defect == "is skippable")
    return skippable + b"\x28\xb5\x2f\xfd" + header + _blocks(dice, data) + checksum * has_checksum


def _spelt(dice: Dice, value: Json) -> bytes:
    text = str(value).zfill(dice.choice([1, 2, 10])) if isinstance(value, int) else value
    return name_bytes(text) + b"\0"


class _Node:
    """`numbers` has the node's two offsets and then the entries' fields. `texts` goes by index."""

    def __init__(self, dice: Dice) -> None:
        self.dice, usual = dice, ["", "1", "01", *(dice.name() for _ in range(5))]
        infos, types = [0, dice.number(dice.bits), 8], [0, 1, 8, 10, dice.number(32)]
        self.entries: list[Json] = [
            {"info": hex(dice.choice(infos)), "closure_type": dice.choice(types)}
            | {key: dice.choice(usual) for key in TEXTS}
            for _ in range(dice.choice([0, 1, 2, 3, 5, 11]))
        ]
        self.keys: Json = {
            "layout": dice.choice(["9.10.1", "9.12"]),
            "is_compressed": dice.one_in(2),
        }
        self.keys |= {"next": hex(dice.choice(infos)), "entries": self.entries}
        self.keys |= {"unit": dice.choice(usual), "module": dice.choice(usual)}
        self.is_old = self.keys["layout"] == "9.10.1"
        values = [self.keys["unit"], self.keys["module"]]
        values += [entry[key] for entry in self.entries for key in _FIELDS]
        self.texts = {
            index: _spelt(dice, x)
            for index, x in enumerate(values)
            if self.is_old or not isinstance(x, int)
        }
        # Each string may be the end of a longer one, and the table need not end with a zero.
        heads = [b"", b"", b"9", b"\xc3", b"unused\0"]
        distinct = dice.shuffled(dict.fromkeys(self.texts.values()))
        self.table = b"".join(dice.choice(heads) + x for x in distinct) + dice.choice(heads)
        finders = [self.table.index, self.table.rindex]
        self.numbers = [
            dice.choice(finders)(self.texts[index]) if index in self.texts else x
            for index, x in enumerate(values)
        ]

    def pieces(self, frame_defects: dict[str, str] | None = None) -> Pieces:
        dice, (unit, module, *fields) = self.dice, self.numbers
        tables = {"entries": pack(dice.variant, f"{len(fields)}I", *fields), "strings": self.table}
        memory = Pieces(dice.variant, 3 - self.is_old, 0, start="node", cc_list=dice.number(64))
        node: Json = {"next": int(self.keys["next"], 16), "compressed": self.keys["is_compressed"]}
        node |= {"num_entries": len(self.entries), "tables": "tables"}
        for name, data in tables.items():
            node |= {name: name, f"len_{name}": len(data)}
            if self.keys["is_compressed"]:
                memory.put_bytes(name, _frame(dice, data, (frame_defects or {}).get(name, "")))
            else:
                memory.put_bytes(name, data or b"\xee")
        memory.put("node", "8WII", **node, ofs_unit=unit, ofs_module=module)
        infos = [int(x["info"], 16) for x in self.entries] or [1]
        memory.put_bytes("tables", pack(dice.variant, f"{len(infos)}W", *infos))
        return memory

    def image(self, frame_defects: dict[str, str] | None = None) -> bytes:
        memory = self.pieces(frame_defects)
        return Scattered(self.dice, memory).image(memory)


def _damaged(dice: Dice, node: _Node) -> Iterator[Probe]:
    wrong, index = deepcopy(node), dice.choice(list(node.texts))
    wrong.table += b"1"
    wrong.numbers[index] = dice.choice(
        [len(node.table), node.numbers[index] + 2 ** dice.choice([16, 31])]
    )
    yield Probe("GHC-IPE-STRING", "with a wrong offset", wrong.image())
    if node.is_old and node.entries:
        wrong, index = deepcopy(node), 3 + 6 * dice.below(len(node.entries))
        # The text that is no number is also the unit's, so a reader has met it before.
        wrong.numbers[0] = wrong.numbers[index] = len(node.table)
        wrong.table += dice.choice([b"1 ", b"1.0", b"1.", b"0b1", b"\xb1", b"9999999999"]) + b"\0"
        yield Probe("GHC-IPE-CLOSURE-TYPE", "with a wrong closure type", wrong.image())
    tables = ["strings", *["entries"] * bool(node.entries)]
    if node.keys["is_compressed"]:
        for defect in dice.in_turn(_FRAME_DEFECTS, 2):
            data = node.image({dice.choice(tables): defect})
            yield Probe("GHC-IPE-FRAME", f"with a frame that {defect}", data)
    memory, is_plain = node.pieces(), not node.keys["is_compressed"]
    layout = Scattered(dice, memory)
    name = dice.choice(["node", *tables * is_plain, *["tables"] * 2 * bool(node.entries)])
    data = layout.image(memory, memory.number(name) + dice.below(memory.size(name)))
    yield Probe("GHC-POINTER", "with a hole", data)
    last_end = max(node.numbers[index] + len(text) for index, text in node.texts.items())
    count = dice.choice([0, len(node.entries) - 1]) if node.entries else 1
    fields: list[tuple[RuleId, str, int]] = [("GHC-IPE-SIZE", "num_entries", count)]
    if is_plain:
        fields += [("GHC-IPE-STRING", "len_strings", dice.choice([0, last_end - 1]))]
    if not node.entries:
        fields += [("GHC-IPE-FLAG", "compressed", node.keys["is_compressed"] + 256)]
    for rule, key, value in fields:
        yield Probe(
            rule, f"with a wrong {key}", layout.image(deepcopy(memory).set("node", **{key: value}))
        )


def refusals(dice: Dice) -> Iterator[Probe]:
    """A name or an address that a writer cannot write, in any record of any kind of node."""
    sent = document("ghc-ipe", dice.variant, **_Node(dice).keys)
    record = dice.choice([sent, *sent["entries"]])
    address, names = ("next", ["unit", "module"]) if record is sent else ("info", TEXTS)
    parts = ["compression"] * sent["is_compressed"]
    if dice.bits == 32:
        record[address] = hex(dice.choice([2**32, 2**63]))
        yield Probe("GHC-WRITE-RANGE", "", input={"document": sent}, parts=parts)
    else:
        record[dice.choice(names)] = dice.choice(["\0", "1\0", "é\0a"])
        yield Probe("GHC-WRITE-STRING", "", input={"document": sent}, parts=parts)


def nodes(dice: Dice) -> Iterator[Probe]:
    node = _Node(dice)
    expected, parts = document("ghc-ipe", dice.variant, **node.keys), ["compression"]
    if node.keys["is_compressed"]:
        yield Probe("GHC-IPE-COMPRESSED", "", node.image(), expected, parts=parts)
    else:
        yield Probe("GHC-IPE-ENTRY", "", node.image(), expected)
    yield from _damaged(dice, node)


MEDLEYS = [medleys("decode", "ghc-ipe", nodes, 5), medleys("encode", "ghc-ipe", refusals, 6)]
