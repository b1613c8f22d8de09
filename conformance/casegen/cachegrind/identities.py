"""Constructed cases for telling the four formats apart."""

from casegen.builder import Cases
from casegen.cachegrind.common import OUT

_AT_LIMIT = "After blank lines, the first line ends with the file's 65536th byte."


def _late(line: str) -> str:
    return line.rjust(2**16, "\n") + "\n"


def add(cases: Cases) -> None:
    for name, format, about, data in (
        (
            "out-from-an-editor",
            OUT,
            "A byte-order mark and a blank line come before `cmd:`.",
            "\ufeff\r\ncmd: a\r\nevents: Ir\r\nsummary: 0\r\n",
        ),
        ("fetch-first", "lackey", "`I` is a letter of xdin too.", "I  00401000,7\n"),
        ("modify-first", "xdin", "`M` is a kind of Lackey's too.", "M 407000 8\n"),
        ("out-at-the-limit", OUT, _AT_LIMIT, _late("cmd:") + "events: Ir\nsummary: 0\n"),
        ("lackey-at-the-limit", "lackey", _AT_LIMIT, _late(" L 00001000,4")),
        ("din-at-the-limit", "din", _AT_LIMIT, _late("0 8")),
        ("xdin-at-the-limit", "xdin", _AT_LIMIT, _late("r 1000 4")),
    ):
        identity = {"format": format, "variant": None}
        cases.add("identify", name, about, "CG-IDENTIFY", data, expected=identity)
