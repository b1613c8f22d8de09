"""Cases for reading, writing and identifying the three trace formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from casegen.cachegrind.common import CAPTURED, caches, case, counters, refused, swap
from casegen.store import Store, read
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Change, Data, Patch, StoredCase

_LARGE = {"caches": caches("32768,8,64", "32768,8,64", "8388608,16,64")}
_BANNER = "==7== Lackey, an example Valgrind tool\n==7== Command: ./a\n==7== \n"
_END = "==7== \n==7==   guest instrs:  1\n"
_LONGEST_LINE = 2**22


@dataclass(frozen=True)
class _Meaning:
    """Records, each with the number of levels that it misses in large caches."""

    format: str
    records: list[tuple[str, int, int, int]]

    def document(self) -> Json:
        records = [{"kind": k, "address": hex(a), "size": size} for k, a, size, _ in self.records]
        return {"format": self.format, "variant": None, "records": records}

    def answer(self) -> Json:
        return counters([(kind, missed) for kind, _, _, missed in self.records])


# In each, the last record hits only if the size before it was read rightly.
_LACKEY = _Meaning(
    "lackey",
    [
        ("I", 0x401A00, 7, 2),
        ("L", 0x1FFEFFFD48, 8, 2),
        ("M", 0x407130, 16, 2),
        ("S", 0x407171, 16, 2),
        ("L", 0x407180, 1, 0),
    ],
)
_PLAIN = "I  00401a00,7\n L 1ffefffd48,8\n M 00407130,16\n S 00407171,16\n L 00407180,1\n"
_DIN = _Meaning(
    "din", [("I", 0x401A00, 4, 2), ("L", 0x1FFEFFFD7C, 4, 2), ("S", 0x1FFEFFFD80, 4, 2)]
)
_DIN_TEXT = "2 401a00\n0 1ffefffd7c\n1 1ffefffd80\n"
_XDIN = _Meaning(
    "xdin", [("I", 0x401A00, 7, 2), ("S", 0x1FFEFFFD31, 16, 2), ("L", 0x1FFEFFFD40, 10, 0)]
)
_XDIN_TEXT = "i 401a00 7\nw 1ffefffd31 10\nr 1ffefffd40 a\n"


def cases(store: Store) -> Iterator[StoredCase]:
    yield from _lackey_logs()
    yield from _captured_logs()
    yield from _typed_lackey()
    yield from _damaged_lackey()
    yield from _typed_in_a_log()
    yield from _processes()
    yield from _dinero()
    yield from _long_lines(store)
    yield from _written()


def _valid(
    meaning: _Meaning, name: str, rules: str, about: str, text: str | Data, **fields: Json
) -> Iterator[StoredCase]:
    """A reader and a simulator are both asked, as either may be claimed alone."""
    fields["data"] = Data(text=text) if isinstance(text, str) else text
    heading = meaning.format, f"{meaning.format}/{name}", about, rules
    yield case("decode", *heading, expected=meaning.document(), **fields)
    yield case("simulate", *heading, input=_LARGE, expected=meaning.answer(), **fields)


def _damaged(
    parent: str, name: str, rule: str, about: str, change: Change, **fields: Json
) -> Iterator[StoredCase]:
    format = parent.partition("/")[0]
    for op, given in (("decode", {}), ("simulate", _LARGE)):
        heading = format, f"{format}/invalid/{name}", about, rule
        made = case(op, *heading, origin="damaged", input=given, change=change, **fields)
        yield refused(made, f"cachegrind/{op}/{parent}")


def _writer(meaning: _Meaning, name: str, rules: str, about: str) -> StoredCase:
    given = {"document": meaning.document()}
    return case("encode", meaning.format, f"{meaning.format}/{name}", about, rules, input=given)


def _before_store(text: str) -> str:
    return _BANNER + _PLAIN.replace(" S ", f"{text} S ")


def _lackey_logs() -> Iterator[StoredCase]:
    yield from _valid(_LACKEY, "plain", "LACKEY-RECORD", "One record of each kind.", _PLAIN)
    top = _Meaning("lackey", [("L", 2**64 - 8, 8, 2), ("S", 0x1000, 65535, 2)])
    yield _writer(top, "largest-size", "TRACE-WRITE", "The last byte; the largest size.")
    text = " L fffffffffffffff8,8\n S 00001000,65535\n"
    yield from _valid(
        top, "limits", "TRACE-RANGE TRACE-SIZE", "The last byte; the largest size.", text
    )
    log = _BANNER + _PLAIN + _END
    yield from _valid(_LACKEY, "log", "LACKEY-MESSAGE", "A banner, and statistics.", log)
    about, text = "The count is above the fetches.", log.replace("  1\n", "  1,000\n")
    yield from _valid(_LACKEY, "high-count", "LACKEY-PROCESS LACKEY-COUNT", about, text)
    for name, about, line in (
        ("warning", "A warning between records.", "--7-- warning: L3 cache found\n"),
        ("command", "A message ends like a record.", "==7== Command: ./a L 00401000,7\n"),
        (
            "stamp",
            "A stamped message ends like a record.",
            "--00:00:00:01.250 7-- a L 00401000,7\n",
        ),
        ("superblock", "SB is no store.", "SB 00401000\n"),
    ):
        yield from _valid(_LACKEY, name, "LACKEY-MESSAGE", about, _before_store(line))
    for name, rule, about, output in (
        ("prose", "OUTPUT", "Output starts with a kind.", "I am here\nS is 4, M is 5\n L shaped\n"),
        (
            "hex-words",
            "OUTPUT",
            "Output of hexadecimal words.",
            "I add 2 and 2\nI face it, too\nI\n",
        ),
        ("numbers", "OUTPUT", "Output with commas.", "1700000000,42\nx 1,2\ntotal M 1,000\ni 5\n"),
        ("pairs", "OUTPUT", "A word or a decimal number, and a count.", "facade,12\n123456,7\n"),
        ("like-typed", "OUTPUT", "Like typed records.", "S 1,250 rows\nL 10,4\nM 0x00407000,8\n"),
        ("glued", "GLUED", "Output with no line end.", "no newline"),
        ("glued-kind", "GLUED", "Glued output that is itself a kind.", "I "),
        ("glued-rule", "GLUED", "Glued output that starts like a message.", "==== 50% "),
        ("glued-hashes", "GLUED", "In a log, # starts no comment before a record.", "####"),
        ("glued-client", "GLUED", "A client request prints with no line end.", "**7** phase two"),
    ):
        text = _before_store(output)
        yield from _valid(_LACKEY, name, f"LACKEY-{rule}", about, text, parts=["program-output"])


def _records_in(file: str) -> _Meaning:
    """The records of a log that Lackey wrote to a file of its own."""
    found = re.findall(r"^ ?([ILSM])  ?(\w+),(\d+)$", read(CAPTURED / file).decode(), re.MULTILINE)
    return _Meaning("lackey", [(kind, int(at, 16), int(size), 0) for kind, at, size in found])


def _captured_logs() -> Iterator[StoredCase]:
    """`tiny` four times over. The clean log gives the records that the others hide."""
    tiny = _records_in("tiny.lackey.xz")
    yield _writer(tiny, "tiny", "TRACE-WRITE", "The records of a real log.")
    for name, file, rules, parts in (
        ("tiny", "tiny.lackey.xz", "LACKEY-RECORD LACKEY-MESSAGE", []),
        ("tiny-superblocks", "tiny.superblocks.txt", "LACKEY-MESSAGE", []),
        ("tiny-stderr", "tiny.stderr.txt", "LACKEY-GLUED LACKEY-OUTPUT", ["program-output"]),
        ("tiny-quiet", "tiny.quiet.txt", "LACKEY-OUTPUT LACKEY-SYNTAX", ["program-output"]),
    ):
        about, data = f"Lackey's own log, {file}.", Data(file=f"captured/{file}")
        fields = {"origin": "captured", "data": data, "parts": parts}
        yield case(
            "decode", "lackey", f"lackey/{name}", about, rules, expected=tiny.document(), **fields
        )
        identity = {"format": "lackey", "variant": None}
        yield case("identify", "lackey", name, about, "IDENTIFY", expected=identity, **fields)


def _typed_lackey() -> Iterator[StoredCase]:
    for name, rule, about, text in (
        ("crlf", "TRACE-LINES", "Lines end in CRLF.", _PLAIN.replace("\n", "\r\n")),
        ("cr", "TRACE-LINES", "Lines end in CR.", _PLAIN.replace("\n", "\r")),
        ("bom", "TRACE-LINES", "A byte-order mark.", "\ufeff" + _PLAIN.replace("I  00", "I ")),
        ("blank-lines", "TRACE-LINES", "Blank lines.", _PLAIN.replace("\n", "\n\n \t\n")),
        ("open-end", "TRACE-LINES", "No last line end.", _PLAIN.rstrip()),
        ("short", "LACKEY-TYPED", "Short addresses.", _PLAIN.replace(" 00", " ")),
        ("long", "LACKEY-TYPED", "Zeros beyond 16 digits.", _PLAIN.replace(" 00", " " + "0" * 14)),
        (
            "unindented",
            "LACKEY-TYPED",
            "One space.",
            _PLAIN.replace("\n ", "\n").replace("  ", " "),
        ),
        (
            "spaced",
            "LACKEY-TYPED",
            "Tabs and spaces.",
            _PLAIN.replace(" ", "\t").replace(",", " , "),
        ),
        ("letter-case", "LACKEY-TYPED", "The other letter case.", _PLAIN.swapcase()),
        ("padded-size", "LACKEY-TYPED", "Zeros before a size.", _PLAIN.replace(",", ",0000000")),
        ("0x", "LACKEY-TYPED", "Addresses with 0x.", _PLAIN.replace(" 00", " 0x")),
        (
            "notes",
            "LACKEY-TYPED",
            "Notes after the size.",
            _PLAIN.replace("\n", " miss eviction\n"),
        ),
        (
            "comments",
            "LACKEY-TYPED",
            "Comments.",
            "# L 10,1\n// 00,1\n" + _PLAIN.replace("\n", "# a\n"),
        ),
        (
            "commented-out",
            "LACKEY-TYPED",
            "Comments that end in the exact form.",
            "# L 00407000,8\n" + _PLAIN.replace("\n", " # was L 00407000,8\n"),
        ),
        (
            "log-notes",
            "LACKEY-TYPED",
            "Marked notes in a log.",
            _BANNER + _PLAIN.replace("\n", " // a\n"),
        ),
    ):
        yield from _valid(_LACKEY, name, rule, about, text, parts=["typed"])


def _damaged_lackey() -> Iterator[StoredCase]:
    log, store = _BANNER + _PLAIN + _END, " S 00407171,16\n"
    for name, rule, about, line in (
        ("size-0", "TRACE-SIZE", "The size is 0.", " S 00407171,0\n"),
        ("size-65536", "TRACE-SIZE", "The size is 65536.", " S 00407171,65536\n"),
        ("past-the-top", "TRACE-RANGE", "The last byte is at 2^64.", " S fffffffffffffff1,16\n"),
        ("17-digits", "TRACE-RANGE", "The address has 65 bits.", " S 10000000000407171,16\n"),
        ("no-size", "LACKEY-DAMAGED", "The size is gone.", " S 00407171,\n"),
        ("no-comma", "LACKEY-DAMAGED", "The comma is a space.", " S 00407171 16\n"),
        ("half-address", "LACKEY-DAMAGED", "The line ends in the address.", " S 1ffe\n"),
        ("only-prefix", "LACKEY-DAMAGED", "The line ends after the kind.", " S \n"),
        ("hex-size", "LACKEY-DAMAGED", "The size has a letter.", " S 00407171,1f\n"),
        ("negative-size", "LACKEY-DAMAGED", "The size has a sign.", " S 00407171,-16\n"),
        ("letter-after-size", "LACKEY-DAMAGED", "An X follows the size.", " S 00407171,16X\n"),
        ("short-in-a-log", "LACKEY-DAMAGED", "The address is not padded.", " S 10,16\n"),
        ("joined", "LACKEY-DAMAGED", "A line end is gone.", " S 00407171,16"),
        ("half-then-whole", "LACKEY-DAMAGED", "Half a record runs into the next.", " S 004"),
    ):
        yield from _damaged("lackey/log", name, rule, about, swap(log, store, line))
    noise = Patch(at=log.index(store) + len(store) - 1, hex="ff" * 80, replaces=0)
    about = "Bytes that are not UTF-8 follow the size."
    yield from _damaged("lackey/log", "noise", "LACKEY-DAMAGED", about, Change(patches=[noise]))
    for name, about, stub in (
        ("cut-after-i", "The log ends after the I of a further record.", "I"),
        ("cut-after-output", "The log ends after output and a prefix.", "doneI  "),
    ):
        yield from _damaged("lackey/log", name, "LACKEY-CUT", about, swap(log, _END, stub))
    for name, about, old, new in (
        ("other-pid", "Another process closes the log.", _END, _END.replace("7", "8")),
        ("second-banner", "A second banner follows records.", store, _BANNER + store),
        ("record-after-count", "A record follows the count.", _END, _END + store),
        ("low-count", "One fetch more than the count.", store, "I  00401a07,2\n" + store),
    ):
        yield from _damaged("lackey/log", name, "LACKEY-PROCESS", about, swap(log, old, new))
    start = log.index(store)
    for name, rule, about, end in (
        ("cut-in-size", "LACKEY-CUT", "The log ends inside a size of 16.", start + len(store) - 2),
        ("cut-in-address", "LACKEY-CUT", "The log ends inside an address.", start + 5),
        ("cut-in-prefix", "LACKEY-CUT", "The log ends after a record's first byte.", start + 1),
        ("banner-only", "TRACE-EMPTY", "Only the banner is left.", len(_BANNER)),
        ("empty", "TRACE-EMPTY", "Nothing is left.", 0),
    ):
        yield from _damaged("lackey/log", name, rule, about, Change(cut_at=end))
    for name, about, line in (
        ("typed-no-size", "A typed record has no size.", "s 10\n"),
        ("typed-other-kind", "A typed record has the kind W.", "W 10,4\n"),
        ("typed-two-letters", "A typed record has the kind ST.", "ST 10,4\n"),
        ("typed-bare", "A typed record has no kind.", "10,4\n"),
        ("typed-quoted", "A typed record is in quotes.", '"S 10,4"\n'),
        ("typed-two", "Two typed records share a line.", "S 10,4 L 20,4\n"),
        ("typed-prose", "A line of words, and no message.", "Store twice\n"),
        ("typed-numbered", "Text before a record, and no message.", f"4.{store}"),
    ):
        change = swap(_PLAIN, store, line)
        yield from _damaged("lackey/plain", name, "LACKEY-SYNTAX", about, change, parts=["typed"])


def _typed_in_a_log() -> Iterator[StoredCase]:
    meaning, about = _Meaning("lackey", [("L", 0x40, 1, 2), ("S", 4, 1, 0)]), "One digit."
    yield _writer(meaning, "small-addresses", "TRACE-WRITE", "Small addresses are padded.")
    yield from _valid(
        meaning, "one-digit", "LACKEY-TYPED", about, "L 40,1\nS 4,1\n", parts=["typed"]
    )
    records = [("I", 0x401A00, 7, 0 if index else 2) for index in range(8)]
    meaning = _Meaning("lackey", [*records, ("S", 0x407171, 2, 2)])
    yield _writer(meaning, "eight-repeats", "TRACE-WRITE", "Equal records are all written.")
    text = _BANNER + "I  00401a00,7\n" * 8 + "s 00407171,2\n"
    about = "A typed record with a padded address, in a log."
    yield from _valid(meaning, "padded-ninth", "LACKEY-TYPED", about, text, parts=["typed"])
    text, about = _PLAIN + _END, "As under -q, the only messages come last."
    yield from _valid(_LACKEY, "quiet", "LACKEY-MESSAGE", about, text)
    for name, rule, about, new in (
        ("quiet-short", "LACKEY-SYNTAX", "A short address before any message.", " S 407171"),
        ("quiet-comment", "LACKEY-SYNTAX", "# and a record before any message.", "# S 00407171"),
        ("quiet-damaged", "LACKEY-DAMAGED", "Half a record before any message.", " S 00407\n"),
    ):
        change = swap(text, " S 00407171", new)
        yield from _damaged("lackey/quiet", name, rule, about, change, parts=["typed"])


def _processes() -> Iterator[StoredCase]:
    """Real logs of programs that fork or call exec."""

    def captured(name: str, file: str, rules: str, about: str) -> StoredCase:
        fields = {"origin": "captured", "data": Data(file=f"captured/{file}")}
        return case("decode", "lackey", f"lackey/{name}", about, rules, **fields)

    for name, rules, about in (
        ("parent", "LACKEY-PROCESS", "A parent's own log, by --log-file=NAME.%p."),
        ("child", "LACKEY-PROCESS LACKEY-COUNT", "A child's count includes its parent's."),
        ("exec", "LACKEY-CUT LACKEY-END", "The log stops where the program calls exec."),
    ):
        meaning = _records_in(f"process.{name}.txt")
        yield replace(
            captured(name, f"process.{name}.txt", rules, about), expected=meaning.document()
        )
        yield _writer(meaning, name, "TRACE-WRITE", "The records of a real log.")
    for name, about in (
        ("fork", "A parent and its child write to one log."),
        ("spawn", "A child writes to its parent's log until it calls exec."),
    ):
        made = captured(f"invalid/{name}", f"process.{name}.txt", "LACKEY-PROCESS", about)
        yield refused(made, "cachegrind/decode/lackey/parent")


def _dinero() -> Iterator[StoredCase]:
    for meaning, text, rule in (
        (_DIN, _DIN_TEXT, "DIN-RECORD"),
        (_XDIN, _XDIN_TEXT, "XDIN-RECORD"),
    ):
        misc = text.replace("\n0 ", "\n3 ").replace("\nr ", "\nm ")
        loose = "  " + text.upper().replace(" ", "\t 0x").replace("\n", " 8 note\n")
        saved = "\ufeff# a title\r\n" + text.replace("\n", "\r\n\r\n").rstrip()
        yield from _valid(meaning, "plain", rule, "A fetch, a read and a write.", text)
        yield from _valid(meaning, "miscellaneous", rule, "Miscellaneous is a read.", misc)
        yield from _valid(meaning, "loose", rule, "Upper case, tabs, 0x and more fields.", loose)
        yield from _valid(meaning, "saved", "TRACE-LINES", "As an editor saves it.", saved)
        format, first = meaning.format, text[: text.index("\n")]
        identity = {"format": format, "variant": None}
        about = "Three records."
        yield case(
            "identify", format, format, about, "IDENTIFY", data=Data(text=text), expected=identity
        )
        labels = "456" if format == "din" else "cvl"
        for name, broken, about, line in (
            ("copy-back", "DINERO-CONTROL", "A copy-back.", labels[0] + first[1:]),
            ("invalidate", "DINERO-CONTROL", "An invalidation.", labels[1] + first[1:]),
            ("unknown-label", "DINERO-SYNTAX", "An unknown label.", labels[2] + first[1:]),
            ("field-missing", "DINERO-SYNTAX", "The last field is gone.", first.rpartition(" ")[0]),
            ("bad-digit", "DINERO-SYNTAX", "The last field ends in z.", first + "z"),
            ("17-digits", "TRACE-RANGE", "65 bits.", first.replace(" 4", " 100000000004")),
        ):
            yield from _damaged(f"{format}/plain", name, broken, about, swap(text, first, line))
        yield from _damaged(f"{format}/plain", "empty", "TRACE-EMPTY", "No line.", Change(cut_at=0))
    prefixed = "".join(
        f"0X{word} 0X{rest}\n" for word, rest in map(str.split, _DIN_TEXT.splitlines())
    )
    yield from _valid(_DIN, "prefixed-label", "DIN-RECORD", "A label is hexadecimal too.", prefixed)
    unaligned = _DIN_TEXT.replace("7c", "7f")
    yield from _valid(
        _DIN, "unaligned", "DIN-RECORD", "An address is rounded down to 4.", unaligned
    )
    change = swap(_XDIN_TEXT, " a\n", " 0\n")
    yield from _damaged("xdin/plain", "size-0", "TRACE-SIZE", "The size is 0.", change)


def _long_lines(store: Store) -> Iterator[StoredCase]:
    text = "==7== ".ljust(_LONGEST_LINE, "x") + "\n" + _PLAIN
    data = store.data("longest-line.lackey", text.encode())
    yield next(_valid(_LACKEY, "longest-line", "TRACE-LIMIT", "A message of 2^22 bytes.", data))
    text = ("==7== ".ljust(2**16, "x") + "\r") * 100 + _PLAIN.replace("\n", "\r")
    data, about = store.data("long-with-cr.lackey", text.encode()), "Over 2^22 bytes with no LF."
    yield next(_valid(_LACKEY, "long-with-cr", "TRACE-LINES", about, data, parts=["typed"]))
    change = Change(patches=[Patch(at=6, hex="78", replaces=0)])
    yield next(
        _damaged("lackey/longest-line", "long-line", "TRACE-LIMIT", "One byte more.", change)
    )


def _written() -> Iterator[StoredCase]:
    for meaning, rule in ((_LACKEY, "LACKEY-RECORD"), (_DIN, "DIN-RECORD"), (_XDIN, "XDIN-RECORD")):
        yield (plain := _writer(meaning, "plain", f"TRACE-WRITE {rule}", "Each kind of record."))
        ends = _Meaning(meaning.format, [("L", 0, 4, 0), ("S", 2**64 - 4, 4, 0)])
        yield _writer(ends, "limits", "TRACE-WRITE", "The lowest and the highest addresses.")
        faults: list[tuple[str, str, str, list[tuple[str, int, int, int]]]] = [
            ("empty", "TRACE-EMPTY", "No record.", [])
        ]
        if meaning is not _DIN:
            faults.append(
                ("past-the-top", "TRACE-RANGE", "Bytes at 2^64.", [("L", 2**64 - 4, 5, 0)])
            )
        if meaning is not _LACKEY:
            faults.append(("modify", "TRACE-LOSS", "Dinero has no modify.", [("M", 64, 4, 0)]))
        if meaning is _DIN:
            faults.append(("size-8", "TRACE-LOSS", "din has no size.", [("L", 64, 8, 0)]))
            faults.append(("unaligned", "TRACE-LOSS", "din rounds addresses.", [("L", 66, 4, 0)]))
        for name, broken, about, records in faults:
            made = _writer(_Meaning(meaning.format, records), f"invalid/{name}", broken, about)
            yield refused(made, plain.name)
