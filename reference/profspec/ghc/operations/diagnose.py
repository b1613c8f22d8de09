"""Tracing a wrong answer to `run-stacks` to the step that causes it."""

from msgspec.structs import replace

from profspec.formats import Ask
from profspec.ghc.operations.handlers import run_stacks
from profspec.ghc.operations.messages import RunStacks, StacksRun
from profspec.ghc.operations.script import parse


def diagnose_script(request: RunStacks, format: str, variant: str | None, ask: Ask) -> list[str]:
    """Send ever shorter scripts, by halving, to find a step before which both answers agree."""
    lines = list(parse(request.script))
    declarations = [line.text for line in lines if line.is_declaration]
    steps = [line.text for line in lines if not line.is_declaration]

    def agrees(count: int) -> bool:
        shorter = RunStacks(script="\n".join(declarations + steps[:count]), report=request.report)
        theirs, ours = ask(shorter), run_stacks(shorter, format, variant)
        return theirs is not None and _before_report(theirs) == _before_report(ours)

    if agrees(len(steps)):
        return [
            "Every step is right, so the fault is in the report: inheritance, pruning or order."
        ]
    if not agrees(0):
        return ["The tree is wrong before the first step: see GHC-START."]
    right, wrong = 0, len(steps)
    while wrong - right > 1:
        middle = (right + wrong) // 2
        right, wrong = (middle, wrong) if agrees(middle) else (right, middle)
    return [f"The tree is right after {right} steps, and wrong after the next: `{steps[right]}`."]


def _before_report(run: StacksRun) -> object:
    stacks = [replace(each, index_table=each.index_table or []) for each in run.before_report]
    return run.current, stacks
