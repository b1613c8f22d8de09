"""Each way to misspell each word of a line, and names that come near to being read back."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle, product

import profspec
from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.medleys import spelling, text, valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.medleys.storing import Cell, Record, cells_of
from casegen.hotspot.model.lines import WRITERS, Line, read_file
from casegen.hotspot.model.names import bytes_of, split_method
from casegen.hotspot.points.listed import listed
from profspec.rules import is_must

_SYNTAX = "HS-REPLAY-SYNTAX"
_Bad = tuple[str, str, valid.Replay, str]
"""A rule, a name, the parent and the text."""
_Edit = Callable[[text.Word], str]
_OF_WORDS: dict[str, _Edit] = {
    "is missing": lambda word: "",
    "comes twice": lambda word: 2 * f" {word.text}",
    "follows no blank": lambda word: word.text,
    "follows a form feed": lambda word: f"\f{word.text}",
    "follows a no-break space": lambda word: f"\u00a0{word.text}",
    "starts with a vertical tab": lambda word: f" \v{word.text}",
    "ends in a letter": lambda word: f" {word.text}L",
    "ends in a zero byte": lambda word: f" {word.text}\0",
}
_OF_KEYWORDS: dict[str, _Edit] = {
    "is in capitals": lambda word: f" {word.text.upper()}",
    "is cut short": lambda word: f" {word.text[:-1]}",
    "starts with a letter": lambda word: f" x{word.text}",
}
_OF_NUMBERS: dict[str, _Edit] = {
    "has a plus": lambda word: f" +{word.text}",
    "has a minus": lambda word: f" -{word.text}",
    "has a fraction": lambda word: f" {word.text}.0",
    "has an exponent": lambda word: f" {word.text}e0",
    "has an underscore": lambda word: f" 0_{int(word.text)}",
    "is hexadecimal": lambda word: f" {int(word.text):#x}",
    "has a digit too many": lambda w: f" {w.text.zfill(4 if w.role == 'BYTE' else 11)}",
    "has a wide digit": lambda word: f" {word.text[:-1]}{chr(0xFF10 + int(word.text[-1]))}",
    "is one more": lambda word: f" {int(word.text) + 1}",
    "is one less": lambda word: f" {int(word.text) - 1}",
    "is 2p8 more": lambda word: f" {int(word.text) + 2**8}",
    "is 2p16 more": lambda word: f" {int(word.text) + 2**16}",
    "is 2p32 more": lambda word: f" {int(word.text) + 2**32}",
}
_OF_CELLS: dict[str, _Edit] = {
    "has no prefix": lambda word: f" {word.text[2:]}",
    "has another prefix": lambda word: f" 00{word.text[2:]}",
    "has no 0": lambda word: f" {word.text[1:]}",
    "has two x": lambda word: f" 0x{word.text[1:]}",
    "has two prefixes": lambda word: f" 0x{word.text}",
    "has a minus": lambda word: f" -{word.text}",
    "has a plus inside": lambda word: f" 0x+{word.text[2:]}",
    "has 17 digits": lambda word: f" 0x{word.text[2:].zfill(17)}",
    "has bit 32": lambda word: f" {int(word.text, 16) | 2**32:#x}",
    "has bit 63": lambda word: f" {int(word.text, 16) | 2**63:#x}",
    "is sign-extended": lambda word: f" {((int(word.text, 16) ^ 2**31) - 2**31) % 2**64:#x}",
    "has bit 64": lambda word: f" {int(word.text, 16) | 2**64:#x}",
}
_NUMBERS = ("STATE", "COUNT", "n", "BYTE", "m", "k", "oops INDEX", "j", "methods INDEX")
_EDITS = {
    **dict.fromkeys(("orig", "data", "oops", "methods"), _OF_WORDS | _OF_KEYWORDS),
    **dict.fromkeys(_NUMBERS, _OF_WORDS | _OF_NUMBERS),
    "CELL": _OF_WORDS | _OF_CELLS,
    **{role: {"is missing": lambda word: ""} for role in ("METHOD", "oops name", "methods name")},
}


def points() -> Iterator[Point]:
    return (listed(rule, f"medley {name}") for rule, name, _, _ in _all())


def add(cases: Cases) -> None:
    for rule, name, parent, content in _all():
        cases.damaged(
            cases[f"decode/valid/{parent.name}"],
            f"invalid/medley-{name.replace(' ', '-')}",
            f"One defect in a drawn line: {name}.",
            rule,
            valid.data_of(content),
            input={"options": parent.jvm.replay_options | {"jdk": parent.jvm.jdk}},
            points=[listed(rule, f"medley {name}")],
        )


@cache
def _all() -> list[_Bad]:
    return [*_misspelt(), *_misnamed(), *_foreign(), *_mixed()]


def _edited(name: str, role: str, edit: _Edit) -> Iterator[_Bad]:
    """One word of the role, in some file that the edit breaks. Not every edit breaks one."""
    draw = Draw(name)
    for parent in draw.some_of(valid.lines(), 30, 30):
        profiles = list(parent.profiles)
        which = draw.below(len(profiles))
        words = list(profiles[which].words)
        if places := [at for at, word in enumerate(words) if word.role == role]:
            at = draw.choice((places[0], places[-1], draw.choice(places)))
            words[at] = text.Word(role, "", edit(words[at]))
            profiles[which] = profiles[which]._replace(words=words)
            content = parent._replace(profiles=profiles).content()
            if read_file(content, parent.jvm.cell) == _SYNTAX and not _is_forgiven(content, parent):
                yield _SYNTAX, name, parent, content
                return


def _is_forgiven(content: str, parent: valid.Replay) -> bool:
    """The tools guess that a number too many in a list is part of a name, and then read on."""
    jvm = parent.jvm
    options = jvm.replay_options | {"jdk": jvm.jdk}
    findings = profspec.check(bytes_of(content), "hotspot-replay", jvm.variant, **options)
    return {finding.rule for finding in findings if is_must(finding.rule)} != {_SYNTAX}


def _misspelt() -> Iterator[_Bad]:
    for role, edits in _EDITS.items():
        for how, edit in edits.items():
            yield from _edited(f"{role.lower()} {how}", role, edit)


def _misnamed() -> Iterator[_Bad]:
    roles = ("METHOD", "methods name")
    in_turn = zip(cycle(roles), spelling.with_edited_descriptors())
    for number, (role, method) in enumerate([*in_turn, *product(roles, spelling.BORDERLINE)]):
        if not split_method(method):
            yield from _edited(f"{role.lower()} {number}", role, partial(_instead, method))
    for role, number in product(("oops name", "methods name", "METHOD"), range(12)):
        make = spelling.any_name if role == "oops name" else spelling.any_method
        yield from _renamed(f"drawn {role.lower()} {number}", role, make)


def _instead(name: str, _: text.Word) -> str:
    return f" {name}"


def _renamed(name: str, role: str, make: Callable[[Draw], str]) -> Iterator[_Bad]:
    draw = Draw(f"names for {name}")
    return _edited(name, role, lambda _: f" {make(draw)}")


def _foreign() -> Iterator[_Bad]:
    """Each form in each JDK that does not write it."""
    parents = {(each.jvm.variant, each.jvm.jdk): each for each in valid.lines()}
    for ((variant, jdk), parent), form in product(parents.items(), WRITERS):
        if jdk not in WRITERS[form]:
            name = f"{form} form in {variant} {jdk}"
            length = Draw(name).choice((0, 80, 127) if form == "short" else (128, 312))
            yield "HS-REPLAY-FORM", name, parent, _bare_line(parent, form, length)
    for variant, length in product(("jdk8", "jdk8-graal"), (0, 80)):
        name, parent = f"no list after orig {length} in {variant}", parents[variant, 8]
        yield _SYNTAX, name, parent, _bare_line(parent, "old", length)


def _mixed() -> Iterator[_Bad]:
    """A line of another JVM of the same JDK, among the others."""
    for parent in valid.lines():
        name = f"second jvm in {parent.name.removeprefix('medley-')}"
        draw, own = Draw(name), parent.profiles[0].line
        lengths = [len(own.orig) + more for more in (-1, 1, 8, 256)]
        others = [(own.form, n) for n in lengths if n >= 0 and (n < 128) == (own.form == "short")]
        if own.form in ("long", "old-jhsdb"):
            others += [("old-jhsdb" if own.form == "long" else "long", len(own.orig))] * 3
        lines = [f"{text.joined(profile.words)}\n" for profile in parent.profiles]
        if "jhsdb" in own.form:
            odd = _bare_line(parent, "jhsdb" if "old" in own.form else "old-jhsdb", len(own.orig))
            yield "HS-REPLAY-FORM", f"{name} by its lock", parent, parent.content() + odd
        lines.insert(draw.between(0, len(lines)), _bare_line(parent, *draw.choice(others)))
        yield "HS-REPLAY-ONE-JVM", name, parent, "".join(lines)


def _bare_line(parent: valid.Replay, form: str, length: int) -> str:
    """Its one record is sound in that form: a tag 9 if the form has all areas, or else a call."""
    record = Record("", 9 if form in ("short", "long") else 2, 0, 0, 0, [Cell("count", 0)])
    cells = [cell.value for cell in cells_of([record], parent.jvm)]
    bare = Line("a/B f ()V", 2, 1, b"", cells, [], [])
    line = text.with_orig(Draw(parent.name), parent.jvm, bare, form, length)
    return f"{text.joined(list(text.words_of(line)))}\n"
