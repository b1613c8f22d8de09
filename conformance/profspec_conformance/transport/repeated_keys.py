"""Refusing JSON in which an object has a key twice. Parsers differ on which value counts."""

from profspec.documents import parse_json
from profspec.errors import InvalidInputError
from profspec.values.repeated_keys import surely_unique
from profspec_conformance.results import Fault
from profspec_conformance.transport.process import AdapterError


def refuse_repeated_keys(text: bytes, parsed: object) -> None:
    """Raises AdapterError. `parsed` is what msgspec made of the text."""
    if not surely_unique(text, parsed):
        try:
            parse_json(text)
        except InvalidInputError as error:
            raise AdapterError(Fault.VIOLATION, f"in its reply, {error.finding.message}") from None
