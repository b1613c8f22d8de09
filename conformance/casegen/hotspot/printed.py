"""What `-XX:+PrintMethodData` and the serviceability agent print, as keys of a document.

Both print only the low 32 bits of a count.
"""

import re

from profspec.values.scalars import Json

_RECORD = re.compile(r" *(\d+) *bci: (\d+) *(\w+)Data\b(.*)", re.DOTALL)
_TAGS = {"Bit": 1, "Counter": 2, "Jump": 3, "ReceiverType": 4, "VirtualCall": 5, "Ret": 6}
_TAGS |= {"Branch": 7, "MultiBranch": 8}
_TYPE = r"('.*?'(?:\[\])*|\{type array \w+\}(?:\[\])*|unknown|none)( \(null seen\))?"
_ROW = re.compile(r"^\s*(?:\w+Klass for )?(\S.*?)\((\d+)(?: +\S+)?\)$", re.M)
_FLAGS = {
    False: ["null_seen", "exception_seen"],
    True: [
        "null_seen",
        "exception_handler_entered",
        "deprecated_method_callsite",
        "exception_seen",
    ],
}


def areas(lines: list[str], jdk: int) -> Json:
    """`records`; and, from PrintMethodData, `parameters` and the tag 1 `traps` by position."""
    blocks: list[str] = []
    for line in lines:
        if line[:1] == "\t" or line.startswith(" " * 12):
            blocks[-1] += "\n" + line
        else:
            blocks.append(line)
    found = [match for block in blocks if (match := _RECORD.match(block))]
    main = [match for match in found if match[3] != "Bit"]
    bcis = {int(match[1]): int(match[2]) for match in main}
    parameters = [block for block in blocks if re.search("parameter types|ParametersType", block)]
    return {
        "records": [_record(match, bcis, jdk) for match in main],
        "parameters": _arguments("".join(parameters)),
        "bits": [_header(match, jdk) for match in found if match[3] == "Bit"],
        "speculated": [
            {"tag": 13, "bci": int(match[2]), "trap": _trap(state)}
            for match in found
            for state in re.findall(r"trap/ \S+?\((.*?)\)", match[4])
        ],
    }


def _header(match: re.Match[str], jdk: int) -> Json:
    state, flags = re.search(r"trap\((.*?)\)", match[4]), re.search(r"flags\((\d+)\)", match[4])
    bits = int(flags[1]) if flags else 0
    return {
        "tag": _TAGS[match[3]],
        "bci": int(match[2]),
        "flags": [name for bit, name in enumerate(_FLAGS[jdk > 21]) if bits >> bit & 1],
        "trap": _trap(state[1]) if state else None,
    }


def _trap(state: str) -> Json:
    reason = state.split()[0].partition("_or_")[0]
    # A state of several reasons, never recompiled, is printed as its number.
    return {"reason": "many" if reason == "#2147483647" else reason, "recompiled": " " in state}


def _record(match: re.Match[str], bcis: dict[int, int], jdk: int) -> Json:
    record, text = {"position": int(match[1])} | _header(match, jdk), match[4]
    counts = [int(count) for count in re.findall(r"(?:\b|default_)count\((-?\d+)\)", text)]
    targets = [
        bcis.get(int(match[1]) + int(d)) for d in re.findall(r"displacement\((-?\d+)\)", text)
    ]
    taken = re.findall(r"taken\((-?\d+)\)", text)
    if match[3] == "MultiBranch":
        default, *cases = ({"count": c, "target": t} for c, t in zip(counts, targets, strict=True))
        return record | {"default": default, "cases": cases}
    if taken:
        return record | dict(zip(("taken", "not_taken"), taken, strict=False), target=targets[0])
    record["count"] = (counts[0] + 2**31) % 2**32 - 2**31 if record["tag"] == 4 else counts[0]
    if match[3] == "Ret":
        rows = re.findall(r"bci\((\d+): count\((\d+)\)", text)
        return record | {"returns": [{"bci": int(bci), "count": count} for bci, count in rows]}
    head, *typed = re.split(r"(?=argument types|return type)", text)
    if match[3] != "Counter":
        rows = _ROW.findall(re.sub(r"method_entries.*", "", head.partition("\n")[2]))
        nonprofiled = re.search(r"nonprofiled_count\((\d+)\)", head)
        record["nonprofiled_count"] = nonprofiled and nonprofiled[1]
        record["receivers"] = [_named(name) | {"count": count} for name, count in rows]
    if typed:
        returned = re.search(rf"return type\s+{_TYPE}", text)
        record["tag"] = {2: 10, 5: 11}[record["tag"]]
        record["arguments"] = _arguments(text)
        record["returned"] = returned and _entry(*returned.groups())
    return record


def _arguments(text: str) -> list[Json]:
    found = re.findall(rf"stack\((\d+)\) {_TYPE}", text)
    return [{"slot": int(slot)} | _entry(kind, null) for slot, kind, null in found]


def _entry(kind: str, null_seen: str | None) -> Json:
    status = {"null_seen": bool(null_seen), "unknown": kind == "unknown"}
    return status | (
        {"name": None} if kind == "none" else {} if kind == "unknown" else _named(kind)
    )


def _named(printed: str) -> Json:
    """Each reader spells an array in its own way, so JVMCI's answers cover those."""
    is_plain = re.fullmatch(r"'?[\w/$+]+'?", printed, re.ASCII)
    return {"name": printed.strip("'")} if is_plain else {}
