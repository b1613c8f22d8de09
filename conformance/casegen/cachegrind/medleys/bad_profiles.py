"""The medleys of `cachegrind.out`, with one defect at any place in the file or the document.

No defect but a wrong total changes a total, so a reader that overlooks one accepts the file.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy

from casegen.cachegrind.common import LEVELS
from casegen.cachegrind.medleys import descriptions
from casegen.cachegrind.medleys.chance import Chance, novel
from casegen.cachegrind.medleys.profiles import (
    COUNTS,
    SPACES,
    Profile,
    in_order,
    is_writable,
    pool,
)
from casegen.cachegrind.points.bad_profiles import BAD_COUNTS
from casegen.cachegrind.points.probe import WHITE_SPACE, Probe
from casegen.cachegrind.points.profiles import NUMBERS, document, name
from profspec.values.scalars import Json

_Draw = tuple[Probe, list[str]] | None
_LEAST, _MOST = COUNTS[0], COUNTS[-1]
_NOWHERE = {
    f"a line is {text}": text
    for text in ("x", "totals: 0", "version: 1", "ob=a", "fi=a", "//b", "desc", "time_unit: i")
} | {"a line is NUL": "\0", "a line is Ctrl-Z": "\x1a"}
_HEADER = {f"a line is {text}": text for text in ("desc: a", "cmd: a", "events: Z")}
_BODY = {"a file is named": "fl=", "a function is named": "fn="}
_COUNTS = {"a line number is alone": "0", "a dot is counted": "1 ."}
_NEAR_BODY = {
    **{f"a line is {text}": text for text in ("f", "fl", "fn", "summary", "fl =a", "fn:a", "fx=a")},
    "a line number has a colon": "1: 0",
    "a line number has U+00A0 after it": "1\xa00",
    "a lone line number is 2^32": str(2**32),
    "a lone line number has a letter": "1a",
    "a line number is 9999999999": "9999999999 0",
}
_ZONES: dict[str, tuple[str, str, dict[str, str]]] = {
    "the summary": ("CG-OUT-SUMMARY", "after the summary", _NOWHERE | _HEADER | _BODY | _COUNTS),
    "a file": ("CG-OUT-LINE", "after a file", _NOWHERE | _HEADER | _NEAR_BODY),
    "the events": ("CG-OUT-LINE", "before any file", _NOWHERE | _HEADER | _COUNTS),
    "the command": ("CG-OUT-HEADER", "in the command", {}),
    "": ("CG-OUT-HEADER", "before the command", _NOWHERE | _BODY | _COUNTS),
}
"""The lines that are out of place after each kind of line. The first row that applies holds."""
_PASSING = {
    "above the range": (_MOST, 1, -1, _LEAST, _LEAST + 1),
    "above the range from 2^63": (2**63, 2**63, _LEAST, _LEAST),
    "below the range": (_LEAST, -1, 1, 2**63),
    "below the range from minus 1": (-1, _LEAST, 2**63, 1),
}
"""Counts of one place that add up to 0. The second takes the sum out of range."""
_DETOURS = {
    "at once": "",
    "after another line": "2\n",
    "after another function": "fn=y\n1\nfn=z\n",
    "after another file": "fl=y\nfn=z\n1\nfl=z\nfn=z\n",
    "after its names again": "fl=z\nfn=z\n",
}
_ERRORS = {"1 more": 1, "1 less": -1, "2^32 more": 2**32, "2^64 less": -(2**64), "2^64 more": 2**64}
_FLAWS = {
    **{
        f"holds {called} in the middle": f"{{}}a{end}a"
        for called, end in (("LF", "\n"), ("CR", "\r"), ("CRLF", "\r\n"))
    },
    **{f"begins with {called}": f"{end}{{}}a" for called, end in (("LF", "\n"), ("CR", "\r"))},
    **{f"is only {called}": gap for called, gap in (("LF", "\n"), ("a tab", "\t"))},
    **{f"has {called} last": f"{{}}{gap}" for called, gap in WHITE_SPACE.items()},
}
_HEADER_FLAWS = {f"has {called} first": f"{gap}{{}}a" for called, gap in WHITE_SPACE.items()}


def probes() -> Iterator[Probe]:
    readable, writable = pool(), list(filter(is_writable, pool()))
    for damage in (
        _stray_line,
        _bad_counts,
        _bad_sum,
        _bad_events,
        _lost_line,
        _wrong_summary,
        _short_summary,
        _long_summary,
    ):
        yield from _kept(damage, readable)
    # A damaged document is stored whole, so its parent is a small one.
    small = [each for each in writable if len(each.rows) * len(each.events) <= 16]
    for damage in (_lost_command, _lost_description, _lost_name, _lost_caches, _negative_cache):
        yield from _kept(damage, small)
    yield from _kept(_wrong_total, [each for each in writable if len(each.rows) <= 4])


def _kept(damage: Callable[[Chance, Profile], _Draw], parents: list[Profile]) -> Iterator[Probe]:
    chance = Chance(damage.__name__.strip("_"))
    draws = (damage(chance, chance.choice(parents)) for _ in range(1500))
    return (probe._replace(clause=clause) for probe, clause in novel(filter(None, draws)))


def _index(profile: Profile, kind: str) -> int:
    return [line.kind for line in profile.lines].index(kind)


def _edited(profile: Profile, rule: str, at: int, new: str, replaces: int = 0) -> Probe:
    texts = [line.text for line in profile.lines]
    if at == len(texts):
        new = f"\n{new}"
    return profile.reader.broken(rule, "", "".join([*texts[:at], new, *texts[at + replaces :]]))


def _column(chance: Chance, profile: Profile) -> tuple[int, str]:
    count = len(profile.events)
    column = chance.choice((0, count - 1, chance.below(count)))
    where = "the last" if column == count - 1 else "a middle one" if column else "the first"
    return column, f"{where} of {count} events"


def _has_file(profile: Profile, at: int) -> bool:
    return any(line.kind == "a file" for line in profile.lines[:at])


def _stray_line(chance: Chance, profile: Profile) -> _Draw:
    """A line that belongs nowhere, or one that belongs elsewhere."""
    at = chance.between(1, len(profile.lines))
    kinds = {line.kind for line in profile.lines[:at]}
    rule, zone, lines = next(row for kind, row in _ZONES.items() if kind in kinds or not kind)
    if not lines:
        return None
    called, line = chance.choice(list(lines.items()))
    traits = [f"{zone}, a stray line follows {profile.lines[at - 1].kind}", f"{zone}, {called}"]
    return _edited(profile, rule, at, f"{line}\n"), traits


def _bad_counts(chance: Chance, profile: Profile) -> _Draw:
    at, (column, where) = (
        chance.between(1, _index(profile, "the summary")),
        _column(chance, profile),
    )
    if not _has_file(profile, at):
        return None
    words = chance.some("0.", len(profile.events), len(profile.events))
    if chance.one_in(3):
        words += chance.some("0.", 1, 2)
        traits = [f"too many counts for {len(profile.events)} events"]
    else:
        words[column] = chance.choice(list(BAD_COUNTS.values()))
        words = words[: chance.between(column + 1, len(words))]
        traits = [f"a bad count of {where}", f"a bad count follows {profile.lines[at - 1].kind}"]
    line = "".join(chance.choice(SPACES) + word for word in words)
    return _edited(profile, "CG-OUT-COUNTS", at, f"1{line}\n"), traits


def _bad_sum(chance: Chance, profile: Profile) -> _Draw:
    how, counts = chance.choice(list(_PASSING.items()))
    when, detour = chance.choice(list(_DETOURS.items()))
    column, where = _column(chance, profile)
    after = chance.seldom(2, " 0" * (len(profile.events) - column - 1))
    first, *rest = (f"1{' 0' * column} {count}{after}\n" for count in counts)
    new = "".join(["fl=z\nfn=z\n", first, detour, *rest])
    traits = [f"a sum goes {how}, {when}", f"a sum leaves the range in {where}"]
    traits += [f"a sum goes {how}, with later counts on its line"] * bool(after)
    if "function" not in when and chance.one_in(4):
        new = new.replace("fn=z\n", "")
        traits.append(f"a sum goes {how}, with no function named")
    return _edited(profile, "CG-OUT-COUNTS", _index(profile, "the summary"), new), traits


def _long_summary(chance: Chance, profile: Profile) -> _Draw:
    words = [*profile.reader.expected["summary"].values(), chance.choice("0.")]
    line, at = f"summary: {' '.join(words)}\n", _index(profile, "the summary")
    return _edited(profile, "CG-OUT-COUNTS", at, line, 1), [
        f"the summary has {len(words)} totals, one too many"
    ]


def _bad_events(chance: Chance, profile: Profile) -> _Draw:
    events, (column, where) = list(profile.events), _column(chance, profile)
    if chance.one_in(3):
        stray = chance.choice(("\x7f", "\x1f", "\udc80", "é", "\ufffd"))
        events[column] = chance.choice((stray + "A", "A" + stray, stray))
        traits = [f"a bad byte in {where}"] * (len(events) in (1, 5, 13, 64))
    elif column:
        other = chance.below(column)
        events[column] = events[other]
        traits = [f"event {column + 1} of 5 repeats event {other + 1}"] * (len(events) == 5)
        traits += [f"{where} is a repeat"] * (len(events) in (2, 13, 64))
    else:
        return None
    line = f"events: {' '.join(events)}\n"
    return _edited(profile, "CG-OUT-HEADER", _index(profile, "the events"), line, 1), traits


def _lost_line(chance: Chance, profile: Profile) -> _Draw:
    kind = chance.choice(("the command", "the events", "the summary"))
    rule, at = "CG-OUT-SUMMARY" if kind == "the summary" else "CG-OUT-HEADER", _index(profile, kind)
    if at == 0 or not is_writable(profile):
        return None
    return _edited(profile, rule, at, "", 1), [
        f"{kind} is missing after {profile.lines[at - 1].kind}"
    ]


def _totals(chance: Chance, profile: Profile) -> tuple[dict[str, str], list[str]] | None:
    (column, where), (how, error) = _column(chance, profile), chance.choice(list(_ERRORS.items()))
    summary, event = profile.reader.expected["summary"], profile.events[column]
    total = int(summary[event])
    sign = (
        "0" if total == 0 else "negative" if total < 0 else "large" if total >= 2**63 else "small"
    )
    traits = [f"the total of {where} is wrong", f"a total that is {sign} is given as {how}"]
    if total and chance.one_in(3):
        error, traits = -total, [f"the total of {where} is given as 0"]
    return (summary | {event: str(total + error)}, traits) if total + error in COUNTS else None


def _wrong_summary(chance: Chance, profile: Profile) -> _Draw:
    if not (drawn := _totals(chance, profile)):
        return None
    line = f"summary: {' '.join(drawn[0].values())}\n"
    return _edited(profile, "CG-OUT-TOTALS", _index(profile, "the summary"), line, 1), drawn[1]


def _short_summary(chance: Chance, profile: Profile) -> _Draw:
    totals = list(profile.reader.expected["summary"].values())
    kept = chance.choice((len(totals) - 1, chance.below(min(len(totals), 13))))
    if set(totals[kept:]) == {"0"}:
        return None
    line, at = f"summary: {' '.join(totals[:kept])}\n", _index(profile, "the summary")
    return _edited(profile, "CG-OUT-TOTALS", at, line, 1), [
        f"the summary stops after {kept} totals"
    ]


def _rewritten(profile: Profile, rule: str, **changes: Json) -> Probe:
    return profile.writer.broken(
        rule, "", given={"document": profile.writer.given["document"] | changes}
    )


def _wrong_total(chance: Chance, profile: Profile) -> _Draw:
    drawn = _totals(chance, profile)
    if not drawn:
        return None
    return _rewritten(profile, "CG-OUT-TOTALS", summary=drawn[0]), drawn[1]


def _flawed(
    chance: Chance, profile: Profile, key: str, flaws: dict[str, str]
) -> tuple[str, list[str]]:
    """A text that no file can hold, with `{}` for how it begins."""
    (how, flaw), stem = chance.choice(list(flaws.items())), chance.choice(("a", "\udcff"))
    caches = "caches" if profile.reader.expected["caches"] else "no caches"
    which = f"a {key}" if stem == "a" or "space" not in how else f"a {key} that is not UTF-8"
    return flaw.format("{}" + stem), [f"{which} {how}", f"a {key} is lost beside {caches}"]


def _lost_command(chance: Chance, profile: Profile) -> _Draw:
    text, traits = _flawed(chance, profile, "command", _FLAWS | _HEADER_FLAWS)
    return _rewritten(profile, "CG-OUT-LOSS", command=name(text.format(""))), traits


def _lost_description(chance: Chance, profile: Profile) -> _Draw:
    text, traits = _flawed(chance, profile, "description", _FLAWS | _HEADER_FLAWS)
    texts = list(profile.reader.expected["descriptions"])
    texts.insert(at := chance.between(0, len(texts)), name(text.format("")))
    traits.append(f"description {at + 1} is lost")
    return _rewritten(profile, "CG-OUT-LOSS", descriptions=texts), traits


def _lost_name(chance: Chance, profile: Profile) -> _Draw:
    if not (rows := list(profile.rows)):
        return None
    key = chance.choice(("file", "function"))
    text, traits = _flawed(chance, profile, key, _FLAWS)
    file, function, line, counts = rows.pop(chance.below(len(rows)))
    names = (text.format(file), function) if key == "file" else (file, text.format(function))
    rows = in_order([*rows, row := (*names, line, counts)])
    at, other = rows.index(row), int(key == "file")
    for circumstance in (
        f"in place {min(at + 1, 5)} or later",
        "in a place with counts" if any(counts) else "in a place of zeros",
        "where the other name " + ("stays" if rows[at - 1][other] == row[other] else "changes"),
    ):
        traits.append(f"a {key} is lost {circumstance}")
    lines = document(rows, " ".join(profile.events))["lines"]
    return _rewritten(profile, "CG-OUT-LOSS", lines=lines), traits


def _lost_caches(chance: Chance, profile: Profile) -> _Draw:
    texts, rest = descriptions.of_caches(chance), profile.reader.expected["descriptions"]
    direct = sum("direct" in each for each in texts)
    traits = [
        f"three descriptions of caches have {len(rest)} others after them",
        f"{direct} of three descriptions of caches are direct-mapped",
    ]
    return _rewritten(profile, "CG-OUT-LOSS", caches=None, descriptions=texts + rest), traits


def _negative_cache(chance: Chance, profile: Profile) -> _Draw:
    if not (used := deepcopy(profile.reader.expected["caches"])):
        return None
    level, field = chance.choice(LEVELS), chance.choice(NUMBERS)
    used[level][field] = -(used[level][field] or 1)
    others = [key for key in ("descriptions", "lines") if profile.reader.expected[key]]
    traits = [f"{level} is negative in a profile with {key}" for key in others]
    return _rewritten(profile, "CG-OUT-LOSS", caches=used), traits
