"""Archives of each form, and `identify` of everything that has a header."""

from collections.abc import Iterator
from itertools import accumulate

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import archive
from casegen.ghc.packers.linkable import Headers, Link
from casegen.ghc.packers.pieces import tree_pieces
from casegen.ghc.packing import VARIANTS, pack
from casegen.ghc.sweeps import provenance, trees
from casegen.ghc.sweeps.objects import Small
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import Listing
from casegen.patches import patched
from profspec.values.scalars import Json

Members = list[tuple[str, bytes]]
_PARTS = ["archives"]
_INDEXES = ["/", "/SYM64/", "__.SYMDEF", "__.SYMDEF SORTED", "__.SYMDEF_64", "__.SYMDEF_64 SORTED"]
_OTHER_CODE = {"bitcode": b"BC\xc0\xde", "an archive": b"!<arch>\n", "thin": b"!<thin>\n"}
_NO_SIZES = {"signed": "+4", "two numbers": "4 4", "hexadecimal": "0x4", "a fraction": "4.0"}
_NO_SIZES |= {"followed by a letter": "4        x", "2^32 too large": str(2**32 + 4)}


def _three(variant: str) -> tuple[Members, Json]:
    """Objects whose names and symbols are in no order, and what they mean."""
    members, centres = [], []
    for name in "mza":
        file = Listing(variant)
        file.add_centre(f"M_{name}_cc")
        probe = file.probe("GHC-ARCHIVE", name)
        members.append((name, probe.data or b""))
        centres += probe.expected["cost_centres"]
    return members, probe.expected | {"cost_centres": centres}


def _member(name: str, data: bytes) -> tuple[str, bytes]:
    """With BSD's long name, if the name has a space."""
    return ("#1/20", name.encode().ljust(20, b"\0") + data) if " " in name else (name, data)


def _index(name: str, offsets: list[int]) -> tuple[str, bytes]:
    """The numbers that are no offsets are too large for any."""
    code, count = "Q" if "64" in name else "I", len(offsets)
    if name.startswith("/"):
        return name, pack("s390x", f"{count + 1}{code}", count, *offsets) + b"symbols\0"
    pairs = pack("i386", f"{2 * count}{code}", *(x for at in offsets for x in (2**20, at)))
    return _member(name, pack("i386", code, len(pairs)) + pairs + b"\x7f" * 16)


def _indexed(name: str, members: Members, order: list[int], step: int = 0) -> bytes:
    """`order` lists members, where 3 is the archive's end. `step` is added to the last offset."""
    sizes = [len(archive([each])) - 8 for each in [_index(name, order), *members]]
    offsets = [list(accumulate(sizes, initial=8))[1 + each] for each in order]
    return archive([_index(name, [*offsets[:-1], offsets[-1] + step]), *members])


def indexes(variant: str) -> Iterator[Probe]:
    members, expected = _three(variant)
    empty = expected | {"cost_centres": []}
    for number, name in enumerate(_INDEXES):
        what, data = f"index form {number}", archive([_index(name, [])])
        yield Probe("GHC-ARCHIVE-MEMBERS", f"{what} alone", data, empty, parts=_PARTS)
        data = _indexed(name, members, [0, 2, 1])
        yield Probe("GHC-ARCHIVE-MEMBERS", what, data, expected, parts=_PARTS)
        for place in range(3):
            order = [0, 1, 2]
            order[place] = 3
            data = _indexed(name, members, order)
            yield Probe("GHC-ARCHIVE", f"offset {place} of {what} is the end", data)
        far = 2**32 if "64" in name else 2**31
        data = _indexed(name, members, [0, 2, 1], far)
        yield Probe("GHC-ARCHIVE", f"an offset of {what} is far off", data)


def members(variant: str) -> Iterator[Probe]:
    objects, expected = _three(variant)
    data, empty = archive([("//", b"name/\n")]), expected | {"cost_centres": []}
    yield Probe("GHC-ARCHIVE-MEMBERS", "long names alone", data, empty, parts=_PARTS)
    others = [
        ("empty/", b""),
        ("a.elf/", b"\x7fEL"),
        ("b.bc/", b"BC\xc0\xdf"),
        ("#1/4", b"\x7fELF"),
    ]
    odd = [("//", b"\x7fELF/\n"), *others, ("/0", objects[0][1]), ("c.a/", b"!<arch>!")]
    odd += [_member("a b", objects[1][1]), ("#1/3", b"odd" + objects[2][1])]
    data = patched(archive(odd), 8 + 16, b"\xff" * 32)
    what = "members that only look like code, and a date of garbage"
    yield Probe("GHC-ARCHIVE-MEMBERS", what, data, expected, parts=_PARTS)

    whole = [*objects, ("text/", b"text")]
    data = archive(whole)
    yield Probe("GHC-ARCHIVE-MEMBERS", "three objects and a text", data, expected, parts=_PARTS)
    last = len(data) - 64
    wrong = {f"a size is {x}": patched(data, last + 48, y.encode()) for x, y in _NO_SIZES.items()}
    wrong["a size is blank"] = patched(data, last + 48, b" ")[:-4]
    wrong["a size is minus 0"] = patched(data, last + 48, b"-0")[:-4]
    wrong |= {f"byte {at} of a header differs": patched(data, last + at, b" ") for at in (58, 59)}
    wrong |= {f"a header has {size} bytes": data[: last + size] for size in (1, 59)}
    wrong["a text lacks a byte"] = data[:-1]
    for size in (5, 2**32 + 1):
        wrong[f"a name of {size} bytes in 4"] = patched(data, last, f"#1/{size}".encode().ljust(16))
    wrong["it is thin"] = patched(data, 2, b"thin")
    wrong["it has a text and tables"] = archive([_index("/", []), ("//", b""), whole[-1]])
    wrong["it has one empty member"] = archive([("empty/", b"")])
    for place, (what, code) in enumerate(_OTHER_CODE.items()):
        wrong[f"member {place} is {what}"] = archive([*whole[:place], ("x", code), *whole[place:]])
        wrong[f"a long name's member is {what}"] = archive([*whole, _member("a b", code)])
    yield from (Probe("GHC-ARCHIVE", what, damaged) for what, damaged in wrong.items())
    other = _three(VARIANTS[VARIANTS.index(variant) - 1])[0]
    for place in range(3):
        mixed = archive([*whole[:place], other[place], *whole[place + 1 :]])
        yield Probe("GHC-ELF-TARGET", f"member {place} is for another machine", mixed)
    cut = archive([objects[0], ("z", objects[1][1][:-2]), *whole[2:]])
    yield Probe("GHC-ELF", "a member's section table runs into the next", cut)


def hollow_members(variant: str) -> Iterator[Probe]:
    """A member that adds nothing neither ends the archive nor needs a byte after it."""
    objects, expected = _three(variant)
    for what, hollow in {
        "an empty member": ("empty/", b""),
        "an empty table of names": ("//", b""),
        "a long name with no content": _member("a b", b""),
        "an object with no records": ("none.o/", Listing(variant).to_bytes()),
    }.items():
        data = archive([hollow, objects[0], hollow, hollow, *objects[1:], hollow])
        what = f"{what} is first, between and last"
        yield Probe("GHC-ARCHIVE-MEMBERS", what, data, expected, parts=_PARTS)
    twice = expected | {"cost_centres": expected["cost_centres"] * 2}
    data = archive(objects * 2)
    yield Probe("GHC-ARCHIVE-MEMBERS", "each member is there twice", data, twice, parts=_PARTS)


def long_names(variant: str) -> Iterator[Probe]:
    objects, expected = _three(variant)
    sizes = zip((100, 257, 4097), objects, strict=True)
    data = archive((f"#1/{size}", b"n" * size + content) for size, (_, content) in sizes)
    yield Probe("GHC-ARCHIVE-MEMBERS", "names of up to 4097 bytes", data, expected, parts=_PARTS)


def unlike_members(variant: str) -> Iterator[Probe]:
    """Each list is joined by itself, though a member has nothing for the other lists."""
    members = []
    lists: Json = {"cost_centres": [], "stacks": [], "static_closures": []}
    for name, kinds in {"m": "csf", "z": "s", "y": "f", "b": "c", "a": "csf"}.items():
        file = Listing(variant)
        if "c" in kinds:
            file.add_centre("M_cc" if name == "m" else f"M_{name}_cc")
        if "s" in kinds:
            file.add_stack(f"M_{name}_cc_ccs")
        if "f" in kinds:
            ccs = f"M_{name}_cc_ccs" if "s" in kinds else "CCS_DONT_CARE"
            file.add_closure(f"M_{name}_closure", (Link("f"), Link(ccs)), ("f", ccs))
            # Only another member defines this stack, so the closure is not listed.
            file.add_closure(f"M_{name}2_closure", (Link("f"), Link("M_z_cc_ccs")), None)
        probe = file.probe("GHC-ARCHIVE-MEMBERS", "members with different kinds of record")
        members.append((name, probe.data or b""))
        lists = {key: found + probe.expected[key] for key, found in lists.items()}
    yield probe._replace(data=archive(members), expected=probe.expected | lists, parts=_PARTS)


def objects_identified(variant: str) -> Iterator[Probe]:
    answer = {"format": "ghc-object", "variant": variant}
    for what, kind in {"an executable": 2, "a library": 3, "an object": 1}.items():
        yield Probe("GHC-IDENTIFY", what, data := Small(variant, kind).to_bytes(), answer)
    other = Small(VARIANTS[VARIANTS.index(variant) - 1]).to_bytes()
    first = [_index("/", []), ("//", b"\x7fELF/\n"), ("text/", b"odd")]
    whole = archive([*first, _member("a b", data), ("other.o/", other)])
    yield Probe("GHC-IDENTIFY", "the first ELF member", whole, answer, parts=_PARTS)
    if variant == VARIANTS[0]:
        yield Probe("GHC-ARCHIVE", "no ELF member", archive(first))
    yield Probe("GHC-IDENTIFY", "an object with no records", Listing(variant).to_bytes(), answer)
    headers = Headers(variant, data := Listing(variant).to_bytes())
    yield Probe("ID-UNKNOWN", "another magic", patched(data, 3, b"G"))
    yield Probe("ID-UNKNOWN", "a core", headers.set("type", elf_files.CORE))
    yield Probe("GHC-ELF-TARGET", "an unknown machine", headers.set("machine", 183))


def _images_identified(format: str, variant: str, images: dict[str, bytes]) -> Iterator[Probe]:
    for what, data in images.items():
        yield Probe("GHC-IDENTIFY", what, data, {"format": format, "variant": variant})
    yield Probe("ID-UNKNOWN", "another magic", patched(data, 7, b"\0"))
    for key, at in {"version": 8, "content": 9, "target": 10}.items():
        yield Probe("GHC-IMAGE-HEADER", f"an unknown {key}", patched(data, at, b"\5"))


def trees_identified(variant: str) -> Iterator[Probe]:
    data = tree_pieces(trees.lone(variant)).image()
    images = {"no ranges": patched(data[:32], 12, bytes(4)), "one stack": data}
    return _images_identified("ghc-memory", variant, images)


def nodes_identified(variant: str) -> Iterator[Probe]:
    nodes = (provenance.node(variant, count=0, layout=each) for each in ("9.10.1", "9.12"))
    images = {f"the layout {x['layout']}": provenance.pieces(x).image() for x in nodes}
    return _images_identified("ghc-ipe", variant, images)


SWEEPS = [
    # An archive's own bytes are the same for every target.
    Sweep("decode", "ghc-object", indexes, ["x86_64"]),
    Sweep("decode", "ghc-object", hollow_members, ["x86_64"]),
    Sweep("decode", "ghc-object", long_names, ["i386"]),
    Sweep("decode", "ghc-object", unlike_members, ["x86_64", "i386"]),
    Sweep("decode", "ghc-object", members, spread=12),
    Sweep("identify", "ghc-object", objects_identified, spread=1),
    Sweep("identify", "ghc-memory", trees_identified, spread=1),
    Sweep("identify", "ghc-ipe", nodes_identified, spread=1),
]
