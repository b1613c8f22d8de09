"""Archives of random units, among members whose names and bytes are nearly special."""

from collections.abc import Iterator
from itertools import accumulate

from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.medleys.linker import File
from casegen.ghc.medleys.objects import damaged_file
from casegen.ghc.medleys.units import Unit
from casegen.ghc.packers.elf_files import ALLOC, CORE, DYN, PROGBITS, REL, WRITE, Section, elf
from casegen.ghc.packers.linkable import Headers
from casegen.ghc.packing import VARIANTS, document, pack
from casegen.ghc.sweeps.sweep import Probe
from casegen.patches import patched
from profspec.rules import RuleId

_GNU_NAMES = [
    "a.o/",
    "a.o/",
    "a b/",
    "text.txt/",
    "/0",
    "/4",
    "#1/",
    "__.SYMDEF/",
    "SYM64/",
    "fifteen-letters/",
    "é/",
]
_BSD_NAMES = [
    "a.o",
    "a.o",
    "a.txt",
    "#1",
    "__.SYMDEF.o",
    "__.SYMDEF_6",
    "x__.SYMDEF",
    "sixteen--letters",
    "é",
]
_GNU_INDEXES = ["/", "/SYM64/"]
_BSD_INDEXES = ["__.SYMDEF", "__.SYMDEF SORTED", "__.SYMDEF_64", "__.SYMDEF_64 SORTED"]
_TEXTS = [b"", b"\n", b"\x7f", b"ELF", b"\0\x7fELF", b" !<arch>\n", b"!<arch>", b"BC", b"`\n" * 31]
_LONG_NAMES = [b"a/\n\nlong/\n", b"!<arch>\n/\n", b"BC\xc0\xdelong/\n"]
_LISTS = ("cost_centres", "stacks", "static_closures")
_PARTS = ["archives"]


class _Archive:
    """An archive's form and its own tables."""

    def __init__(self, dice: Dice, is_bsd: bool) -> None:
        self.dice, self.is_bsd = dice, is_bsd
        self.index = dice.choice(["", *(_BSD_INDEXES if self.is_bsd else _GNU_INDEXES)])
        self.names = b"" if self.is_bsd else self.member(dice.choice(_LONG_NAMES), "//")

    def member(self, content: bytes, name: str = "") -> bytes:
        dice = self.dice
        text = (name or dice.choice(_BSD_NAMES if self.is_bsd else _GNU_NAMES)).encode("latin-1")
        if not content.startswith(b"\x7fELF"):
            # The tools refuse a member that is named like an object and is none.
            text = text.replace(b".o", b".s")
        if self.is_bsd and (len(text) > 16 or dice.one_in(2)):
            text = b"" if not name and dice.one_in(6) else text + bytes(dice.choice([0, 1, 4]))
            text, content = b"#1/%d" % len(text), text + content
        ignored = dice.choice([b"0 ", b"  ", b"`\n", b"\0\xff", b"-1"]) * 16
        size = str(len(content)).zfill(dice.choice([1, 1, 5, 10])).ljust(10).encode()
        return text.ljust(16) + ignored + size + b"`\n" + content + dice.garbage(len(content) % 2)

    def joined(self, members: list[bytes], is_last_listed: bool = False) -> bytes:
        """The index lists any members, in any order and any number of times."""
        start = b"!<arch>\n"
        if not self.index:
            return start + self.names + b"".join(members)
        listed = self.dice.some(range(len(members)), 0, 4) + [len(members) - 1] * is_last_listed
        blank = self.member(table := self._table([0] * len(listed)), self.index)
        offsets = list(accumulate(map(len, members), initial=len(start + blank + self.names)))
        filled = self._table([offsets[x] for x in self.dice.shuffled(listed)])
        before, _, after = blank.rpartition(table)
        return start + before + filled + after + self.names + b"".join(members)

    def _table(self, offsets: list[int]) -> bytes:
        code, count = "Q" if "64" in self.index else "I", len(offsets)
        if not self.is_bsd:
            return pack("s390x", f"{count + 1}{code}", count, *offsets) + b"symbol\0" * count
        pairs = pack("i386", f"{2 * count}{code}", *(x for at in offsets for x in (0, at)))
        return pack("i386", code, len(pairs)) + pairs + pack("i386", code, 8) + b"symbols\0"


def _bad_members(dice: Dice, archive: _Archive) -> list[Probe]:
    """Each probe's data is a member that spoils any archive."""
    unit = Unit(dice, REL, 1)
    inner, text = damaged_file(dice, unit), archive.member(b"text")
    headers = Headers(dice.variant, File(unit).to_bytes())
    stripped = elf(dice.variant, REL, [Section(PROGBITS, b"data", ALLOC | WRITE)])
    contents: list[tuple[RuleId, str, bytes]] = [
        ("GHC-ARCHIVE", "bitcode", b"BC\xc0\xde" + dice.garbage(dice.below(2))),
        ("GHC-ARCHIVE", "an archive", b"!<arch>\n"),
        ("GHC-ELF", "only the magic", b"\x7fELF"),
        ("GHC-ELF-TARGET", "a core", headers.set("type", CORE)),
        ("GHC-ELF-TARGET", "an unknown machine", headers.set("machine", 183)),
        ("GHC-STRIPPED", "a stripped object", stripped),
    ]
    return [
        *(Probe(rule, f"with {what}", archive.member(x)) for rule, what, x in contents),
        inner._replace(data=archive.member(inner.data or b"")),
        Probe("GHC-ARCHIVE", "with a wrong end of a header", patched(text, 58, b"\n`")),
        Probe("GHC-ARCHIVE", "with a tab after a size", b"a".ljust(48) + b"0\t".ljust(10) + b"`\n"),
    ]


def archives(dice: Dice) -> Iterator[Probe]:
    archive, kinds = _Archive(dice, dice.one_in(2)), dice.some([*[REL] * 7, DYN], 1, 3)
    files: list[File | bytes] = [File(Unit(dice, x, 1)) for x in kinds]
    contents = dice.shuffled([*files, *dice.some(_TEXTS, 0, 3)])
    members = [archive.member(x.to_bytes() if isinstance(x, File) else x) for x in contents]
    members += [archive.member(b"", "a.o")] * dice.below(2)
    documents = [x.document() for x in contents if isinstance(x, File)]
    lists = {key: [x for each in documents for x in each[key]] for key in _LISTS}
    data, parts = archive.joined(members, is_last_listed=True), _PARTS + ["linked"] * (DYN in kinds)
    yield Probe(
        "GHC-ARCHIVE-MEMBERS", "", data, document("ghc-object", dice.variant, **lists), parts=parts
    )
    if dice.one_in(4):
        data = archive.joined([archive.member(x) for x in dice.some(_TEXTS, 1, 3)])
        yield Probe("GHC-ARCHIVE", "with no ELF member", data)
    if archive.index and dice.one_in(2):
        last = archive.member(b"text")
        data = archive.joined([*members, last], is_last_listed=True)[: -len(last)]
        yield Probe("GHC-ARCHIVE", "with a listed member cut off", data)
    for probe in dice.in_turn(_bad_members(dice, archive), 1):
        members.insert(dice.below(len(members) + 1), probe.data or b"")
        yield probe._replace(data=archive.joined(members), parts=[*parts, *probe.parts])


def headers(dice: Dice) -> Iterator[Probe]:
    """Only the first ELF member counts, whatever its name is."""
    name = dice.in_turn([*_BSD_NAMES, *_GNU_NAMES], 1)[0]
    archive = _Archive(dice, name in _BSD_NAMES)
    texts = [archive.member(x) for x in dice.some(_TEXTS, 0, 3)]
    first = archive.member(elf(dice.variant, dice.choice([REL, DYN])), name)
    other = archive.member(elf(dice.choice([x for x in VARIANTS if x != dice.variant]), REL))
    answer = {"format": "ghc-object", "variant": dice.variant}
    yield Probe("GHC-IDENTIFY", "", archive.joined([*texts, first, other]), answer, parts=_PARTS)
    if texts and dice.one_in(2):
        yield Probe("GHC-ARCHIVE", "with no ELF member", archive.joined(texts))


MEDLEYS = [
    medleys("decode", "ghc-object", archives, 5),
    medleys("identify", "ghc-object", headers, 5),
]
