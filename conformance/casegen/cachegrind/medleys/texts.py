"""Every short text of an alphabet, as each of the texts in a `cachegrind.out` file."""

from collections.abc import Iterator, Sequence
from itertools import product
from string import punctuation

from casegen.cachegrind.common import OUT
from casegen.cachegrind.medleys.chance import Chance, medley
from casegen.cachegrind.medleys.profiles import ALPHABETS, SPACES, first_writer, in_order
from casegen.cachegrind.points.probe import Probe, raw
from casegen.cachegrind.points.profiles import EMPTY, HEAD, Row, body, document, name

_EVERY_BYTE = [bytes([n]).decode(errors="surrogateescape") for n in range(256) if n not in b"\r\n"]
_PRINTABLE = "".join(map(chr, range(0x21, 0x7F)))


def probes() -> Iterator[Probe]:
    for called, pieces in ALPHABETS.items():
        pairs = [first + second for first, second in product(("", "a", *pieces), repeat=2)]
        yield from _profile(f"texts are made of {called}", pairs)
        yield from _long_command(f"the lines of a command are made of {called}", pairs)
    yield from _profile("texts begin and end with each byte", [f"{c}a{c}" for c in _EVERY_BYTE])
    yield from _profile("texts differ after 300 bytes", ["a" * 300 + end for end in ("", *"ab")])
    marks = (*ALPHABETS["keywords"], *ALPHABETS["punctuation"], "-", "\\", "???")
    for number, mark in enumerate(sorted(set(marks) - {" "}), 1):
        about = f"The only text is {mark} twice."
        yield from _profile(f"mark {number}", [mark * 2], mark * 2, about=about)
    events = f"{_PRINTABLE} {'E' * 300}1 {'E' * 300}2"
    yield from _profile("events are long and hold every byte", ["a"], events=events)
    marked = " ".join(f"{mark}a{mark}" for mark in punctuation)
    yield from _profile("events begin and end with each mark", ["a"], events=marked)
    yield from _round_counts()


def _long_command(clause: str, texts: Sequence[str]) -> Iterator[Probe]:
    lines = ["a", *(each for each in texts if not each.startswith("events:")), "a"]
    kept = [each.rstrip(SPACES) for each in lines if each.strip(SPACES) and each[0] != "#"]
    text = EMPTY.replace("cmd: a", "cmd: " + "\n".join(lines))
    whole = document(command=name("\n".join(kept)))
    yield medley("CG-OUT-HEADER", OUT, "decode", clause, text=text, expected=whole)
    yield first_writer().broken("CG-OUT-LOSS", clause, given={"document": whole})


def _round_counts() -> Iterator[Probe]:
    """A number that is held in pieces has its seams at these."""
    powers = [*(10**n for n in range(19)), *(2**n for n in range(63))]
    counts = [[sign * n for n in (each - 1, each, each + 1)] for each in powers for sign in (1, -1)]
    rows: list[Row] = [("a", "f", line, each) for line, each in enumerate(counts)]
    clause, whole = "counts are at and beside each power of 2 and of 10", document(rows)
    yield medley("CG-OUT-COUNTS", OUT, "decode", clause, text=HEAD + body(rows), expected=whole)
    yield medley("CG-OUT-WRITE", OUT, "encode", clause, given={"document": whole})


def _profile(
    clause: str, given: Sequence[str], command: str = "a", events: str = "A B C", about: str = ""
) -> Iterator[Probe]:
    whole_texts = {raw(each).decode(errors="surrogateescape").rstrip(SPACES) for each in given}
    texts = Chance(clause).shuffled(sorted(whole_texts, key=raw))
    counts = [1] + [0] * events.count(" ")
    places = {*((each, "f") for each in texts), *(("f", each) for each in texts)}
    rows: list[Row] = in_order([(*place, 1, counts) for place in places])
    described = [each.lstrip(SPACES) for each in texts]
    text = "".join(f"desc: {each}\n" for each in described)
    text += f"cmd: {command}\nevents: {events}\n{body(Chance(clause).shuffled(rows))}"
    whole = document(rows, events, command=command, descriptions=list(map(name, described)))
    yield medley("CG-OUT-BODY", OUT, "decode", clause, about, text=text, expected=whole)
    yield medley("CG-OUT-WRITE", OUT, "encode", clause, about, given={"document": whole})
