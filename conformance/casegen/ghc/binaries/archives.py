"""Archives: names that say nothing of a member, long indexes, and many members."""

from collections.abc import Iterator
from functools import partial

from casegen.builder import Cases
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import EXEC, REL, archive
from casegen.ghc.packing import pack
from casegen.ghc.sweeps.objects import Small
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import Listing
from casegen.patches import patched

Member = tuple[str, bytes]
_PARTS = ["archives"]
_MACH_O, _COFF, _WRAPPED_BITCODE = b"\xcf\xfa\xed\xfe", b"\x64\x86", b"\xde\xc0\x17\x0b"
_FORMS = ["/", "/SYM64/", "__.SYMDEF SORTED", "__.SYMDEF_64"]


def _long(name: bytes, content: bytes, digits: int = 1) -> Member:
    return f"#1/{len(name):0{digits}}", name + content


def _one(variant: str) -> Probe:
    file = Listing(variant)
    file.add_centre("M_cc")
    return file.probe("GHC-ARCHIVE-MEMBERS", "")._replace(parts=_PARTS)


def _holding(one: Probe, what: str, members: list[Member]) -> Probe:
    """The archive of these members, of which some end with the one object."""
    count = sum(content.endswith(one.data or b"") for _, content in members)
    expected = one.expected | {"cost_centres": one.expected["cost_centres"] * count}
    return one._replace(what=what, data=archive(members), expected=expected)


def members(variant: str) -> Iterator[Probe]:
    one = _one(variant)
    elf, holding = one.data or b"", partial(_holding, one)
    others = [("a.o/", _MACH_O), ("b.obj/", _COFF), ("c.p_o/", b"text"), ("d.o/", b"")]
    yield holding("members that are named like objects and are none", [*others, ("e/", elf)])
    named = [("a.o", elf), _long(b"b.o", _MACH_O), ("c.o", _WRAPPED_BITCODE)]
    yield holding("BSD members that are named like objects and are none", named)
    short = [" /", " //", " #1/4", "__.symdef", "__.SYMDEF SORTE", "__.SYMDEF_32", "a.a/", "a.bc/"]
    long = [b"__.SYMDEF\0x", b"\0__.SYMDEF", b"__.SYMDEF ", b"__.SYMDEF SORTED2", b"#1/4", b"\0"]
    odd = [*((x, elf) for x in short), *(_long(x, elf, 3) for x in long)]
    for index in (0, len(short)):
        turned = odd[index:] + odd[:index]
        yield holding(f"objects whose names are nearly special, from the {index}th", turned)
    table = ("//", b"/\n//\n__.SYMDEF\n")
    names = [(f"/{at}", elf) for at in (0, 2, 5, 999)]
    yield holding("long names that are special or missing", [table, *names])
    yield holding("a long name and no table", [("/0", elf), ("#1/0", elf)])
    late = [_index("/", []), ("/", pack("s390x", "II", 1, 2**31)), ("a/", elf)]
    yield holding("a member after the index has its name", late)
    near = [b"!<thin>", b"!<thin>!", b"BC\xc0", b"\x7fELf", b"xBC\xc0\xde", b"x!<arch>\n"]
    texts = [(f"{index}/", near[index % len(near)]) for index in range(257)]
    yield holding("an object follows 257 texts", [*texts, _long(b"n" * (2**16 + 1), elf)])
    yield holding(
        "a text and an object with no records", [texts[0], ("a/", elf_files.elf(variant, REL))]
    )
    linked = Small(variant, EXEC).probe("GHC-ARCHIVE-MEMBERS", "a member is an executable")
    yield linked._replace(data=archive([("a/", linked.data or b"")]), parts=[*_PARTS, "linked"])

    yield (
        whole := holding("an object between texts of odd size", [texts[0], ("a/", elf), texts[2]])
    )
    data = whole.data or b""
    for what, wrong in {
        "a thin archive has no members": b"!<thin>\n",
        "a text lacks its padding before a header": data[: 8 + 67] + data[8 + 68 :],
        "a zero byte follows a size": patched(data, 8 + 49, b"\0"),
        "a newline ends the field of a size": patched(data, 8 + 57, b"\n"),
        "a header of zeros ends the archive": data + bytes(60),
        "a long name is 2^16 longer than its member": archive([("a/", elf), ("#1/65537", b"ab")]),
        "only texts that are named like objects": archive(others),
    }.items():
        yield Probe("GHC-ARCHIVE", what, wrong)
    yield Probe(
        "GHC-ELF", "the magic of an archive ends in CR", patched(data, 7, b"\r"), parts=_PARTS
    )


def _index(form: str, offsets: list[int]) -> Member:
    """Nothing follows its last offset."""
    code, count = "Q" if "64" in form else "I", len(offsets)
    if form.startswith("/"):
        return form, pack("s390x", f"{count + 1}{code}", count, *offsets)
    pairs = pack("i386", f"{2 * count}{code}", *(x for at in offsets for x in (0, at)))
    return form, pack("i386", code, len(pairs)) + pairs


def indexes(variant: str) -> Iterator[Probe]:
    one = _one(variant)
    rest = [("a.o/", one.data or b""), ("empty/", b"")]
    for number, form in enumerate(_FORMS):
        for count in (0, 1, 257):
            end = len(archive([_index(form, [0] * count), *rest]))
            offsets, what = [end - 60] * count, f"bare index {number} of {count} offsets"
            yield _holding(one, what, [_index(form, offsets), *rest])
            if count:
                data = archive([_index(form, [*offsets[1:], end]), *rest])
                yield Probe("GHC-ARCHIVE", f"{what} lists the end", data)
    data = archive([_index("/SYM64/", [2**63 + 8]), *rest])
    yield Probe("GHC-ARCHIVE", "an offset of an index has its top bit", data)


def identified(variant: str) -> Iterator[Probe]:
    answer, elf = {"format": "ghc-object", "variant": variant}, elf_files.elf(variant, REL)
    for what, before in {
        "a text named like an object": [("a.o/", _MACH_O)],
        "257 texts": [("a/", b"x")] * 257,
    }.items():
        data = archive([*before, ("b/", elf)])
        yield Probe(
            "GHC-IDENTIFY", f"the first ELF member follows {what}", data, answer, None, _PARTS
        )
    yield Probe("ID-UNKNOWN", "the magic of an archive ends in CR", patched(data, 7, b"\r"))
    alien = archive([("a/", patched(elf, 18, b"\xb7\xb7")), ("b/", elf)])
    yield Probe("GHC-ELF-TARGET", "the first ELF member is of no variant", alien, parts=_PARTS)


def add_unasked_variant(cases: Cases) -> None:
    """Any reader has to reject these, so they may be asked without a variant."""
    for first, second in ("i386", "armhf"), ("x86_64", "s390x"):
        data = archive(("a.o/", elf_files.elf(x, REL)) for x in (first, first, second))
        name, rule = (
            f"invalid/object/no-variant-and-members-of-{first}-and-{second}",
            "GHC-ELF-TARGET",
        )
        about = "No variant is given, and the last member is not of the first one's."
        cases.add(
            "decode", name, about, rule, data, format="ghc-object", rejected=rule, parts=_PARTS
        )


SWEEPS = [
    Sweep("decode", "ghc-object", members, ["i386"]),
    Sweep("decode", "ghc-object", indexes, ["armhf"]),
    Sweep("identify", "ghc-object", identified, ["armhf"]),
]
