"""Put cases to an implementation, and collect the results."""

from collections.abc import Sequence
from dataclasses import replace

from profspec_conformance import claims
from profspec_conformance.judge import judge, question_for
from profspec_conformance.results import Failure, Fault, Result, Run, Status
from profspec_conformance.selection import with_parents
from profspec_conformance.session import Implementation
from profspec_conformance.suite import Case


def run_cases(cases: Sequence[Case], implementation: Implementation) -> Run:
    """Run the cases, each after its parent."""
    claims.validate(implementation.greeting.claims)
    results: dict[Case, Result] = {}
    for case in with_parents(cases):
        parent = results[case.parent] if case.parent else None
        results[case] = run_case(case, implementation, parent)
    return Run(implementation.greeting, list(results.values()), implementation.finish())


def run_case(case: Case, implementation: Implementation, parent: Result | None = None) -> Result:
    """Run one case, given what became of its parent."""
    parts = claims.claimed_parts(case, implementation.greeting.claims)
    if parts is None or (parent and parent.status is Status.UNCLAIMED):
        return Result(case, Status.UNCLAIMED)
    rules = claims.binding_rules(case.stored.rules, parts)
    answer = implementation.ask(question_for(case, parts))
    reply = answer.reply
    failure = reply if isinstance(reply, Failure) else judge(case, parts, reply)
    if failure:
        return Result(case, Status.FAILED, rules, replace(failure, stderr=answer.stderr))
    if parent and parent.status is Status.FAILED:
        message = f"its answer proves nothing until {parent.case.name} passes"
        return Result(case, Status.FAILED, rules, Failure(Fault.PARENT_FAILED, message))
    return Result(case, Status.PASSED, rules)
