"""Each row of the table of first lines, however the file was saved."""

from collections.abc import Iterator

from casegen.cachegrind.common import OUT
from casegen.cachegrind.points.probe import Probe

_REST = "events: Ir\nsummary: 0\n"
_UNKNOWN = {
    "prose": "These words are in no format.\n",
    "a PNG header": "\udc89PNG\r\n\x1a\n" + "\0" * 24,
}
_FILES = {
    OUT: {
        "a description": f"desc: a\ncmd: a\n{_REST}",
        "a description with no blank": f"desc:a\ncmd: a\n{_REST}",
        "a description like Massif's": f"desc: (none)\ncmd: a\n{_REST}",
        "a description of options": f"desc: --a\ncmd: a\n{_REST}",
        "an empty description": f"desc:\ncmd: a\n{_REST}",
        "an empty command": f"cmd:\n{_REST}",
        "a command with no blank": f"cmd:a\n{_REST}",
        "a command that goes on with records": f"cmd: a\nI  00001000,4\n0 1000\n{_REST}",
        "a command that goes on with a banner": f"cmd: a\n==7== Lackey, a\n{_REST}",
    },
    "lackey": {
        "a load": " L 00001000,4\n",
        "a store": " S 00001000,4\n",
        "a modify": " M 00001000,4\n",
        "a fetch of 16 digits": "I  FFFFffff00001000,16\n",
        "the banner": "==7== Lackey, a\ncmd: a\n0 1000\n0 1000\nr 1000 4\n L 00001000,4\n",
        "a banner with keywords": "==7== Lackey, desc: cmd:\n L 00001000,4\n",
        "a record, above output like din": " L 00001000,4\n0 1000\n0 1000\ncmd: a\n==7== \n",
        "a banner with blanks before its text": "==7==  \tLackey, a\n L 00001000,4\n",
        "a banner with bytes that are no text": "==7== Lackey, \0\udcff\n L 00001000,4\n",
        "a stamped banner": "==00:01.250 7== Lackey, a\n L 00001000,4\n",
    },
    "din": {
        **{f"the label {label}": f"{label} 1000\n" for label in "0123"},
        "prefixes, blanks and upper case": " \t0x01\t0XABCD\n",
    },
    "xdin": {
        **{f"the letter {letter}": f"{letter} 1000 4\n" for letter in "rwim"},
        **{f"a capital {letter}": f"{letter} 1000 4\n" for letter in "RWI"},
        "prefixes, blanks and upper case": " \tr\t0XABCD  0x1F\n",
        "the prefix of a Lackey modify": " M 00001000 4\n",
        "the prefix of a Lackey fetch": "I  00001000 4\n",
    },
}


def probes() -> Iterator[Probe]:
    for format, files in _FILES.items():
        first = next(iter(files.values()))
        saved = {
            "after a byte-order mark": f"\ufeff{first}",
            "after blank lines": f"\n \t\r\n\r{first}",
            "after 5000 blank lines": "\n" * 5000 + first,
            "ended by CR": first.replace("\n", "\r") + first.replace("\n", "\r") * (format != OUT),
            "ended by CRLF": first.replace("\n", "\r\n"),
            "in a file with no last line end": first[:-1],
        }
        if format in ("din", "xdin"):
            saved |= {
                "one of 8000": first * 8000,
                "5000 bytes long": first.replace(" ", " " * 5000, 1),
                "on lines that each have a byte-order mark": f"\n\ufeff{first}" * 3,
                "ended by a space": first.replace("\n", " \n"),
                "ended by a tab": first.replace("\n", "\t\n"),
                "followed by records that end in blanks": first
                + first.replace("\n", " \t \r\n") * 2,
                "followed by blank lines and an indented record": f"{first}\n \t\n\t {first} ",
            }
        answer = {"format": format, "variant": None}
        for clause, text in files.items():
            yield Probe(
                "CG-IDENTIFY",
                format,
                "identify",
                f"the first line has {clause}",
                text,
                None,
                answer,
            )
        for clause, text in saved.items():
            yield Probe(
                "CG-IDENTIFY", format, "identify", f"the first line is {clause}", text, None, answer
            )
        known = Probe("CG-IDENTIFY", format, "identify", f"the first line has {next(iter(files))}")
        for clause, text in _UNKNOWN.items():
            yield known.broken("ID-UNKNOWN", clause, text)
