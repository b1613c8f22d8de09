"""Every way to get one character of a trace's line wrong.

The slips that leave a trace valid share one case. Each of the others needs a case of its own, so
those are a sample: one at each place in the line, and one with each stray character.
"""

from collections.abc import Iterator

from casegen.cachegrind.medleys.chance import Chance, slips
from casegen.cachegrind.medleys.grammar import read
from casegen.cachegrind.medleys.traces import STRAYS, Damage, asked, refused
from casegen.cachegrind.points.probe import Probe

_FETCH, _STORE, _MESSAGE = "I  00001000,4\n", " S 00002000,8\n", "==7== a\n"
_LOG = _MESSAGE + _FETCH
# What is slipped, its rule, the lines before it, its own text, and what follows it.
_IN_A_LOG = (
    ("a message", "CG-LACKEY-MESSAGE", _LOG, "==7== ", f"a{_STORE}"),
    ("a stamped message", "CG-LACKEY-MESSAGE", _LOG, "==0:1.2 7==", _STORE),
    ("a warning", "CG-LACKEY-MESSAGE", _LOG, "--1.2 78--", _STORE),
    ("a warning that quotes", "CG-LACKEY-MESSAGE", _LOG, "--7-- ==8==", _STORE),
    ("a message that quotes", "CG-LACKEY-MESSAGE", _LOG, "==7== --8--", _STORE),
    ("a superblock line as output", "CG-LACKEY-GLUED", _LOG, "SB 1", _STORE),
    ("a glued fetch", "CG-LACKEY-GLUED", _LOG, "aI  000010aF,16", "\n"),
    ("a glued modify", "CG-LACKEY-GLUED", _LOG, "a M 0123456789abcdef,8 ", "\n"),
    ("a message of another process", "CG-LACKEY-PROCESS", _LOG, "==8==", "\n"),
    ("a low count", "CG-LACKEY-PROCESS", _LOG, "==7== guest instrs: 0", f"\n{_STORE}"),
    ("a late banner", "CG-LACKEY-PROCESS", _LOG, "==7== Lackey, a", "\n"),
)
_ALONE = (
    ("lackey", "a typed record", "CG-LACKEY-TYPED", _FETCH, "L 1b,16", "\n"),
    ("lackey", "a fetch", "CG-LACKEY-RECORD", _STORE, "I  000010aF,4", "\n"),
    ("lackey", "a superblock line", "CG-LACKEY-MESSAGE", _FETCH, "SB 1", "\n"),
    ("din", "a record", "CG-DIN-RECORD", "2 1000\n", "0x1 0x1b4", "\n"),
    ("xdin", "a record", "CG-XDIN-RECORD", "i 1000 4\n", "I 0x1b 0x1e", "\n"),
)


def probes() -> Iterator[Probe]:
    for row in _IN_A_LOG:
        yield from _harmless("lackey", *row)
    for format, called, rule, before, line, after in _ALONE:
        yield from _harmless(format, called, rule, before, line, after)
        short = asked(format, rule, f"{called} with no slip", before + line + after)
        yield from short
        yield from refused(_harmful(short, called, before, line))
    parents = asked("lackey", "CG-LACKEY-PROCESS", "a message and a fetch", _LOG)
    yield from parents
    for called, rule, before, line, _ in _IN_A_LOG:
        if rule == "CG-LACKEY-PROCESS":
            yield from refused(_harmful(parents, called, before, line))
    yield from _no_ends()


def _harmless(
    format: str, called: str, rule: str, before: str, line: str, after: str
) -> list[Probe]:
    every = dict.fromkeys(slipped + after for _, _, slipped in slips(line, STRAYS))
    text = before + "".join(each for each in every if read(format, before + each).is_valid)
    return asked(format, rule, f"each harmless slip in {called}", text)


def _harmful(parents: list[Probe], called: str, before: str, line: str) -> Iterator[Damage]:
    for at, how, slipped in Chance(line).shuffled(slips(line, STRAYS)):
        is_stray = how.startswith("0x")
        traits = [f"{called} with {'a stray' if is_stray else how} at byte {at}"]
        if is_stray and called != "a superblock line":
            traits.insert(0, f"{called} with {how.split()[0]}")
        yield parents, f"{before}{slipped}\n", traits
    if before != _LOG:
        for length in range(1, len(line)):
            yield parents, before + line[:length], [f"{called} that stops after {length} bytes"]


def _no_ends() -> Iterator[Probe]:
    """One case does for all of these, since any that passed for an end would save the log."""
    for called, end in (("an empty message", "==7== "), ("a count", "==7== guest instrs: 1")):
        every = dict.fromkeys(f"{slipped}\n" for _, _, slipped in slips(end, STRAYS))
        log = _LOG + "".join(
            line for line in every if read("lackey", f"{_LOG}{line}a").only_defect == "a cut"
        )
        parents = asked("lackey", "CG-LACKEY-CUT", f"each slip that spoils {called}", log)
        yield from parents
        clause = f"output with no line end follows each slip that spoils {called}"
        yield from (parent.broken("CG-LACKEY-CUT", clause, f"{log}a") for parent in parents[:2])
