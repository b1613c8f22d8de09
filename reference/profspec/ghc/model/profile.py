"""The document of `ghc-profile`: a whole `+RTS -pj` report, with its tree made flat."""

from typing import Literal

from profspec.documents import Document, Record, refuse
from profspec.errors import NO_RULE
from profspec.ghc.model.json_report import Node, ReportedCentre
from profspec.values.scalars import Name, UInt64


class Run(Record, frozen=True, kw_only=True):
    """The head of a report. A recovered one has None for what the program's memory did not show."""

    program: Name | None = None
    arguments: list[Name] | None = None
    rts_arguments: list[Name] | None = None
    end_time: Name | None = None
    initial_capabilities: UInt64 | None = None
    total_time: float | None = None
    """In seconds."""
    total_ticks: UInt64 | None = None
    tick_interval: UInt64 | None = None
    """In microseconds."""
    total_alloc: UInt64 | None = None


class Profile(Document, frozen=True, kw_only=True):
    """A -pj report. `nodes` is its tree in pre-order."""

    format: Literal["ghc-profile"] = "ghc-profile"
    run: Run = Run()
    cost_centres: list[ReportedCentre]
    nodes: list[Node]


def require_tree(profile: Profile) -> Profile:
    """The profile, once its nodes are known to form one tree over its cost centres."""
    ids: set[int] = set()
    for index, centre in enumerate(profile.cost_centres):
        if centre.id in ids:
            raise refuse(f"$.cost_centres[{index}].id", f"the id {centre.id} is taken", NO_RULE)
        ids.add(centre.id)
    if not profile.nodes:
        raise refuse("$.nodes", "found none, expected at least the stack of MAIN", NO_RULE)
    least = most = 0
    for index, node in enumerate(profile.nodes):
        if not least <= node.depth <= most:
            message = f"found {node.depth}, expected {least} to {most}"
            raise refuse(f"$.nodes[{index}].depth", message, NO_RULE)
        if node.id not in ids:
            raise refuse("$.cost_centres", f"none has the id {node.id}, as a stack does", NO_RULE)
        least, most = 1, node.depth + 1
    return profile
