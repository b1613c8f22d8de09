"""Run in conformance/: `python -m mutants misreadings|schemas|code`."""

import argparse
import re
from collections import Counter

from mutants import misreadings, schema_mutants, settings
from mutants.trial import Mutant, Verdict, try_all
from profspec.cli.console import run, say
from profspec.registry import areas

TARGETS = {"schemas": 0.98, "code": 0.95}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mutants", description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=["misreadings", *TARGETS])
    parser.add_argument("--area", action="append", choices=areas())
    parser.add_argument("--match", default="", help="only mutants whose name has this regex")
    parser.add_argument("--seed", type=int, default=0, help="which sample of code mutants")
    parser.add_argument("--sample", type=int, default=100, help="code mutants for each area")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--verbose", action="store_true", help="also say what caught each")
    options = parser.parse_args()
    are_met = []
    for kind in options.kinds:
        chosen = [
            mutant
            for area in options.area or areas()
            for mutant in _mutants(kind, area, options)
            if re.search(options.match, mutant.name)
        ]
        if not chosen:
            parser.error(f"there are no such {kind} mutants")
        verdicts = []
        for verdict in try_all(chosen, options.jobs):
            verdicts.append(verdict)
            if options.verbose and verdict.caught_by:
                say(f"caught    {verdict.mutant.name}  <-  {verdict.caught_by}: {verdict.how[:80]}")
        are_met.append(
            _judge_catalogue(verdicts) if kind == "misreadings" else _score(kind, verdicts)
        )
    raise SystemExit(0 if all(are_met) else 1)


def _mutants(kind: str, area: str, options: argparse.Namespace) -> list[Mutant]:
    if kind == "misreadings":
        return list(misreadings.mutants(area))
    if kind == "schemas":
        return list(schema_mutants.mutants(area, options.match))
    from mutants import code_mutants  # The only one that needs mutmut.

    return list(code_mutants.mutants(area, options.seed, options.sample))


def _judge_catalogue(verdicts: list[Verdict]) -> bool:
    complaints = [(v.mutant.name, why) for v in verdicts if (why := misreadings.complaint(v))]
    for name, why in complaints:
        say(f"{name}: {why}")
    say(
        f"misreadings: {len(verdicts) - len(complaints)} of {len(verdicts)} caught under their rule"
    )
    return not complaints


def _score(kind: str, verdicts: list[Verdict]) -> bool:
    """The target must be met, and the list of survivors must be true."""
    areas = list(dict.fromkeys(verdict.mutant.area for verdict in verdicts))
    listed = {
        name: group
        for area in areas
        for group in settings.mechanical(area).survivors
        for name in group.mutants
    }
    tallies: dict[str, Counter[str]] = {area: Counter() for area in areas}
    is_list_true = True
    for verdict in verdicts:
        name, group = verdict.mutant.name, listed.get(verdict.mutant.name)
        if bool(verdict.caught_by) == bool(group):
            say(f"{'listed, but caught' if group else 'survived'}: {name}")
            is_list_true = False
        is_equivalent = group is not None and group.equivalent
        outcome = "caught" if verdict.caught_by else "equivalent" if is_equivalent else "missed"
        tallies[verdict.mutant.area][outcome] += 1
    tallies["all"] = sum(tallies.values(), Counter())
    for area, tally in tallies.items():
        share = tally["caught"] / max(1, tally["caught"] + tally["missed"])
        counts = ", ".join(f"{tally[key]} {key}" for key in ("caught", "missed", "equivalent"))
        say(f"{kind}, {area}: {counts}: {share:.1%} of those that differ")
    return is_list_true and share >= TARGETS[kind]


if __name__ == "__main__":
    run(main, "mutants")
