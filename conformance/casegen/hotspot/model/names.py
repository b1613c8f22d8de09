"""The page on names. Text has a lone surrogate for each byte that is not UTF-8."""

import re

from profspec.values.scalars import Json

NUMBER = "[0-9]{1,10}"
TYPE = r"\[*(?:[BCDFIJSZ]|L[^;]+;)"
DESCRIPTOR = re.compile(rf"\(((?:{TYPE})*)\)(?:V|{TYPE})")
_HIDDEN = ("@bci", "@cpi")
_ESCAPES = re.compile(
    r"\\u((?ai:d[89ab][0-9a-f]{2}))\\u((?ai:d[c-f][0-9a-f]{2}))|\\u((?ai:[0-9a-f]{4}))"
)


def bytes_of(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def json_of(name: str) -> Json:
    try:
        return bytes_of(name).decode()
    except UnicodeDecodeError:
        return {"hex": bytes_of(name).hex()}


def unescaped(text: str) -> str:
    def meant(escape: re.Match[str]) -> str:
        units = bytes.fromhex("".join(escape.groups("")))
        stored = units.decode("utf-16-be", "surrogatepass").encode(errors="surrogatepass")
        return stored.decode(errors="surrogateescape")

    return _ESCAPES.sub(meant, text)


def split_method(text: str) -> list[str] | None:
    """The holder, the name and the descriptor."""
    pieces = text.strip(" ").split(" ")
    starts = (at for at in range(2, len(pieces)) if DESCRIPTOR.fullmatch(" ".join(pieces[at:])))
    end = max(starts, default=0)
    if not end or len(pieces) > 256:
        return None
    if pieces[0] in _HIDDEN:
        middle = pieces.index(";") + 1 if ";" in pieces[:end] else 0
    elif pieces[end - 1] in ("<init>", "<clinit>"):
        middle = end - 1
    else:
        middle = 1 + max((at for at in range(end - 1) if "/" in pieces[at]), default=0)
    names = [" ".join(run) for run in (pieces[:middle], pieces[middle:end], pieces[end:])]
    return names if all(names) else None


def split_list(text: str) -> list[tuple[int, str]] | None:
    """Each entry's index and name."""
    start = r"@(?:bci|cpi)(?= ).*? ;|(?!@(?:bci|cpi) )[^ ]+"
    entry = re.compile(rf" *({NUMBER}) +((?:{start})(?: +(?!{NUMBER} )[^ ]+)*) +", re.DOTALL)
    entries, rest = [], f"{text} "
    while found := entry.match(rest):
        entries.append((int(found[1]), found[2]))
        rest = rest[found.end() :]
    return None if rest.strip(" ") else entries
