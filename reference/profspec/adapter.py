"""The reference's adapter. It answers like any other implementation, from the plain engines."""

import traceback
from typing import BinaryIO

import msgspec

from profspec import __version__, protocol, registry
from profspec.documents import from_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.recognition import identity_of
from profspec.values.scalars import Json
from profspec.values.wording import brief

NO_ID = -1
"""The id of the reply to a line that has none."""


class _Envelope(msgspec.Struct):
    id: int
    op: str


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer one line with one line, until the requests end."""
    for line in requests:
        if line.strip():
            replies.write(to_text(reply_to(line)) + b"\n")
            replies.flush()


def reply_to(line: bytes) -> protocol.Reply:
    """The reply to one line, whatever it holds."""
    number = NO_ID
    try:
        envelope = msgspec.json.decode(line, type=_Envelope)
        number = envelope.id
        if envelope.op == "hello":
            return protocol.Ok(id=number, value=greeting())
        request = msgspec.json.decode(line, type=protocol.Request)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return protocol.Error(id=number, message=f"not a request: {error}")
    try:
        return protocol.Ok(id=number, value=answer(request))
    except InvalidInputError as error:
        return protocol.Rejected(id=number, rule=error.finding.rule, message=str(error.finding))
    except UsageError as error:
        return protocol.Unsupported(id=number, message=str(error))
    except Exception as error:
        # A fault of the reference belongs to one case, and must never look like a rejection.
        traceback.print_exc()
        return protocol.Error(id=number, message=f"{type(error).__name__}: {error}")


def greeting() -> protocol.Greeting:
    """The reference claims everything in the specification."""
    claims = [
        protocol.Claim(format=each.name, operations=protocol.operations_of(each))
        for each in registry.formats().values()
    ]
    return protocol.Greeting(
        protocol=protocol.VERSION, name="profspec", version=__version__, claims=claims
    )


def answer(request: protocol.Request) -> object:
    """The typed `value` that answers a request. Raises InvalidInputError to reject it."""
    if request.op == "identify":
        identity = identity_of(_typed_input(request).data, registry.formats().values())
        return protocol.Identified(format=identity.format, variant=identity.variant)
    variant = request.variant or None
    format = registry.find_format(request.format or "", variant)
    if request.op not in protocol.operations_of(format):
        raise UsageError(f"{format.name} has no operation {brief(request.op)}")
    given = _typed_input(request)
    if request.op == "decode":
        format.refuse_other_options(given.options)
        # With no variant, the request leaves it to the implementation to work the layout out.
        engine = format.guessing_codec if variant is None else None
        return (engine or format.codec)().decode(given.data, variant, given.options)
    if request.op == "encode":
        codec = format.codec()
        document = from_json(given.document, codec.document_type)
        return protocol.Encoded(data=codec.encode(document, variant))
    return registry.operations()[request.op].perform(given, format.name, variant)


def _typed_input(request: protocol.Request) -> Json:
    try:
        return from_json(request.input, protocol.input_type(request.op))
    except InvalidInputError as error:
        # The request is malformed. That is no verdict on the data in it.
        finding = error.finding
        raise ValueError(f"input of {request.op}: {finding.path}: {finding.message}") from None
