"""A toy format that only the tools know, with every hook of `show` and `diff`."""

import base64
import json
from typing import Literal

import pytest
from msgspec.structs import replace

import profspec
from profspec import adapter, protocol, recognition, registry
from profspec.cli import inspection
from profspec.cli.main import app
from profspec.cli.options import with_format_options
from profspec.cli.parameters import parameters_of
from profspec.documents import Document, Record, to_text
from profspec.errors import NO_RULE, Finding, InvalidInputError
from profspec.formats import Codec, Format, Identifier, Identity, Option, Views, first_error
from profspec.views.tables import more, top
from tests.command_kit import invoke


class Hole(Record, frozen=True, kw_only=True):
    number: int
    strokes: int


class Card(Document, frozen=True, kw_only=True):
    format: Literal["golf"] = "golf"
    holes: list[Hole]


def decode(data, *_):
    strokes = json.loads(data)["golf"]
    if 0 in strokes:
        raise InvalidInputError(Finding(NO_RULE, "found 0 strokes", path="$.golf"))
    return Card(holes=[Hole(number=n, strokes=s) for n, s in enumerate(strokes, 1)])


def show(card, options):
    return [f"{sum(hole.strokes for hole in card.holes)} strokes"]


def one_hole(left, right, options):
    if "hole" not in options:
        return left, right
    return tuple(replace(card, holes=[card.holes[options["hole"] - 1]]) for card in (left, right))


def worse_holes(left, right, options):
    pairs = zip(left.holes, right.holes, strict=True)
    worse = [f"hole {b.number} went worse" for a, b in pairs if b.strokes > a.strokes]
    return [*worse[: top(options, 2)], *more(len(worse) - top(options, 2))]


def forget_formats():
    for cached in (registry.areas, registry.formats, registry.all_formats):
        cached.cache_clear()
    recognition.format_of_head.cache_clear()


@pytest.fixture
def golf(monkeypatch, tmp_path, request):
    views = Views(
        show=lambda data, _, options: show(decode(data), options),
        show_document=show,
        before_diff=one_hole,
        headline=worse_holes,
        is_headline_alone=getattr(request, "param", False),
        identity_keys={"holes": ["number"]},
    )
    format = Format(
        name="golf",
        title="Score card",
        options=(Option("hole", int, "Only this hole.", ("show", "diff")),),
        may_start_with=lambda head: head.startswith(b'{"golf"'),
        identifier=lambda: Identifier(lambda data: Identity("golf", None, ("it says so",))),
        codec=lambda: Codec(document_type=Card, decode=decode, check=first_error(decode)),
        views=lambda: views,
    )
    first, *others = registry._AREAS
    with_golf = first._replace(tool_formats=[*first.tool_formats, format])
    monkeypatch.setattr(registry, "_AREAS", (with_golf, *others))
    forget_formats()
    # A command takes the formats' options as its module is imported.
    for name in ("show", "diff"):
        command = with_format_options(name)(getattr(inspection, name).__wrapped__)
        monkeypatch.setattr(inspection, name, command)
    monkeypatch.chdir(tmp_path)
    for name, strokes in {"a": [3, 3, 3, 3], "b": [3, 4, 4, 4], "bad": [0]}.items():
        (tmp_path / name).write_text(json.dumps({"golf": strokes, "about": {"format": 1}}))
    yield
    monkeypatch.undo()
    forget_formats()


pytestmark = pytest.mark.usefixtures("golf")
PATHS = [f"$.holes[number {number}].strokes: 3 -> 4" for number in (2, 3, 4)]
HEADLINE = ["hole 2 went worse", "hole 3 went worse", "and 1 more"]


def run(line):
    result = invoke(app, line.split())
    return result.exit_code, result.stdout.splitlines()


def test_the_commands_and_the_library_read_it(tmp_path):
    assert run("identify a") == (0, ["golf", "  it says so"])
    assert run("check a bad") == (1, ["a: valid", "bad: $.golf: found 0 strokes"])
    (tmp_path / "a.json").write_text("\n".join(run("dump --format golf a")[1]))
    assert run("show a") == run("show a.json") == (0, ["12 strokes"])
    assert run("diff a a.json") == (0, [])
    card = profspec.decode(b'{"golf": [5]}')
    assert card == profspec.read_document(to_text(card)) == Card(holes=[Hole(number=1, strokes=5)])


def test_no_implementer_meets_it():
    assert "golf" not in registry.formats()
    assert "golf" not in [each.name for area in registry.areas().values() for each in area.formats]
    assert "golf" not in [claim.format for claim in adapter.greeting().claims]
    request = {"id": 1, "input": {"data": base64.b64encode(b'{"golf": [5]}').decode()}}
    assert adapter.reply_to(to_text(request | {"op": "identify"})).rule == "ID-UNKNOWN"
    reply = adapter.reply_to(to_text(request | {"op": "decode", "format": "golf"}))
    assert isinstance(reply, protocol.Unsupported)


def test_the_headline_leads_and_top_limits_it():
    assert run("diff a b") == (1, [*HEADLINE, "", *PATHS])
    assert run("diff a b --top 1") == (1, [HEADLINE[0], "and 2 more", "", *PATHS])
    assert run("diff a b --top 0") == (1, [*HEADLINE[:2], "hole 4 went worse", "", *PATHS])


@pytest.mark.parametrize("golf", [True], indirect=True)
def test_a_headline_stands_alone_unless_it_is_empty():
    assert run("diff a b") == (1, HEADLINE)
    assert run("diff b a --hole 2") == (1, ["$.holes[number 2].strokes: 4 -> 3"])


def test_an_option_of_two_uses_narrows_the_comparison():
    assert "hole" in [each.name for each in parameters_of(inspection.show)]
    assert run("diff a b --hole 1") == (0, [])
    assert run("diff a b --hole 3") == (1, ["hole 3 went worse", "", PATHS[1]])
