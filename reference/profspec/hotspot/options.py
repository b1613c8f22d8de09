"""The formats' options, checked and typed."""

from profspec.documents import from_json
from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot.document import Layout
from profspec.hotspot.releases import RELEASES, Release, release_of
from profspec.values.scalars import Address, Name
from profspec.values.wording import brief

_ALLOWED = {"cell_size": "4 or 8", "byte_order": "little or big", "nonprofiled_cells": "0 or 1"}


def stated_layout(options: Options) -> Layout:
    if not options:
        return Layout()
    given = {name: options[name] for name in Layout.__struct_fields__ if name in options}
    try:
        return from_json(given, Layout)
    except InvalidInputError as error:
        name = str(error.finding.path).removeprefix("$.")
        flag, expected = f"--{name.replace('_', '-')}", _ALLOWED.get(name, "0 to 8")
        raise UsageError(f"{flag} is {given[name]!r}, expected {expected}") from None


def stated_release(variant: str | None, options: Options) -> Release | None:
    """The release that the option `jdk` picks among the variant's, if it is given."""
    if (jdk := options.get("jdk")) is None:
        return None
    family = variant and release_of(variant).variant
    releases = [each for each in RELEASES.values() if family in (None, each.variant)]
    for release in releases:
        if isinstance(jdk, int) and release.jdks[0] <= jdk <= release.jdks[1]:
            return release
    span = " to ".join(map(str, dict.fromkeys([releases[0].jdks[0], releases[-1].jdks[1]])))
    within = f" with the variant {variant}" if variant else ""
    raise UsageError(f"--jdk is {brief(jdk)}, expected {span}{within}")


def stated_names(options: Options) -> dict[int, Name]:
    """An object holds classes and methods only as addresses, so a user may say what each is."""
    given = options.get("names", {})
    if not isinstance(given, dict):
        example = '{"0x7f0010": "java/lang/String"}'
        raise UsageError(f"--names holds {brief(given)}, expected an object such as {example}")
    names: dict[int, Name] = {}
    for address, name in given.items():
        try:
            names[from_json(address, Address)] = (
                name if isinstance(name, Name) else from_json(name, Name)
            )
        except InvalidInputError as error:
            raise UsageError(f"--names, at {brief(address)}: {error.finding.message}") from None
    return names
