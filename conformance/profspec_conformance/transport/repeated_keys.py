"""Refusing JSON in which an object has a key twice. Parsers differ on which value counts."""

import msgspec

from profspec.documents import parse_json
from profspec.errors import InvalidInputError
from profspec_conformance.results import Fault
from profspec_conformance.transport.process import AdapterError


def refuse_repeated_keys(text: bytes, parsed: object) -> None:
    """Raises AdapterError. `parsed` is what msgspec made of the text."""
    # A lost key takes a colon with it, and counting those is far quicker than parsing again.
    has_escaped_colon = b"\\u003a" in text or b"\\u003A" in text
    if has_escaped_colon or text.count(b":") != msgspec.json.encode(parsed).count(b":"):
        try:
            parse_json(text)
        except InvalidInputError as error:
            raise AdapterError(Fault.VIOLATION, f"in its reply, {error.finding.message}") from None
