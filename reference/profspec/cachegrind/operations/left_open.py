"""Inputs on which the specification leaves the answer open. Each test names its page."""

import re

from profspec.formats import Exchange, LeftOpen

_BLANK_AFTER_A_PLACE = re.compile(rb"f[ln]=[^\r\n]*[ \t\v\f](?![^\r\n])")


def _ends_a_place_with_a_blank(asked: Exchange) -> bool:
    """cachegrind/output.md"""
    return bool(_BLANK_AFTER_A_PLACE.search(asked.data))


LEFT_OPEN: LeftOpen = {
    "cachegrind-out decode": [_ends_a_place_with_a_blank],
}
