"""A pytest plugin: a test that takes `profspec_case` runs once for each conformance case.

pytest loads this in every project that has profspec installed. So that it slows none of them,
it imports the rest of profspec only when a test asks for a case.
"""

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from profspec_conformance.suite.cases import Case

_FILTERS = ("area", "format", "variant", "op", "rule", "origin", "name")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        f"profspec({', '.join(_FILTERS)}, parts, level): choose the cases for profspec_case",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "profspec_case" not in metafunc.fixturenames:
        return
    from profspec.errors import UsageError

    marker = metafunc.definition.get_closest_marker("profspec")
    try:
        cases = _chosen(**(marker.kwargs if marker else {}))
    except UsageError as error:
        pytest.fail(f"@pytest.mark.profspec on {metafunc.definition.name}: {error}", pytrace=False)
    metafunc.parametrize("profspec_case", cases, ids=[case.name for case in cases])


class PytestCase:
    """One conformance case, as a test sees it."""

    def __init__(self, case: "Case", parts: list[str], is_strict: bool) -> None:
        self._case, self._parts, self._is_strict = case, parts, is_strict
        self.name = case.name
        self.op = case.stored.op
        self.format = case.stored.format
        self.variant = case.stored.variant
        self.rules = case.stored.rules
        self.rejected = case.stored.rejected
        """The rule under which the input must be rejected, or None if it is valid."""

    @property
    def data(self) -> bytes | None:
        """The input's bytes, if it has any."""
        return self._case.data()

    @property
    def input(self) -> dict[str, Any]:
        """The request's `input`, as an adapter would get it."""
        from profspec_conformance.judging.judge import question_for

        return question_for(self._case, self._parts).input

    @property
    def expected(self) -> Any:
        from profspec_conformance.suite.tool_keys import adapters_answer

        return adapters_answer(self._case.stored, self._case.expected())

    def check(self, answer: Any) -> None:
        """Fail the test unless the answer is right: plain JSON values, or a writer's bytes."""
        import base64

        from profspec import protocol
        from profspec.views.terminal import printable
        from profspec_conformance.judging.judge import judge

        __tracebackhide__ = True
        if isinstance(answer, bytes | bytearray):
            answer = {"data": base64.b64encode(answer).decode()}
        failure = judge(self._case, self._parts, protocol.Ok(id=0, value=answer), self._is_strict)
        if failure:
            lines = [f"{failure.fault} [{', '.join(self.rules[:4])}] {failure.message}".rstrip()]
            lines += [str(finding) for finding in failure.findings[:5]]
            for each in failure.differences[:5]:
                lines.append(f"{each.path}: expected {each.expected}, got {each.actual}")
            pytest.fail("\n".join(map(printable, lines)))


def _chosen(
    parts: list[str] | None = None, level: str = "standard", **filters: str | list[str]
) -> list[PytestCase]:
    from profspec.errors import UsageError
    from profspec.protocol import Claim
    from profspec_conformance.judging import claims
    from profspec_conformance.suite.cases import load_cases
    from profspec_conformance.suite.levels import Level, asked_at
    from profspec_conformance.suite.selection import select

    for stray in filters.keys() - set(_FILTERS):
        raise UsageError(f"{stray} is not one of {', '.join(_FILTERS)}, parts, level")
    if (name := str(level).lower()) not in list(Level):
        raise UsageError(f"the level {level} is not one of {', '.join(Level)}")
    patterns = {key: [value] if isinstance(value, str) else value for key, value in filters.items()}
    chosen = []
    for case in asked_at(Level(name), select(load_cases(), **patterns)):
        claim = [Claim(format=case.stored.format, operations=[case.stored.op], parts=parts)]
        claims.validate(claim)
        if (claimed := claims.claimed_parts(case, claim)) is not None:
            chosen.append(PytestCase(case, list(claimed), name == Level.STRICT))
    if not chosen:
        raise UsageError("no case matches")
    return chosen
