"""Constructed cases for telling the four formats apart."""

from casegen.builder import Cases
from casegen.cachegrind.common import OUT

_HEAD = 2**16
_DIN, _RECORD = "0 407000\n", "L 10,4"


def add(cases: Cases) -> None:
    def ending_at(end: int) -> str:
        return f"{_DIN * 2}#".ljust(end - len(_RECORD) - 1, "x") + f"\n{_RECORD}\n"

    for name, format, about, data in (
        (
            "out-saved",
            OUT,
            "A byte-order mark, a blank line and a comment come before `cmd:`.",
            "\ufeff\r\n# a\r\ncmd: a\r\nevents: Ir\r\nsummary: 0\r\n",
        ),
        ("banner", "lackey", "Only the banner.", "==7== Lackey, an example Valgrind tool\n"),
        (
            "other-banner",
            "din",
            "Half of the lines are records, and neither of the others is Lackey's banner.",
            f"==7== Footman, a tool\nfrom Lackey, converted\n{_DIN * 2}",
        ),
        ("mostly-xdin", "xdin", "Under half of the lines are din.", _DIN * 2 + "r 407000 8\n" * 3),
        (
            "din-with-notes",
            "din",
            "A word of hexadecimal letters is no further number.",
            "2 401000 add\n0 407000 # 8\n",
        ),
        ("indented-comments", "xdin", "Comments do not count.", " # a\n\t# b\nr 407000 8\n"),
        ("record-in-head", "lackey", "A Lackey record ends at byte 65536.", ending_at(_HEAD)),
        ("record-past-head", "din", "Its size lies past byte 65536.", ending_at(_HEAD + 1)),
    ):
        identity = {"format": format, "variant": None}
        cases.add("identify", name, about, "CG-IDENTIFY", data, expected=identity)
