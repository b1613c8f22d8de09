"""Adding advice to a fault's message, since its commonest cause is a wrong variant or width."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from profspec.errors import Finding, InvalidInputError
from profspec.hotspot.codec.records.check import first_fault

Hint = Callable[[], str]
"""Words to add to a message, or none. It is called only at a fault, as it reads the data again."""


@contextmanager
def adding(hint: Hint) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise added_to(error, hint) from None


def added_to(error: InvalidInputError, hint: Hint) -> InvalidInputError:
    return InvalidInputError(_with(error.finding, hint))


def added(findings: list[Finding], hint: Hint) -> Iterator[Finding]:
    """The findings, with the hint in the first fault."""
    first = first_fault(findings)
    return (_with(each, hint) if each is first else each for each in findings)


def _with(finding: Finding, hint: Hint) -> Finding:
    return replace(finding, message=finding.message + hint())
