"""A user's document, made as whole as a dump for `show` and `diff`."""

from msgspec.structs import replace

from profspec.cachegrind.codec.out import reader, writer
from profspec.cachegrind.document import Profile
from profspec.values.scalars import Name


def complete(profile: Profile) -> Profile:
    """The command goes round the writer, which refuses one of several lines, as a dump may have."""
    data = writer.encode(replace(profile, command=Name(b"???")))
    return replace(reader.read(data), command=profile.command)
