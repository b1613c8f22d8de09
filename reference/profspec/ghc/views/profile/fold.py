"""Folded stacks, which flame-graph tools read: frames joined by `;`, then a space and a count."""

import re
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal

from profspec.ghc.model.profile import Profile
from profspec.ghc.views.profile.costs import name_of
from profspec.views.terminal import printable

_SEPARATOR = re.compile("[; ]")


def folded(profile: Profile, cost: Literal["ticks", "alloc", "entries"] = "ticks") -> Iterator[str]:
    """A line for each stack that has some of this cost itself. `alloc` is in bytes."""
    frames = {
        each.id: _SEPARATOR.sub(lambda found: rf"\x{ord(found[0]):02x}", printable(name_of(each)))
        for each in profile.cost_centres
    }
    path: list[str] = []
    for node, count in zip(profile.nodes, map(attrgetter(cost), profile.nodes), strict=True):
        path[node.depth :] = [frames[node.id]]
        if count:
            yield f"{';'.join(path)} {count:d}"
