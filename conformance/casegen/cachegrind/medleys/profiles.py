"""Valid `cachegrind.out` files, whose few names are made of the format's own marks."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from casegen.cachegrind.common import EVENTS, OUT
from casegen.cachegrind.medleys import descriptions
from casegen.cachegrind.medleys.chance import Chance, medley
from casegen.cachegrind.points.probe import Probe, raw
from casegen.cachegrind.points.profiles import Row, document, name
from profspec.values.scalars import Json

SPACES = " \t\v\f"
COUNTS = range(-(2**63), 2**64)
_UNSPECIFIED = "<unspecified>"
ALPHABETS = {
    "white space": (" ", "\t", "\v", "\f", "\0", "!"),
    "paths": ("/", ".", "-", "_", "\\", "A"),
    "numbers": ("0", "1", "9", "10", "-", " "),
    "punctuation": ("#", "=", ":", " ", '"', "'", "%"),
    "keywords": ("fl=", "fn=", "desc:", "cmd:", "events:", "summary:", " "),
    "special names": ("???", _UNSPECIFIED, "(1)", "(below main)", "constructor", "null", " "),
    "broken characters": ("\ufffd", "\udcff", "\udcc3", "\udca9", "é", "\x7f"),
    "forbidden characters": (
        "\udced\udca0\udc80",
        "\udcc0\udc80",
        "\udcf4\udc90\udc80\udc80",
        "\uffff",
        "\U0010ffff",
    ),
    "rare characters": (
        "\ufeff",
        "\xa0",
        "\x85",
        "\u2028",
        "\u3000",
        "\x1a",
        "\x1f",
        "𝄞",
        "\uff5e",
    ),
}
_ODD_EVENTS = (
    "A",
    "a",
    "AA",
    "Ir",
    "0",
    "1",
    "01",
    "-1",
    ".",
    "#",
    "fl=",
    "summary:",
    '"',
    "\\",
    "length",
    "A,B",
)
_EVENT_LISTS = (
    EVENTS,
    [*EVENTS, "Bc", "Bcm", "Bi", "Bim"],
    EVENTS[::-1],
    [f"E{n}" for n in range(64)],
)
_LINES = (0, 0, 1, 1, 2, 9, 10, 257, 2**16 + 1, 2**31 + 1, 2**32 - 1)
_SMALL = (0, 0, 0, 1, 1, -1, 2, 8, 10, 256)
_LARGE = (2**31, 2**32, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 1, -(2**63), -(2**32), 10**18, 10**19)


class Line(NamedTuple):
    kind: str
    text: str
    """With its line end."""


class Profile(NamedTuple):
    lines: list[Line]
    events: list[str]
    rows: list[Row]
    reader: Probe
    writer: Probe


def probes() -> Iterator[Probe]:
    yield (parent := first_writer())
    for each in pool():
        yield each.reader
        first = next(filter(None, (line.text.strip("\ufeff \t\r\n") for line in each.lines)))
        if first.startswith(("desc:", "cmd:")):
            identity = {"format": OUT, "variant": None}
            yield each.reader._replace(rule="CG-IDENTIFY", op="identify", expected=identity)
        if not is_writable(each):
            clause = f"the command of {each.writer.clause} has several lines"
            yield parent.broken("CG-OUT-LOSS", clause, given=each.writer.given)
        elif each.writer is not parent:
            yield each.writer


@cache
def pool() -> list[Profile]:
    return [drawn(number) for number in range(1, 73)]


def first_writer() -> Probe:
    return next(each.writer for each in pool() if is_writable(each))


def is_writable(profile: Profile) -> bool:
    return all(line.kind != "more of the command" for line in profile.lines)


def in_order(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (raw(row[0]), raw(row[1]), row[2]))


def drawn(number: int) -> Profile:
    draft = _Draft(Chance(f"profile {number}"), [*ALPHABETS.values()][number % len(ALPHABETS)])
    header = draft.header()
    rows = draft.body()
    whole = document(rows, " ".join(draft.events), **header)
    lines = draft.saved()
    about = "Few names and numbers, repeated, in any order and with any spelling."
    text, clause = "".join(line.text for line in lines), f"medley {number}"
    reader = medley("CG-OUT-BODY", OUT, "decode", clause, about, text=text, expected=whole)
    given = {"document": _with_keys_shuffled(draft.chance, whole)}
    writer = medley("CG-OUT-WRITE", OUT, "encode", clause, about, given=given)
    return Profile(lines, draft.events, rows, reader, writer)


def _with_keys_shuffled(chance: Chance, value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _with_keys_shuffled(chance, value[key]) for key in chance.shuffled(value)}
    return (
        [_with_keys_shuffled(chance, each) for each in value] if isinstance(value, list) else value
    )


class _Draft:
    """Writes a file from top to bottom, and notes what it means."""

    def __init__(self, chance: Chance, alphabet: Sequence[str]) -> None:
        self.chance, self.pieces = chance, ("a", *alphabet)
        self.lines: list[Line] = []
        self.events = chance.shuffled(_ODD_EVENTS)[: chance.between(1, 5)]
        if chance.one_in(4):
            self.events = list(chance.choice(_EVENT_LISTS))

    def header(self) -> Json:
        chance = self.chance
        texts = descriptions.of_caches(chance) if chance.one_in(2) else []
        for _ in range(chance.choice((0, 0, 1, 2, 4))):
            at = chance.choice((len(texts), len(texts), chance.between(0, len(texts))))
            texts.insert(at, chance.choice((*texts[-1:], self._text().lstrip(SPACES))))
        for text in texts:
            self._add("a description", f"desc:{self._gap(0)}{text}{self._gap(0)}")
        command = [self._text()]
        self._add("the command", f"cmd:{self._gap(0)}{command[0]}{self._gap(0)}")
        for _ in range(chance.choice((0, 0, 0, 0, 0, 3))):
            # After an empty first line, the command could come out as one line.
            if command[0] and (text := self._text()) and not text.startswith(("#", "events:")):
                command.append(text)
                self._add("more of the command", text + self._gap(0))
        self._add("the events", f"events:{self._gap(0)}{self._words(self.events)}")
        return descriptions.meaning(texts) | {"command": name("\n".join(command).strip(SPACES))}

    def body(self) -> list[Row]:
        chance, sums = self.chance, dict[tuple[str, str, int], list[int]]()
        stem = chance.choice(("", "", "", "/usr/src/a", "a" * 70))
        names = [(stem + self._text()).rstrip(SPACES) for _ in range(4)] + [
            chance.choice(("", "???", _UNSPECIFIED))
        ]
        numbers, totals = chance.some(_LINES, 1, 3), [0] * len(self.events)
        file, function = None, _UNSPECIFIED
        for step in chance.text("fnnccc", *chance.choice(((0, 4), (8, 20), (20, 40), (20, 40)))):
            if step == "n":
                self._add("a function", f"fn={(function := chance.choice(names))}")
            elif step == "f" or file is None:
                file, function = chance.choice(names), _UNSPECIFIED
                self._add("a file", f"fl={file}")
            else:
                line = chance.choice(numbers)
                own = sums.setdefault((file, function, line), [0] * len(self.events))
                words = [
                    f"{line:0{chance.choice((1, 1, 2, 10))}}",
                    *self._counts(self._added(own, totals)),
                ]
                self._add("a count line", self._words(words))
        self._add("the summary", f"summary:{self._gap(0)}{self._words(self._counts(totals))}")
        return in_order([(*place, counts) for place, counts in sums.items()])

    def saved(self) -> list[Line]:
        """The lines with their ends, among comments and blank lines."""
        chance, lines = self.chance, []
        ends = chance.choice((["\n"], ["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]))
        rarity = chance.choice((3, 10, 1000))
        for line in [None, *self.lines]:
            lines += [line] if line else []
            while chance.one_in(rarity):
                comment = Line(
                    "a comment", f"#{self._text()}{self._gap(0)}{chance.seldom(2, '1 1')}"
                )
                lines.append(chance.choice((comment, Line("a blank line", self._gap(0)))))
        texts = [line.text + chance.choice(ends) for line in lines]
        texts[0] = chance.seldom(5, "\ufeff") + texts[0]
        texts[-1] = texts[-1].rstrip(chance.seldom(3, "\r\n"))
        return [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]

    def _add(self, kind: str, text: str) -> None:
        self.lines.append(Line(kind, text))

    def _text(self) -> str:
        return self.chance.text(self.pieces, 0, 4).rstrip(SPACES)

    def _gap(self, least: int) -> str:
        return self.chance.text(SPACES, least, 3) if self.chance.one_in(3) else " " * least

    def _words(self, words: Sequence[str]) -> str:
        return "".join(self._gap(1) * bool(at) + each for at, each in enumerate(words)) + self._gap(
            0
        )

    def _added(self, own: list[int], totals: list[int]) -> list[int]:
        """Counts for one line, which are added to its place's sums and to the totals."""
        counts = []
        for column in range(self.chance.choice((len(own), self.chance.between(0, len(own))))):
            count = self.chance.choice(self.chance.choice((_SMALL, _SMALL, _LARGE, [-own[column]])))
            fits = all(
                each in COUNTS for each in (count, own[column] + count, totals[column] + count)
            )
            counts.append(count if fits else 0)
            own[column] += counts[-1]
            totals[column] += counts[-1]
        return counts

    def _counts(self, counts: list[int]) -> list[str]:
        chance, words = self.chance, []
        while counts and not counts[-1] and chance.one_in(2):
            counts = counts[:-1]
        for count in counts:
            digits = f"{abs(count):0{chance.choice((1, 1, 1, 1, 2, 19, 20))}}"
            words.append(
                f"{'-' * (count < 0)}{digits}"
                if count
                else chance.choice((digits, digits, ".", f"-{digits}"))
            )
        return words
