"""Comparing what `show` prints with GHC's own text report, made with -P."""

import re


def assert_agrees(shown, whole, real):
    """`shown` is from `show`, and `whole` from `show --top 0`."""
    seconds, ticks, alloc = re.search(
        r"(?s)([\d.]+) secs +\((\d+) ticks.*?([\d,]+) bytes", real
    ).groups()
    assert re.search(rf"time +{seconds} s \({int(ticks):,} ticks? ", shown)
    assert f"alloc  {alloc} bytes" in shown
    summary, tree = (part.splitlines() for part in real.split("\n\n")[4::2])
    theirs = [[_name(*row[:3]), *row[3:]] for row in map(str.split, summary)]
    ours = [[" ".join(row[5:]), *row[:4]] for row in map(str.split, _rows(shown, "Cost centres"))]
    assert sorted(ours) == sorted(theirs) != []
    assert [row[3] for row in ours] == [row[3] for row in theirs]
    assert _paths(map(_our_stack, _rows(whole, "Stacks"))) == _paths(_their_stacks(tree))


def _rows(text, title):
    table = next(part for part in text.split("\n\n") if part.startswith(title))
    return [re.sub(r"%|(?<=\d),(?=\d{3}\b)", "", line) for line in table.splitlines()[2:]]


def _name(label, module, place):
    return label if place == "<built-in>" else f"{module}.{label} {place}"


def _our_stack(line):
    *numbers, indent, name = re.fullmatch(
        r" *(\S+) +(\S+) +(\S+) +(\S+) +(\d+)  ( *)(.*)", line
    ).groups()
    return len(indent), " ".join(name.split()), numbers


def _their_stacks(lines):
    """Those with costs in or below them. -P also keeps one that has only a back edge."""
    kept, deepest = [], 0
    for line in reversed(lines):
        label, module, place, _, entries, *shares, ticks, alloc = line.split()
        depth = len(line) - len(line.lstrip())
        if {entries, ticks, alloc} != {"0"} or depth < deepest:
            kept.append((depth, _name(label, module, place), [*shares[2:], *shares[:2], entries]))
            deepest = depth
    return reversed(kept)


def _paths(stacks):
    path, found = [], []
    for depth, name, numbers in stacks:
        path[depth:] = [name]
        found.append((*path, *(each.replace("-", "0.0") for each in numbers)))
    return sorted(found)
