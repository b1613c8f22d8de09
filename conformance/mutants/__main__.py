"""Put wrong implementations to the cases. Run in conformance/, as `python -m mutants KIND...`."""

import argparse
import re
from collections import Counter
from collections.abc import Iterable

from mutants import fuzzing, misreadings, schema_mutants, second, settings, trial
from mutants.trial import Mutant, Verdict
from profspec.cli.console import run, say
from profspec.registry import areas

_KINDS = {
    "misreadings": "of each rule, in the reference",
    "schemas": "mechanical changes to ksy/",
    "code": "mechanical changes to the second implementation",
    "blind": "bugs in the second implementation, written with no sight of the cases",
    "fuzz": f"the same bugs, each fuzzed for {fuzzing.SECONDS} s on one operation",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mutants", description=__doc__)
    about = "; ".join(f"{kind}: {text}" for kind, text in _KINDS.items())
    parser.add_argument("kinds", nargs="+", choices=_KINDS, help=about)
    parser.add_argument("--area", action="append", choices=areas())
    parser.add_argument("--match", default="", help="only mutants whose name has this regex")
    parser.add_argument("--seed", type=int, default=0, help="of the sample, and of the fuzzer")
    parser.add_argument("--sample", type=int, default=100, help="for each area: code, fuzz")
    parser.add_argument("--round", type=int, help="of blind bugs; by default, the last")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--verbose", action="store_true", help="also say what caught each")
    options = parser.parse_args()
    are_sound = [_measure(kind, options) for kind in options.kinds]
    raise SystemExit(0 if all(are_sound) else 1)


def _measure(kind: str, options: argparse.Namespace) -> bool:
    """Print what survives, and a tally. False if that contradicts what the project states."""
    chosen = [
        mutant
        for area in options.area or areas()
        for mutant in _mutants(kind, area, options)
        if re.search(options.match, mutant.name)
    ]
    if not chosen:
        raise SystemExit(f"there are no such {kind} mutants")
    verdicts = list(_verdicts(kind, chosen, options))
    for verdict in verdicts if options.verbose else ():
        if verdict.caught_by:
            say(f"caught    {verdict.mutant.name}  <-  {verdict.caught_by}: {verdict.how[:80]}")
    if kind == "misreadings":
        return _are_all_caught(verdicts)
    if len(verdicts) < len(chosen):
        say(f"{kind}: {len(chosen) - len(verdicts)} did not compile, and are left out")
    if kind == "blind":
        _tally_blame([verdict for verdict in verdicts if verdict.caught_by])
    return _tally(kind, verdicts)


def _mutants(kind: str, area: str, options: argparse.Namespace) -> Iterable[Mutant]:
    match kind:
        case "misreadings":
            return misreadings.mutants(area)
        case "schemas":
            return schema_mutants.mutants(area, options.match)
        case "code":
            return second.mechanical(area, options.seed, options.sample)
    bugs = second.blind_bugs(area, options.round or settings.rounds()[-1])
    return fuzzing.sample(bugs, options.seed, options.sample) if kind == "fuzz" else bugs


def _verdicts(kind: str, chosen: list[Mutant], options: argparse.Namespace) -> Iterable[Verdict]:
    if kind == "fuzz":
        return fuzzing.try_all(chosen, options.seed, options.jobs)
    if kind in ("code", "blind"):
        return second.try_all(chosen, options.jobs)
    return trial.try_all(chosen, options.jobs)


def _are_all_caught(verdicts: list[Verdict]) -> bool:
    complaints = [(v.mutant.name, why) for v in verdicts if (why := misreadings.complaint(v))]
    for name, why in complaints:
        say(f"{name}: {why}")
    caught = len(verdicts) - len(complaints)
    say(f"misreadings: {caught} of {len(verdicts)} caught under their rule")
    return not complaints


def _tally_blame(caught: list[Verdict]) -> None:
    first, second = (sum(v.mutant.rule in v.blamed[:n] for v in caught) for n in (1, 2))
    say(f"of {len(caught)} caught, the bug's rule is shown first for {first}")
    say(f"  and first or second for {second}")


def _tally(kind: str, verdicts: list[Verdict]) -> bool:
    """A survivor counts as missed unless it is listed as equivalent. The list has to be true."""
    tallies: dict[str, Counter[str]] = {v.mutant.area: Counter() for v in verdicts}
    equivalent = {name for area in tallies for name in settings.equivalent_mutants(area)}
    is_list_true = True
    for verdict in verdicts:
        name = verdict.mutant.name
        outcome = (
            "caught" if verdict.caught_by else "equivalent" if name in equivalent else "missed"
        )
        tallies[verdict.mutant.area][outcome] += 1
        if outcome == "missed":
            say(f"survived: {name}")
        elif outcome == "caught" and name in equivalent:
            say(f"listed as equivalent, but caught: {name}")
            is_list_true = False
    for area, tally in (tallies | {"all": sum(tallies.values(), Counter())}).items():
        share = tally["caught"] / max(1, tally["caught"] + tally["missed"])
        counts = ", ".join(f"{tally[key]} {key}" for key in ("caught", "missed", "equivalent"))
        say(f"{kind}, {area}: {counts}: {share:.1%} of those that are not equivalent")
    return is_list_true


if __name__ == "__main__":
    run(main, "mutants")
