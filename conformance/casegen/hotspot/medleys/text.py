"""Drawing a profile's line, and writing it in any of the ways that mean the same."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from casegen.hotspot.medleys import spelling
from casegen.hotspot.medleys.draw import Draw, until
from casegen.hotspot.medleys.profiles import MAIN_TAGS, NO_OTHER_AREAS, Profiles
from casegen.hotspot.medleys.storing import Record, Storing, cells_of
from casegen.hotspot.model.headers import in_orig, keys_of
from casegen.hotspot.model.jvms import Jvm
from casegen.hotspot.model.lines import LOCK_NAME, Entries, Line, take_apart
from casegen.hotspot.model.names import json_of, split_method, unescaped
from casegen.patches import patched
from profspec.values.scalars import Json

_RUNS = (0, 1, -1, 20000, 2**16, 2**31 - 1, -(2**31))


class Word(NamedTuple):
    role: str
    gap: str
    """The blanks before it."""
    text: str


class Profile(NamedTuple):
    """One method, at each stage from its document to its text."""

    body: Json
    records: list[Record]
    line: Line
    words: list[Word]


def drawn(draw: Draw, jvm: Jvm, form: str, length: int, body: Json) -> Profile:
    """A line of the form, with `length` bytes of `orig`."""
    records = Storing(draw, jvm).areas(body)
    cells = cells_of(records, jvm)

    def entries(word: str, name: Callable[[], str]) -> Entries:
        indices = [at for at, c in enumerate(cells) if c.list_for_name == word and draw.below(4)]
        if "jhsdb" in form:
            indices += [2**32 + index for index in indices[:1]]
            indices += {len(cells) + past for past in draw.some_of((0, 1, 9 * 10**9), 2)}
        return [(index, name()) for index in draw.shuffled(sorted(indices))]

    def attempt() -> Profile:
        classes = entries("oops", lambda: spelling.class_name(draw))
        methods = entries("methods", lambda: spelling.method_name(draw, is_listed=True))
        method = spelling.method_name(draw, is_listed=False)
        line = bare._replace(method=method, classes=classes)
        line = line._replace(methods=None if form == "old" else methods)
        return Profile(body, records, line, list(words_of(line)))

    def is_read_back(profile: Profile) -> bool:
        meant, read = profile.line, take_apart(joined(profile.words).strip(" \t\v\f"), jvm.cell)
        return read is not None and _names(read) == _names(meant)

    bare = Line("", draw.below(3), draw.choice(_RUNS), b"", [c.value for c in cells], [], [])
    bare = with_orig(draw, jvm, bare, form, length)
    return until(attempt, is_read_back)


def drawn_body(draw: Draw, jvm: Jvm, form: str, most: int) -> Json:
    if form in ("short", "long"):
        tags = [tag for tag in MAIN_TAGS if tag != 1]
        return Profiles(draw, jvm).areas(most, tags) if most else empty_body()
    return Profiles(draw, jvm).areas(most) | NO_OTHER_AREAS


def empty_body() -> Json:
    return {"records": []} | NO_OTHER_AREAS


def _names(line: Line) -> list[tuple[int, str]]:
    named = [(0, line.method), *line.classes, *(line.methods or ())]
    return [(index, name.replace("\t", " ").strip(" ")) for index, name in named]


def with_orig(draw: Draw, jvm: Jvm, line: Line, form: str, length: int) -> Line:
    """Any form may have a lock's name, or sizes that come close to those of `jhsdb`."""
    history = len(jvm.history_keys(jvm.layout["nonprofiled_cells"]))
    tight = (length - draw.choice((0, 16)) - history) // jvm.cell * jvm.cell - jvm.up(12) - 64
    places = (0, 5, 73, 80, 81, tight, tight, tight + 1, tight - jvm.cell, length - 20)
    filled = draw.garbage(length)

    def attempt() -> Line:
        orig = filled
        for name in draw.some_of((LOCK_NAME, LOCK_NAME, LOCK_NAME[:-1] + b"s"), 2):
            orig = patched(orig, max(draw.choice(places), 0), name)
        if length >= 24 and draw.one_in(2):
            len_main = draw.choice((4, 8)) * len(line.cells)
            least, order = length + len_main, draw.choice(("little", jvm.order))
            for at, size in (
                (length - draw.choice((12, 16, 20)), len_main),
                (draw.choice((8, 16)), draw.choice((least - 1, least, 2**23 - 1, 2**23))),
            ):
                orig = patched(orig, at, size.to_bytes(4, "big" if order == "big" else "little"))
        return line._replace(orig=orig[:length], methods=None if form == "old" else line.methods)

    def has_form(made: Line) -> bool:
        """A writer starts from `opaque`, whose zeros must not look like the sizes of `jhsdb`."""
        opaque = bytes.fromhex(keys_of(made.orig, in_orig(jvm, made), jvm)["opaque"])
        return made.form == form and (form != "long" or made._replace(orig=opaque).form == form)

    return until(attempt, has_form)


def words_of(line: Line) -> Iterator[Word]:
    """Half of all lines are spelt as the JVM does it."""
    draw = Draw(ascii(line.method) + line.orig.hex())
    is_odd = draw.one_in(2)

    def word(role: str, text: str | None = None) -> Word:
        return Word(role, draw.rarely(" ", "  ", "\t", " \t") if is_odd else " ", text or role)

    def number(role: str, value: int, digits: int = 10) -> Word:
        width = draw.rarely(1, 3, digits) if is_odd else 1
        return word(role, f"{'-' * (value < 0)}{abs(value):0{width}}")

    yield Word("ciMethodData", "", "ciMethodData")
    yield from (word("METHOD", line.method), number("STATE", line.state))
    yield from (number("COUNT", line.runs), word("orig"), number("n", len(line.orig)))
    for at, byte in enumerate(line.orig):
        yield number("BYTE", byte, 3) if at < 8 else Word("BYTE", " ", str(byte))
    yield from (word("data"), number("m", len(line.cells)))
    for cell in line.cells:
        style = draw.rarely("0x{:x}", "0X{:x}", "0x{:X}", "0x{:016x}") if is_odd else "0x{:x}"
        yield word("CELL", style.format(cell))
    for key, size, entries in (("oops", "k", line.classes), ("methods", "j", line.methods)):
        if entries is not None:
            yield from (word(key), number(size, len(entries)))
            for index, name in entries:
                yield from (number(f"{key} INDEX", index), word(f"{key} name", name))


def joined(words: Sequence[Word]) -> str:
    return "".join(word.gap + word.text for word in words)


def method_of(profile: Profile, jvm: Jvm) -> Json:
    """The line's item of `methods`. Its names are put in the profile's body."""

    def parts(text: str) -> list[str]:
        return [unescaped(part) for part in split_method(text.replace("\t", " ")) or ()]

    line = profile.line
    names = {index: unescaped(text.replace("\t", " ")) for index, text in line.classes}
    names |= {index: " ".join(parts(text)) for index, text in line.methods or ()}
    for index, cell in enumerate(cells_of(profile.records, jvm)):
        if index in names:
            cell.of["name"] = json_of(names[index])
    method = dict(
        zip(("holder", "name", "descriptor"), map(json_of, parts(line.method)), strict=True)
    )
    method |= {"state": ("empty", "immature", "mature")[line.state], "count": line.runs}
    return method | profile.body | keys_of(line.orig, in_orig(jvm, line), jvm)
