"""Cases for reading, writing and identifying the three trace formats."""

import re
from dataclasses import dataclass
from functools import partial

from casegen.builder import Cases
from casegen.cachegrind.common import CAPTURED, caches, counters
from casegen.patches import swapped
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, StoredCase

_LARGE = {"caches": caches("32768,8,64", "32768,8,64", "8388608,16,64")}
_BANNER = "==7== Lackey, an example Valgrind tool\n==7== Command: ./a\n==7== \n"
_END = "==7== \n==7==   guest instrs:  1\n"
_LONGEST_LINE = 2**22
_Record = tuple[str, int, int, int]
"""A kind, an address, a size, and the number of levels that it misses in large caches."""


@dataclass(frozen=True)
class _Meaning:
    """What a trace means, from which both a reader's and a simulator's answer follow."""

    format: str
    records: list[_Record]

    def document(self) -> Json:
        records = [{"kind": k, "address": hex(a), "size": size} for k, a, size, _ in self.records]
        return {"format": self.format, "variant": None, "records": records}

    def answer(self) -> Json:
        return counters([(kind, missed) for kind, _, _, missed in self.records])


# A simulator shows no sizes, so in each trace the last outcome depends on the size before it.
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
_UNWRITABLE: tuple[tuple[str, str, str, str, list[_Record]], ...] = (
    ("lackey din xdin", "empty", "CG-TRACE-EMPTY", "No record.", []),
    ("lackey xdin", "past-the-top", "CG-TRACE-RANGE", "Bytes at 2^64.", [("L", 2**64 - 4, 5, 0)]),
    ("din xdin", "modify", "CG-TRACE-LOSS", "Dinero has no modify.", [("M", 64, 4, 0)]),
    ("din", "size-8", "CG-TRACE-LOSS", "din has no size.", [("L", 64, 8, 0)]),
    ("din", "unaligned", "CG-TRACE-LOSS", "din rounds addresses.", [("L", 66, 4, 0)]),
)


def add(cases: Cases) -> None:
    _lackey_logs(cases)
    _captured_logs(cases)
    _typed_lackey(cases)
    _damaged_lackey(cases)
    _blanks(cases)
    _mistyped_lackey(cases)
    _processes(cases)
    _dinero(cases)
    _long_lines(cases)
    _written(cases)


def _valid(
    cases: Cases, meaning: _Meaning, name: str, rules: str, about: str, text: str, **fields: Json
) -> None:
    """A reader and a simulator are both asked, as either may be claimed alone."""
    name = f"{meaning.format}/{name}"
    decoded = cases.add("decode", name, about, rules, text, expected=meaning.document(), **fields)
    cases.like(decoded, op="simulate", input=_LARGE, expected=meaning.answer())


def _damaged(
    cases: Cases, parent: str, name: str, rule: str, about: str, text: str | bytes, **fields: Json
) -> None:
    for valid in (cases[f"decode/{parent}"], cases[f"simulate/{parent}"]):
        cases.damaged(valid, f"{valid.format}/invalid/{name}", about, rule, text, **fields)


def _writer(
    cases: Cases,
    meaning: _Meaning,
    name: str,
    about: str,
    rules: str = "CG-TRACE-WRITE",
    **fields: Json,
) -> StoredCase:
    given = {"document": meaning.document()}
    return cases.add("encode", f"{meaning.format}/{name}", about, rules, input=given, **fields)


def _before_store(text: str) -> str:
    return _BANNER + _PLAIN.replace(" S ", f"{text} S ")


def _lackey_logs(cases: Cases) -> None:
    _valid(cases, _LACKEY, "plain", "CG-LACKEY-RECORD", "One record of each kind.", _PLAIN)
    top = _Meaning("lackey", [("L", 2**64 - 8, 8, 2), ("S", 0x1000, 65535, 2)])
    about, text = "The last byte; the largest size.", " L fffffffffffffff8,8\n S 00001000,65535\n"
    _writer(cases, top, "largest-size", about)
    _valid(cases, top, "limits", "CG-TRACE-RANGE CG-TRACE-SIZE", about, text)
    log = _BANNER + _PLAIN + _END
    _valid(cases, _LACKEY, "log", "CG-LACKEY-MESSAGE", "A banner, and statistics.", log)
    about, text = "The count is above the fetches.", log.replace("  1\n", "  1,000\n")
    _valid(cases, _LACKEY, "high-count", "CG-LACKEY-PROCESS CG-LACKEY-COUNT", about, text)
    about = "As under -q, the only messages come last."
    _valid(cases, _LACKEY, "quiet", "CG-LACKEY-MESSAGE", about, _PLAIN + _END)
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
        _valid(cases, _LACKEY, name, "CG-LACKEY-MESSAGE", about, _before_store(line))
    in_output = partial(_valid, cases, _LACKEY, parts=["program-output"])
    for name, about, output in (
        ("sentences", "Output starts with a kind.", "I am here\nS is 4, M is 5\nL shaped\n"),
        ("hex-words", "Output of hexadecimal words.", "I add 2 and 2\nI face it, too\nI\n"),
        ("numbers", "Output with commas.", "1700000000,42\nx 1,2\ntotal M 1,000\ni 5\n"),
        ("pairs", "A word or a decimal number, and a count.", "facade,12\n123456,7\n"),
        ("like-typed", "Like typed records.", "S 1,250 rows\nL 10,4\nM 0x00407000,8\n"),
    ):
        in_output(name, "CG-LACKEY-OUTPUT", about, _before_store(output))
    for name, about, output in (
        ("glued", "Output with no line end.", "no newline"),
        ("glued-kind", "Glued output that is itself a kind.", "I "),
        ("glued-rule", "Glued output that starts like a message.", "==== 50% "),
        ("glued-hashes", "In a log, # starts no comment before a record.", "####"),
        ("glued-client", "A client request prints with no line end.", "**7** phase two"),
    ):
        in_output(name, "CG-LACKEY-GLUED", about, _before_store(output))


def _records_in(file: str) -> _Meaning:
    """The records of a log that Lackey wrote to a file of its own."""
    found = re.findall(
        r"^ ?([ILSM])  ?(\w+),(\d+)$", read_input(CAPTURED / file).decode(), re.MULTILINE
    )
    return _Meaning("lackey", [(kind, int(at, 16), int(size), 0) for kind, at, size in found])


def _captured(
    cases: Cases, name: str, file: str, rules: str, about: str, **fields: Json
) -> StoredCase:
    fields |= {"format": "lackey", "origin": "captured", "data": Data(file=f"captured/{file}")}
    return cases.add("decode", f"lackey/{name}", about, rules, **fields)


def _captured_logs(cases: Cases) -> None:
    """Four logs of one program. The clean one gives the records that the others must yield."""
    tiny = _records_in("tiny.lackey.xz")
    _writer(cases, tiny, "tiny", "The records of a real log.")
    for name, file, rules, parts in (
        ("tiny", "tiny.lackey.xz", "CG-LACKEY-RECORD CG-LACKEY-MESSAGE", []),
        ("tiny-superblocks", "tiny.superblocks.txt", "CG-LACKEY-MESSAGE", []),
        ("tiny-stderr", "tiny.stderr.txt", "CG-LACKEY-GLUED CG-LACKEY-OUTPUT", ["program-output"]),
        ("tiny-quiet", "tiny.quiet.txt", "CG-LACKEY-OUTPUT CG-LACKEY-SYNTAX", ["program-output"]),
    ):
        about = f"Lackey's own log, {file}."
        decoded = _captured(cases, name, file, rules, about, expected=tiny.document(), parts=parts)
        cases.also_identified(decoded, "CG-IDENTIFY", name=name)


def _typed_lackey(cases: Cases) -> None:
    for name, about, text in (
        ("crlf", "Lines end in CRLF.", _PLAIN.replace("\n", "\r\n")),
        ("cr", "Lines end in CR.", _PLAIN.replace("\n", "\r")),
        ("bom", "A byte-order mark.", "\ufeff" + _PLAIN.replace("I  00", "I ")),
        ("later-bom", "A byte-order mark starts a later line.", _PLAIN.replace(" S", "\ufeff S")),
        ("blank-lines", "Blank lines.", _PLAIN.replace("\n", "\n\n \t\n")),
        ("open-end", "No last line end.", _PLAIN.rstrip()),
    ):
        _valid(cases, _LACKEY, name, "CG-TRACE-LINES", about, text, parts=["typed"])
    for name, about, text in (
        ("short", "Short addresses.", _PLAIN.replace(" 00", " ")),
        ("long", "Zeros beyond 16 digits.", _PLAIN.replace(" 00", " " + "0" * 14)),
        ("unindented", "One space.", _PLAIN.replace("\n ", "\n").replace("  ", " ")),
        ("tabs", "Tabs in place of spaces.", _PLAIN.replace(" ", "\t")),
        ("upper-case", "Upper-case digits.", _PLAIN.upper()),
        ("padded-size", "Zeros before a size.", _PLAIN.replace(",", ",0000000")),
        ("trailing-blanks", "Blanks follow each size.", _PLAIN.replace("\n", " \t\n")),
    ):
        _valid(cases, _LACKEY, name, "CG-LACKEY-TYPED", about, text, parts=["typed"])
    meaning, text = _Meaning("lackey", [("L", 0x40, 1, 2), ("S", 4, 1, 0)]), "L 40,1\nS 4,1\n"
    _valid(cases, meaning, "one-digit", "CG-LACKEY-TYPED", "One digit.", text, parts=["typed"])
    _writer(cases, meaning, "small-addresses", "Small addresses are padded.")


def _damaged_lackey(cases: Cases) -> None:
    log, store = _BANNER + _PLAIN + _END, " S 00407171,16\n"
    damaged = partial(_damaged, cases, "lackey/log")
    for name, rule, about, line in (
        ("size-0", "CG-TRACE-SIZE", "The size is 0.", " S 00407171,0\n"),
        ("size-65536", "CG-TRACE-SIZE", "The size is 65536.", " S 00407171,65536\n"),
        ("past-the-top", "CG-TRACE-RANGE", "The last byte is at 2^64.", " S fffffffffffffff1,16\n"),
    ):
        damaged(name, rule, about, swapped(log, store, line))
    for name, about, stub in (
        ("cut-after-i", "The log ends after the I of a further record.", "I"),
        ("cut-after-output", "The log ends after output and a prefix.", "doneI  "),
    ):
        damaged(name, "CG-LACKEY-CUT", about, swapped(log, _END, stub))
    for name, about, old, new in (
        ("other-pid", "Another process closes the log.", _END, _END.replace("7", "8")),
        ("second-banner", "A second banner follows records.", store, _BANNER + store),
        ("record-after-count", "A record follows the count.", _END, _END + store),
        ("low-count", "One fetch more than the count.", store, "I  00401a07,2\n" + store),
    ):
        damaged(name, "CG-LACKEY-PROCESS", about, swapped(log, old, new))
    about, changed = "A record follows a count of 0.", f"{store}==7==   guest instrs:  0\n{store}"
    damaged("record-after-count-0", "CG-LACKEY-PROCESS", about, changed)
    start = log.index(store)
    for name, rule, about, end in (
        ("cut-in-size", "CG-LACKEY-CUT", "The log ends inside a size of 16.", start + 13),
        ("cut-in-address", "CG-LACKEY-CUT", "The log ends inside an address.", start + 5),
        ("cut-in-prefix", "CG-LACKEY-CUT", "The log ends after a record's first byte.", start + 1),
        ("banner-only", "CG-TRACE-EMPTY", "Only the banner is left.", len(_BANNER)),
        ("empty", "CG-TRACE-EMPTY", "Nothing is left.", 0),
    ):
        damaged(name, rule, about, log[:end])


def _blanks(cases: Cases) -> None:
    """What a last line of blanks means depends on whether Lackey could have been cut there."""
    unfinished = _BANNER + _PLAIN
    for name, about, text in (
        ("blanks-last", "Blanks with no line end close a trace with no message.", _PLAIN + " \t"),
        ("blanks-after-end", "Blanks with no line end follow the end.", unfinished + _END + " \t"),
        ("blank-line-last", "A whole blank line closes a log with no end.", unfinished + " \t\n"),
    ):
        _valid(cases, _LACKEY, name, "CG-LACKEY-CUT CG-TRACE-LINES", about, text, parts=["typed"])
    about, text = (
        "Blanks follow a glued record.",
        _before_store("done").replace(",16\n", ",16 \t\n"),
    )
    _valid(cases, _LACKEY, "glued-blanks", "CG-LACKEY-GLUED", about, text, parts=["program-output"])
    for name, about, text in (
        ("cut-in-blanks", "The log ends in blanks with no line end.", unfinished + " \t"),
        ("cut-after-blanks", "A blank in place of the last line end.", unfinished[:-1] + " "),
    ):
        _damaged(cases, "lackey/log", name, "CG-LACKEY-CUT", about, text)


def _mistyped_lackey(cases: Cases) -> None:
    """With no message in the trace, a bad line cannot be the program's output."""
    store = " S 00407171,16\n"
    damaged = partial(_damaged, cases, "lackey/plain")
    for name, about, line in (
        ("size-missing", "The size is gone.", " S 00407171,\n"),
        ("space-for-comma", "The comma is a space.", " S 00407171 16\n"),
        ("size-with-letter", "The size has a letter.", " S 00407171,1f\n"),
        ("size-with-sign", "The size has a sign.", " S 00407171,-16\n"),
        ("two-records", "A line end is gone.", store.rstrip()),
        ("form-feed", "A form feed, which is no blank, follows the size.", " S 00407171,16\f\n"),
        ("no-break-space", "U+00A0, which is no blank, follows the kind.", " S\xa000407171,16\n"),
    ):
        damaged(name, "CG-LACKEY-SYNTAX", about, swapped(_PLAIN, store, line))
    changed = swapped(_PLAIN, "00407171", "10000000000407171")
    damaged("65-bits", "CG-TRACE-RANGE", "The address has 65 bits.", changed, parts=["typed"])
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
        changed = swapped(_PLAIN, store, line)
        damaged(name, "CG-LACKEY-SYNTAX", about, changed, parts=["typed"])


def _processes(cases: Cases) -> None:
    """Real logs of programs that fork or call exec."""
    for name, rules, about in (
        ("parent", "CG-LACKEY-PROCESS", "A parent's own log, by --log-file=NAME.%p."),
        ("child", "CG-LACKEY-PROCESS CG-LACKEY-COUNT", "A child's count includes its parent's."),
        ("exec", "CG-LACKEY-CUT CG-LACKEY-END", "The log stops where the program calls exec."),
    ):
        file = f"process.{name}.txt"
        meaning = _records_in(file)
        _captured(cases, name, file, rules, about, expected=meaning.document())
        _writer(cases, meaning, name, "The records of a real log.")
    for name, about in (
        ("fork", "A parent and its child write to one log."),
        ("spawn", "A child writes to its parent's log until it calls exec."),
    ):
        rule, parent = "CG-LACKEY-PROCESS", "cachegrind/decode/lackey/parent"
        file = f"process.{name}.txt"
        _captured(cases, f"invalid/{name}", file, rule, about, rejected=rule, parent=parent)


def _dinero(cases: Cases) -> None:
    for meaning, text, rule in (
        (_DIN, _DIN_TEXT, "CG-DIN-RECORD"),
        (_XDIN, _XDIN_TEXT, "CG-XDIN-RECORD"),
    ):
        misc = text.replace("\n0 ", "\n3 ").replace("\nr ", "\nm ")
        loose = "  " + text.upper().replace(" ", "\t 0x").replace("\n", " 8 note\n")
        saved = "\ufeff" + text.replace("\n", "\r\n\r\n").rstrip()
        _valid(cases, meaning, "plain", rule, "A fetch, a read and a write.", text)
        _valid(cases, meaning, "miscellaneous", rule, "Miscellaneous is a read.", misc)
        _valid(cases, meaning, "loose", rule, "Upper case, tabs, 0x and more fields.", loose)
        _valid(cases, meaning, "from-an-editor", "CG-TRACE-LINES", "As an editor saves it.", saved)
        format, first = meaning.format, text[: text.index("\n")]
        plain = cases[f"decode/{format}/plain"]
        cases.also_identified(plain, "CG-IDENTIFY", name=format, about="Three records.")
        labels = "456" if format == "din" else "cvl"
        for name, broken, about, line in (
            ("copy-back", "CG-DINERO-CONTROL", "A copy-back.", labels[0] + first[1:]),
            ("invalidate", "CG-DINERO-CONTROL", "An invalidation.", labels[1] + first[1:]),
            ("unknown-label", "CG-DINERO-SYNTAX", "An unknown label.", labels[2] + first[1:]),
            (
                "field-missing",
                "CG-DINERO-SYNTAX",
                "The last field is gone.",
                first.rpartition(" ")[0],
            ),
            ("bad-digit", "CG-DINERO-SYNTAX", "The last field ends in z.", first + "z"),
            ("form-feed", "CG-DINERO-SYNTAX", "A form feed is no blank.", first.replace(" ", "\f")),
            ("17-digits", "CG-TRACE-RANGE", "65 bits.", first.replace(" 4", " 100000000004")),
        ):
            _damaged(cases, f"{format}/plain", name, broken, about, swapped(text, first, line))
        _damaged(cases, f"{format}/plain", "empty", "CG-TRACE-EMPTY", "No line.", "")
    prefixed = "".join(
        f"0X{word} 0X{rest}\n" for word, rest in map(str.split, _DIN_TEXT.splitlines())
    )
    _valid(cases, _DIN, "prefixed-label", "CG-DIN-RECORD", "A label is hexadecimal too.", prefixed)
    unaligned = _DIN_TEXT.replace("7c", "7f")
    _valid(cases, _DIN, "unaligned", "CG-DIN-RECORD", "An address is rounded down to 4.", unaligned)
    changed = swapped(_XDIN_TEXT, " a\n", " 0\n")
    _damaged(cases, "xdin/plain", "size-0", "CG-TRACE-SIZE", "The size is 0.", changed)


def _long_lines(cases: Cases) -> None:
    """These are slow to send, so only a reader is asked."""
    decode = partial(cases.add, "decode", expected=_LACKEY.document())
    text = "==7== ".ljust(_LONGEST_LINE, "x") + "\n" + _PLAIN
    longest = decode("lackey/longest-line", "A message of 2^22 bytes.", "CG-TRACE-LIMIT", text)
    with_cr = ("==7== ".ljust(2**16, "x") + "\r") * 100 + _PLAIN.replace("\n", "\r")
    about = "Over 2^22 bytes with no LF."
    decode("lackey/long-with-cr", about, "CG-TRACE-LINES", with_cr, parts=["typed"])
    longer = swapped(text, "==7== ", "==7== x")
    cases.damaged(longest, "lackey/invalid/long-line", "One byte more.", "CG-TRACE-LIMIT", longer)


def _written(cases: Cases) -> None:
    repeats = _Meaning("lackey", [*[("I", 0x401A00, 7, 0)] * 8, ("S", 0x407171, 2, 0)])
    _writer(cases, repeats, "eight-repeats", "Equal records are all written.")
    for meaning, rule in (
        (_LACKEY, "CG-LACKEY-RECORD"),
        (_DIN, "CG-DIN-RECORD"),
        (_XDIN, "CG-XDIN-RECORD"),
    ):
        plain = _writer(cases, meaning, "plain", "Each kind of record.", f"CG-TRACE-WRITE {rule}")
        ends = _Meaning(meaning.format, [("L", 0, 4, 0), ("S", 2**64 - 4, 4, 0)])
        _writer(cases, ends, "limits", "The lowest and the highest addresses.")
        for formats, name, broken, about, records in _UNWRITABLE:
            if meaning.format in formats.split():
                bad = _Meaning(meaning.format, records)
                _writer(
                    cases, bad, f"invalid/{name}", about, broken, rejected=broken, parent=plain.name
                )
