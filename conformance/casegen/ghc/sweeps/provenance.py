"""Reading `ghc-ipe`: each field of the node and of an entry, and each table's frame."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from casegen.ghc.captured import UPSTREAM
from casegen.ghc.packers.pieces import Pieces, high_base
from casegen.ghc.packing import document, name_bytes, pack, word_bits
from casegen.ghc.sweeps import containers
from casegen.ghc.sweeps.sweep import NAMES, NESTED_NAMES, Probe, Sweep, edge, high_bits
from profspec.rules import RuleId
from profspec.values.scalars import Json

TEXTS = ("table_name", "type", "label", "file", "span")
_FIELDS = ("table_name", "closure_type", *TEXTS[1:])
_NO_NUMBERS = {
    "empty": "",
    "signed": "+1",
    "minus 0": "-0",
    "after a space": " 1",
    "before a newline": "1\n",
    "before a letter": "1a",
    "before a colon": "1:",
    "after a slash": "/1",
    "hexadecimal": "0x1",
    "an exponent": "1e1",
    "grouped": "1_0",
    "an Arabic digit": "\u0661",
    "11 digits": "00000000001",
    "2^32": str(2**32),
    "2^33 + 4": str(2**33 + 4),
}
_MAGIC = bytes.fromhex("28b52ffd")
_COMPRESSION = ["compression"]


def node(variant: str, turn: int = 0, count: int = 3, **keys: Json) -> Json:
    entries = [
        {"info": hex(edge(variant, "W", i)), "closure_type": edge(variant, "I", i + 1)}
        | {key: NAMES[(i + j) % len(NAMES)] for j, key in enumerate(TEXTS)}
        for i in range(turn, turn + count)
    ]
    names = {"unit": NAMES[turn % len(NAMES)], "module": NAMES[(turn + 1) % len(NAMES)]}
    usual = {"layout": "9.12", "is_compressed": False, "next": hex(edge(variant, "W", turn))}
    return document("ghc-ipe", variant, **usual | names | {"entries": entries} | keys)


def raw_frame(data: bytes) -> bytes:
    """A zstd frame that states its content's size, in one raw block."""
    header = _MAGIC + b"\xa0" + pack("i386", "I", len(data))
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


def pieces(
    meaning: Json,
    tail: bytes = b"",
    head: bytes = b"",
    offsets: dict[tuple[int, str], int] | None = None,
    frames: dict[str, Callable[[bytes], bytes]] | None = None,
) -> Pieces:
    """The string table lies between `head` and `tail`, and `offsets` count from the tail's start.

    Each is given by an entry's index, or -1 for the node, and a key.
    """
    variant, is_old = meaning["variant"], meaning["layout"] == "9.10.1"
    records = dict(enumerate(meaning["entries"])) | {-1: meaning}
    keys = [(-1, "unit"), (-1, "module"), *product(range(len(meaning["entries"])), _FIELDS)]
    texts = {(i, key): name_bytes(records[i][key]) + b"\0" for i, key in keys}
    table = head + b"".join(dict.fromkeys(texts.values()))
    numbers = {
        (i, key): records[i][key] if key == "closure_type" and not is_old else table.index(text)
        for (i, key), text in texts.items()
    } | {key: len(table) + offset for key, offset in (offsets or {}).items()}
    unit, module, *fields = numbers.values()
    tables = {"entries": pack(variant, f"{len(fields)}I", *fields), "strings": table + tail}
    memory = Pieces(variant, 2 if is_old else 3, high_base(variant), start="node", cc_list=7)
    values: Json = {"next": int(meaning["next"], 16), "compressed": int(meaning["is_compressed"])}
    values |= {"num_entries": len(meaning["entries"]), "tables": "tables"}
    for name, data in tables.items():
        values |= {name: name, f"len_{name}": len(data)}
    memory.put("node", "8WII", **values, ofs_unit=unit, ofs_module=module)
    infos = [int(each["info"], 16) for each in meaning["entries"]]
    memory.put_bytes("tables", pack(variant, f"{len(infos)}W", *infos))
    for name, data in tables.items():
        is_packed = meaning["is_compressed"]
        memory.put_bytes(name, (frames or {}).get(name, raw_frame)(data) if is_packed else data)
    # A reader that runs off the string table finds a terminator.
    memory.put_bytes("zeros", bytes(24))
    return memory


def valid(variant: str) -> Iterator[Probe]:
    for turn in range(5):
        meaning = node(variant, turn, layout=("9.12", "9.10.1")[turn % 2])
        data = pieces(meaning, tail=b"unused, and not ended").image()
        yield Probe("GHC-IPE-ENTRY", f"fields at edges, turn {turn}", data, meaning)
    meaning = node(variant, count=0)
    data = pieces(meaning).set("node", tables=0, entries=1).image()
    yield Probe("GHC-POINTER", "tables of no bytes are not followed", data, meaning)
    meaning = node(variant, next=hex(high_base(variant)))
    data = pieces(meaning, head=b"\xee" * 2**17).image()
    yield Probe("GHC-IPE-NODE", "offsets past 2^17, and next is the node", data, meaning)
    yield from containers.odd_images(partial(pieces, node(variant)), node(variant), "strings")


def repeats(variant: str) -> Iterator[Probe]:
    """Entries that are the same, or blank, and texts that hold each other or a closure type."""
    first, second = (
        {"info": "0x10", "closure_type": number} | dict(zip(TEXTS, names, strict=True))
        for number, names in ((1, NESTED_NAMES[:5]), (12, NESTED_NAMES[4:]))
    )
    blank = {"info": "0x0", "closure_type": 0} | dict.fromkeys(TEXTS, "")
    entries = [blank, first, first, blank, second, first, blank]
    for layout in ("9.10.1", "9.12"):
        meaning = node(variant, layout=layout, entries=entries, unit="ab", module="ab")
        what = f"repeated and blank entries in {layout}"
        yield Probe("GHC-IPE-ENTRY", what, pieces(meaning).image(), meaning)


def damaged(variant: str) -> Iterator[Probe]:
    meaning, bits = node(variant), high_bits(variant)
    fresh = partial(pieces, meaning)
    yield Probe("GHC-IPE-NODE", "three entries at high addresses", fresh().image(), meaning)
    yield from containers.damaged_images(fresh())
    for name in ("node", "tables", "entries", "strings"):
        wild = containers.wild_pointers(fresh, "node", name) if name != "node" else ()
        for what, memory in (*containers.damaged_pieces(fresh, name), *wild):
            yield Probe("GHC-POINTER", what, memory.image())
    for bit in (1, 8, *bits):
        data = fresh().flip("node", "compressed", bit).image()
        yield Probe("GHC-IPE-FLAG", f"the flag is 2^{bit}", data)
    # With the second highest bit or the third, the product with 24 wraps to what it was.
    top = word_bits(variant)
    for key, flips in {"num_entries": [0, top - 3, top - 2], "len_entries": [0, 3, 4]}.items():
        for bit in (*flips, *bits):
            data = fresh().flip("node", key, bit).image()
            yield Probe("GHC-IPE-SIZE", f"bit {bit} of {key} is flipped", data)
    for bit in bits:
        data = fresh().flip("node", "len_strings", bit).image()
        yield Probe("GHC-LIMIT", f"bit {bit} of len_strings is set", data)
    places = [(-1, "unit"), (-1, "module"), *((i % 3, key) for i, key in enumerate(TEXTS))]
    for place, (what, offset) in product(places, {"is not ended": 0, "is at the end": 1}.items()):
        data = fresh(tail=b"1", offsets={place: offset}).image()
        yield Probe("GHC-IPE-STRING", f"the {place[1]} {what}", data)
    memory = fresh(tail=b"1\0", offsets={(2, "span"): 0})
    memory.set("node", len_strings=memory.size("strings") - 1)
    *before, (at, table), after = memory.ranges()
    data = memory.image([*before, (at, table[:1]), (at + 1, table[1:]), after])
    yield Probe("GHC-IPE-STRING", "a table of two ranges ends before a terminator", data)


def degenerate(variant: str) -> Iterator[Probe]:
    blank = {"info": "0x0", "closure_type": 0} | dict.fromkeys(TEXTS, "")
    meaning = node(variant, entries=[blank], unit="", module="")
    data = pieces(meaning).set("node", tables="zeros", entries="zeros", strings="zeros").image()
    yield Probe("GHC-IPE-NODE", "all three tables are the same bytes", data, meaning)
    empty = node(variant, count=0)
    yield Probe("GHC-IPE-NODE", "a node of only names", pieces(empty).image(), empty)
    for key in ("unit", "module"):
        data = pieces(empty, tail=b"1", offsets={(-1, key): 0}).image()
        yield Probe("GHC-IPE-STRING", f"no entries, and the {key} is not ended", data)


def closure_types(variant: str) -> Iterator[Probe]:
    def spelt(text: str, index: int = 1, end: bytes = b"\0") -> bytes:
        tail, offsets = text.encode() + end, {(index, "closure_type"): 0}
        return pieces(node(variant, layout="9.10.1"), tail, offsets=offsets).image()

    for text in ("0", "0000000019", "010"):
        meaning = node(variant, layout="9.10.1")
        meaning["entries"][1]["closure_type"] = int(text)
        yield Probe("GHC-IPE-CLOSURE-TYPE", f"the closure type {text}", spelt(text), meaning)
    for index, (what, text) in enumerate(_NO_NUMBERS.items()):
        yield Probe("GHC-IPE-CLOSURE-TYPE", f"a closure type is {what}", spelt(text, index % 3))
    yield Probe("GHC-IPE-STRING", "a closure type is not ended", spelt("1", end=b""))


def wordy(variant: str) -> Json:
    """A node with enough text that zstd uses Huffman and FSE tables for it."""
    meaning = node(variant, count=80, is_compressed=True)
    for index, entry in enumerate(meaning["entries"]):
        entry |= {"table_name": f"Main_f{index * 37 % 101}_info", "span": f"{index**2}:{index % 7}"}
    return meaning


def real_frames(variant: str) -> Iterator[Probe]:
    stored = {name: (UPSTREAM / f"ipe-{name}.zst").read_bytes() for name in ("entries", "strings")}
    memory = pieces(wordy(variant))
    for name, frame in stored.items():
        memory.put_bytes(name, frame)
    what = "frames from the zstd library"
    yield Probe("GHC-IPE-COMPRESSED", what, memory.image(), wordy(variant), parts=_COMPRESSION)


def frames(variant: str) -> Iterator[Probe]:
    def then_another(data: bytes) -> bytes:
        return raw_frame(data) + raw_frame(b"more")

    for count in (0, 3):
        meaning = node(variant, count=count, layout="9.10.1", is_compressed=True)
        memory = pieces(meaning, frames=dict.fromkeys(("entries", "strings"), then_another))
        single = [(at + i, x[i : i + 7]) for at, x in memory.ranges() for i in range(0, len(x), 7)]
        what, data = f"{count} entries, and a frame after each frame", memory.image(single)
        yield Probe("GHC-IPE-COMPRESSED", what, data, meaning, parts=_COMPRESSION)
    fresh = partial(pieces, meaning, b"\0")
    yield Probe(
        "GHC-IPE-COMPRESSED", "frames of one block", fresh().image(), meaning, None, _COMPRESSION
    )
    wrong: dict[str, Callable[[bytes], bytes]] = {
        "holds a byte too few": lambda data: raw_frame(data[:-1]),
        "holds a byte too many": lambda data: raw_frame(data + b"\0"),
        "is two frames": lambda data: raw_frame(data[:8]) + raw_frame(data[8:]),
        "is not packed": lambda data: data,
        "has another magic": lambda data: b")" + raw_frame(data)[1:],
        "misstates its size": lambda data: raw_frame(data + b"\0")[:9] + raw_frame(data)[9:],
        "has a wrong checksum": lambda data: _MAGIC + b"\xa4" + raw_frame(data)[5:] + b"sum!",
    }
    for name in ("entries", "strings"):
        for what, frame in wrong.items():
            data = fresh(frames={name: frame}).image()
            yield Probe("GHC-IPE-FRAME", f"the frame of {name} {what}", data)
        yield Probe("GHC-IPE-FRAME", f"the frame of {name} is cut", fresh().cut(name).image())
        yield Probe("GHC-POINTER", f"the frame of {name} is at 0", fresh().move(name, 0).image())
    for bit in (1, high_bits(variant)[0]):
        data = fresh().flip("node", "compressed", bit).image()
        yield Probe("GHC-IPE-FLAG", f"the flag is 1 more than 2^{bit}", data)


def inline_node(variant: str, turn: int = 0, count: int = 3, **keys: Json) -> Json:
    return node(variant, turn, count, **{"layout": "9.6", "unit": ""} | keys)


def inline_pieces(
    meaning: Json, tail: bytes = b"", offsets: dict[tuple[int, str], int] | None = None
) -> Pieces:
    """As `pieces`, in the layout 9.6. Entry i is the piece `entry i`."""
    variant, keys = meaning["variant"], (*_FIELDS[:4], "module", *_FIELDS[4:])
    entries = [each | {"module": meaning["module"]} for each in meaning["entries"]]
    texts = [meaning["module"], *(each[key] for each in reversed(entries) for key in keys)]
    table = b"".join(dict.fromkeys(name_bytes(text) + b"\0" for text in texts))
    memory = Pieces(variant, 6, high_base(variant), start="node", cc_list=7)
    following = int(meaning["next"], 16)
    memory.put("node", "WWW", next=following, strings="strings", num_entries=len(entries))
    for i, entry in enumerate(entries):
        fields: Json = {key: table.index(name_bytes(entry[key]) + b"\0") for key in keys}
        fields |= {key: len(table) + x for (at, key), x in (offsets or {}).items() if at == i}
        memory.put(f"entry {i}", "W8I", info=int(entry["info"], 16), **fields, padding=2**32 - 1)
    memory.base += 8
    memory.put_bytes("strings", table + tail)
    return memory


def inline(variant: str) -> Iterator[Probe]:
    def probe(rule: RuleId, what: str, memory: Pieces, meaning: Json = None) -> Probe:
        return Probe(rule, f"inline, {what}", memory.image(), meaning, parts=["inline"])

    for turn, count in enumerate((5, 1, 0)):
        meaning = inline_node(variant, turn, count)
        memory = inline_pieces(meaning, b"unused, and not ended")
        yield probe("GHC-IPE-INLINE", f"{count} entries", memory, meaning)
    for index, key in enumerate(_FIELDS):
        meaning = inline_node(variant, count=2)
        memory = inline_pieces(meaning, b"007\0", {(index % 2, key): 0})
        meaning["entries"][index % 2][key] = 7 if key == "closure_type" else "007"
        yield probe("GHC-IPE-INLINE", f"a {key} is the last string", memory, meaning)
    meaning = inline_node(variant, module="M")
    fresh = partial(inline_pieces, meaning)
    memory = fresh(b"M\0", {(1, "module"): 0})
    yield probe("GHC-IPE-MODULE", "the module is stored twice", memory, meaning)
    for index, name in enumerate(("N", "Mx", "")):
        memory = fresh(name.encode() + b"\0", {(index, "module"): 0})
        yield probe("GHC-IPE-MODULE", f"entry {index} has another module", memory)
    memory = fresh(b"1a\0", {(2, "closure_type"): 0})
    yield probe("GHC-IPE-CLOSURE-TYPE", "a closure type is no number", memory)
    yield probe("GHC-STRING", "the last string is not ended", fresh(b"1", {(1, "file"): 0}))
    yield probe("GHC-POINTER", "a string starts at the end", fresh(b"", {(1, "file"): 0}))
    yield probe("GHC-POINTER", "strings is null", fresh().set("node", strings=0))
    for name in ("node", "entry 2"):
        yield probe("GHC-POINTER", f"{name} lacks its last byte", fresh().cut(name))
    yield probe("GHC-LIMIT", "a string starts at 2^31", fresh().flip("entry 1", "label", 31))
    for key in ("table_name", "closure_type", "type", "module", "file", "span"):
        yield probe("GHC-LIMIT", f"a {key} starts at 2^31", fresh().flip("entry 2", key, 31))
    for bit in high_bits(variant):
        memory = fresh().flip("node", "num_entries", bit)
        yield probe("GHC-LIMIT", f"bit {bit} of num_entries is set", memory)


def inline_written(variant: str) -> Iterator[Probe]:
    def probe(what: str, expected: Json = None, **keys: Json) -> Probe:
        given = {"document": inline_node(variant, **keys)}
        return Probe("GHC-WRITE-INLINE", f"inline, {what}", None, expected, given, ["inline"])

    yield probe("the unit is main", inline_node(variant), unit="main")
    yield probe("with a unit", unit="base")
    yield probe("compressed", is_compressed=True)


SWEEPS = [
    Sweep("decode", "ghc-ipe", inline),
    Sweep("encode", "ghc-ipe", inline_written, ["x86_64"]),
    Sweep("decode", "ghc-ipe", valid),
    Sweep("decode", "ghc-ipe", repeats, ["x86_64", "armhf"]),
    Sweep("decode", "ghc-ipe", damaged, spread=6),
    Sweep("decode", "ghc-ipe", closure_types, spread=12),
    Sweep("decode", "ghc-ipe", degenerate, ["x86_64"]),
    Sweep("decode", "ghc-ipe", real_frames, ["x86_64", "i386"]),
    Sweep("decode", "ghc-ipe", frames, spread=12),
]
