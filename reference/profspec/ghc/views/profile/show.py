"""One profile, as a `.prof` gives it: the totals, the top cost centres, and the tree."""

from collections.abc import Iterator

from profspec.formats import Options
from profspec.ghc.model.profile import Profile, Run
from profspec.ghc.views.profile.costs import Cost, Costs
from profspec.ghc.views.profile.tables import centres_table, stacks_table, totals
from profspec.views.tables import top

_STACKS = 30
_LONGEST_COMMAND = 200


def show(profile: Profile, options: Options) -> Iterator[str]:
    costs = Costs(profile, (Cost(x.ticks, x.alloc, x.entries) for x in profile.nodes))
    run, total = profile.run, costs.total
    yield f"GHC profile of {_command(run)}" + (f", at {run.end_time}" if run.end_time else "")
    if not total.ticks and not any(each.ticks for each in costs.left_out.values()):
        yield "  There are no ticks. A run takes them under +RTS -p or -pj, and without -V0."
    yield from totals(costs, run)
    if "top" in options:
        yield from centres_table("Cost centres", costs, list(costs.by_centre), top(options, 0))
    else:
        # GHC-REPORT-SUMMARY
        large = [
            centre
            for centre, cost in costs.by_centre.items()
            if cost.ticks > total.ticks // 100 or cost.alloc > total.alloc // 100
        ]
        yield from centres_table("Cost centres over 1%", costs, large, len(large))
    yield from stacks_table(costs, top(options, _STACKS))


def _command(run: Run) -> str:
    flags = ["+RTS", *run.rts_arguments, "-RTS"] if run.rts_arguments else []
    text = " ".join(map(str, [run.program or "a program", *flags, *(run.arguments or [])[1:]]))
    return text if len(text) <= _LONGEST_COMMAND else f"{text[:_LONGEST_COMMAND]}…"
