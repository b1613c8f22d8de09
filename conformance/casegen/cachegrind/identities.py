"""Constructed cases for telling the four formats apart."""

from casegen.builder import Cases
from casegen.cachegrind.common import OUT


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
    ):
        identity = {"format": format, "variant": None}
        cases.add("identify", name, about, "CG-IDENTIFY", data, expected=identity)
