"""From the text of a `-pj` report to a document, with no recursion over its tree."""

import json
import re
from functools import cache
from typing import Annotated

import msgspec
from msgspec.structs import asdict

from profspec.documents import from_json, refuse
from profspec.errors import NO_RULE, Finding, InvalidInputError
from profspec.formats import Options
from profspec.ghc.model.json_report import Node, ReportedCentre
from profspec.ghc.model.profile import Profile, Run, require_tree
from profspec.ghc.tools.pj.escapes import with_escapes, without_raw_bytes
from profspec.ghc.tools.pj.identify import as_text
from profspec.values.scalars import Int64, Json, UInt64
from profspec.values.wording import brief

_TREE_KEY = re.compile(r'"profile"\s*:\s*(?=\{)')
# A node's other members are numbers, so brackets are all that can nest. This matches a node up to
# the start of its children, or from their end.
_NODE_EDGE = re.compile(r"\s*+(?:(,?)\s*+(\{[^][{}]*+)\[|\]([^][{}]*+\}))")
_Count = Annotated[int, msgspec.Meta(ge=0)]


class _FlatNode(msgspec.Struct, gc=False):
    id: int
    entries: _Count
    alloc: _Count
    ticks: _Count
    depth: int = msgspec.field(name="children")


class _Centre(ReportedCentre, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """A later release may add keys."""


class _Centres(msgspec.Struct):
    cost_centres: list[_Centre]


def decode(data: bytes, variant: str | None, options: Options) -> Profile:
    text = as_text(data)
    # An argument that GHC did not escape could look like the key, but it would come earlier.
    starts = [found.end() for found in _TREE_KEY.finditer(text)]
    if not starts:
        if not text.lstrip().startswith("{"):
            found = brief(text[:40]) if text.strip() else "an empty file, as a killed run leaves"
            raise _refuse_at(text, 0, f"found {found}, expected the JSON of a +RTS -pj report")
        message = "it ends with no key `profile`, so it is not a whole +RTS -pj report"
        raise _refuse_at(text, len(text), message)
    nodes, end = _read_tree(text, starts[-1])
    # The tree's line ends stay, so that a fault after it is reported at its own line.
    gap = "null" + "\n" * text.count("\n", starts[-1], end)
    head = _read_head(text[: starts[-1]] + gap + text[end:])
    try:
        centres = [ReportedCentre(**asdict(x)) for x in from_json(head, _Centres).cost_centres]
        run = from_json({key: head.get(key) for key in Run.__struct_fields__}, Run)
    except InvalidInputError as error:
        raise refuse(error.finding.path or "$", error.finding.message, NO_RULE) from None
    return require_tree(Profile(run=run, cost_centres=centres, nodes=nodes))


def _read_tree(text: str, at: int) -> tuple[list[Node], int]:
    """The nodes of the tree that starts at `at`, and where it ends.

    Each node is cut out as a JSON object of its own, with its depth in place of its children.
    """
    objects: list[str] = []
    places: list[int] = []
    unfinished: list[int] = []
    needs_comma = False
    while unfinished or not objects:
        edge = _NODE_EDGE.match(text, at)
        if not edge or (edge[2] and bool(edge[1]) != needs_comma):
            raise _refuse_edge(text, at)
        _, opening, closing = edge.groups()
        if opening:
            places.append(edge.start(2))
            objects.append(f"{opening}{len(unfinished)}")
            unfinished.append(len(objects) - 1)
        else:
            objects[unfinished.pop()] += closing
        at, needs_comma = edge.end(), not opening
    parse = msgspec.json.Decoder(_FlatNode).decode
    # Most counts are small, and ids recur, so equal ones are shared.
    as_id, as_count = cache(Int64.from_json), cache(UInt64)
    nodes = []
    try:
        for each in map(parse, objects):
            if (each.entries | each.alloc | each.ticks) >> 64:
                raise ValueError("a count is 2^64 or more")
            nodes.append(
                Node(
                    depth=each.depth,
                    id=as_id(each.id),
                    entries=as_count(each.entries),
                    alloc=as_count(each.alloc),
                    ticks=as_count(each.ticks),
                )
            )
    except (msgspec.DecodeError, ValueError) as error:
        raise _refuse_at(text, places[len(nodes)], f"in a node of the tree: {error}") from None
    return nodes, at


def _read_head(text: str) -> Json:
    text = without_raw_bytes(text)
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            return json.loads(with_escapes(text))
    except json.JSONDecodeError as error:
        raise _refuse_at(error.doc, error.pos, f"not JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise refuse("$", f"not a -pj report: {error}", NO_RULE) from None


def _refuse_edge(text: str, at: int) -> InvalidInputError:
    rest = text[at:].lstrip()
    if "}" not in rest:
        return _refuse_at(text, len(text), "the report is cut short: it ends inside its tree")
    message = f"found {brief(rest[:60])}, expected a node with `children`, or the end of one"
    return _refuse_at(text, len(text) - len(rest), message)


def _refuse_at(text: str, place: int, message: str) -> InvalidInputError:
    return InvalidInputError(Finding(NO_RULE, message, line=text.count("\n", 0, place) + 1))
