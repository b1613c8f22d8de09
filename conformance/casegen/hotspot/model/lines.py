"""The page on replay files: what its text says, up to the meaning of `orig` and the cells."""

import re
from typing import NamedTuple

from casegen.hotspot.model.names import NUMBER, split_list, split_method

LOCK_NAME = b"MDO extra data lock\0"
_START = re.compile(
    rf"ciMethodData(.*?) ({NUMBER}) +(-?{NUMBER}) +orig +({NUMBER})( .*|)", re.DOTALL
)
_REST = re.compile(
    rf"((?: +[0-9]{{1,3}})*) +data +({NUMBER})((?: +0[xX][0-9a-fA-F]{{1,16}})*)"
    rf" +oops +({NUMBER})( .*|)",
    re.DOTALL,
)
_LISTS = re.compile(rf"(.*) methods +({NUMBER})( +[0-9].*|)", re.DOTALL)
_KIND = re.compile(
    r"(ciMethodData|version|JvmtiExport|compile|ciMethod|ciInstanceKlass|instanceKlass|staticfield)"
    r"(?![^ \t])|# [0-9]+ ciObject found"
)
_VERSION = re.compile(r"version[ \t]+([0-9]{1,4})")
_EXPORT = re.compile(r"JvmtiExport[ \t]+([A-Za-z0-9_]{1,100})[ \t]+([0-9]{1,4})")
Entries = list[tuple[int, str]]


class Line(NamedTuple):
    """A profile's line. Its names are as written, with their escapes."""

    method: str
    state: int
    runs: int
    orig: bytes
    cells: list[int]
    classes: Entries
    methods: Entries | None

    @property
    def form(self) -> str:
        """A key of `WRITERS`."""
        if self.methods is None:
            return "old"
        if len(self.orig) < 128:
            return "short"
        rows = ((16, 16, 8), (20, 16, 8), (12, 8, 4))
        if not any(self._has_sizes(*row) for row in rows):
            return "long"
        return "old-jhsdb" if LOCK_NAME in self.orig else "jhsdb"

    def _has_sizes(self, before_end: int, at: int, cell: int) -> bool:
        len_main, len_object = (
            int.from_bytes(self.orig[start:][:4], "little") for start in (-before_end, at)
        )
        is_main = len_main == cell * len(self.cells)
        return is_main and len(self.orig) + len_main <= len_object < 2**23


WRITERS = {
    "old": range(8, 9),
    "short": range(11, 28),
    "long": range(9, 17),
    "old-jhsdb": range(9, 17),
    "jhsdb": range(17, 22),
}
"""The JDKs that write each form of line."""


class File(NamedTuple):
    version: int | None
    exports: dict[str, int]
    profiles: list[Line]


def read_file(text: str, cell_size: int) -> File | str:
    """What the text holds, or the rule that it breaks."""
    lines = [each.removeprefix("\ufeff").strip(" \t\v\f") for each in re.split(r"[\r\n]", text)]
    kinds = [found and (found[1] or "#") for found in map(_KIND.match, lines)]
    versions = [int(found[1]) for found in map(_VERSION.fullmatch, lines) if found]
    exports = {found[1]: int(found[2]) for found in map(_EXPORT.fullmatch, lines) if found}
    pairs = zip(lines, kinds, strict=True)
    profiles = [take_apart(line, cell_size) for line, kind in pairs if kind == "ciMethodData"]
    is_unfinished = bool(exports) and "compile" not in kinds
    if kinds[-1] == "ciMethodData":
        last = profiles[-1]
        is_cut = last is None or (is_unfinished and last.methods is None and bool(last.classes))
    else:
        is_cut = is_unfinished and bool(lines[-1]) and not _EXPORT.fullmatch(lines[-1])
    broken = {
        "HS-REPLAY-LINES": not any(kinds),
        "HS-REPLAY-CUT": is_cut,
        "HS-REPLAY-SYNTAX": None in (profiles[:-1] if kinds[-1] == "ciMethodData" else profiles),
        "HS-REPLAY-VERSION": versions[-1:] > [2],
    }
    rules = " ".join(rule for rule, is_broken in broken.items() if is_broken)
    return rules or File(versions[-1] if versions else None, exports, list(filter(None, profiles)))


def take_apart(text: str, cell_size: int) -> Line | None:
    """None if the line breaks HS-REPLAY-SYNTAX."""
    start = _START.fullmatch(text.replace("\t", " "))
    if not (start and (rest := _REST.fullmatch(start[5]))):
        return None
    orig, cells = list(map(int, rest[1].split())), [int(word, 16) for word in rest[3].split()]
    lists = _LISTS.fullmatch(rest[5])
    classes = _entries(lists[1] if lists else rest[5], rest[4])
    methods = _entries(lists[3], lists[2]) if lists else None
    state, runs = int(start[2]), int(start[3])
    is_valid = (
        state <= 2
        and -(2**31) <= runs < 2**31
        and int(start[4]) == len(orig) <= 4096
        and max(orig, default=0) < 256
        and int(rest[2]) == len(cells)
        and max(cells, default=0) < 256**cell_size
        and (methods is not None if lists else len(orig) >= 128)
        and all(map(split_method, [start[1], *dict(methods or ()).values()]))
    )
    if not is_valid or classes is None:
        return None
    return Line(start[1], state, runs, bytes(orig), cells, classes, methods)


def _entries(text: str, stated: str) -> Entries | None:
    entries = split_list(text)
    is_valid = entries is not None and len(entries) == len(dict(entries)) == int(stated)
    return entries if is_valid else None
