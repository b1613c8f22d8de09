"""What makes a pass mean something: each case isolates its rule, and no field hides at zero."""

import json
from collections import defaultdict

import msgspec
import pytest

import profspec
from casegen.builder import build
from casegen.hotspot.agreed import agreed_answers
from mutants import misreadings, second, settings
from profspec import registry
from profspec.documents import from_json, to_json
from profspec.rules import all_rules, is_must
from profspec.values.scalars import FOR_TOOLS
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.tool_keys import adapters_answer

each_format = pytest.mark.parametrize("name", registry.formats())


def cases_of(name, op):
    return [case for case in load_cases() if (case.stored.format, case.stored.op) == (name, op)]


def broken_musts(case):
    stored, options = case.stored, case.input().get("options", {})
    findings = profspec.check(case.data(), stored.format, stored.variant, **options)
    return {finding.rule for finding in findings if is_must(finding.rule)}


@pytest.mark.slow
@each_format
def test_a_damaged_file_has_a_valid_parent_and_breaks_only_its_rule(name):
    damaged = [case for case in cases_of(name, "decode") if case.stored.origin == "damaged"]
    assert damaged
    assert [parent.name for parent in {c.parent for c in damaged} if broken_musts(parent)] == []
    assert {case.name: broken_musts(case) for case in damaged} == {
        case.name: {case.stored.rejected} for case in damaged
    }


def is_beyond_writers(case):
    """A writer of replay files cannot be told a JDK, nor to write as `jhsdb` does."""
    return not agreed_answers().get(case.name, {"is_writable": True})["is_writable"]


@pytest.mark.parametrize("name", [name for name, f in registry.formats().items() if f.writable])
def test_every_whole_document_is_also_a_writer_case(name):
    def key(case, document):
        return case.stored.variant, json.dumps(
            adapters_answer(case.stored, document), sort_keys=True
        )

    written = {key(case, case.input()["document"]) for case in cases_of(name, "encode")}
    whole = [c for c in cases_of(name, "decode") if not (c.stored.rejected or c.stored.is_partial)]
    asked = [case for case in whole if not is_beyond_writers(case)]
    assert asked
    assert [case.name for case in asked if key(case, case.expected()) not in written] == []


def fields_of(kind, seen):
    """Every field of every record type that a document can hold."""
    if isinstance(kind, msgspec.inspect.StructType):
        if kind.cls not in seen:
            seen.add(kind.cls)
            for field in kind.fields:
                if getattr(field.type, "extra", None) == FOR_TOOLS.extra:
                    continue
                yield kind.cls.__name__, field.encode_name
                yield from fields_of(field.type, seen)
        return
    for name in ("type", "types", "item_type", "item_types", "value_type"):
        inner = getattr(kind, name, ())
        for each in inner if isinstance(inner, tuple) else [inner]:
            yield from fields_of(each, seen)


def telling_fields(typed, plain):
    """The fields that an answer states, and that are neither zero nor like a neighbour there."""
    if isinstance(typed, list | tuple):
        for pair in zip(typed[:50], plain, strict=False):
            yield from telling_fields(*pair)
    elif isinstance(typed, dict):
        for key, value in typed.items():
            if str(key) in plain:
                yield from telling_fields(value, plain[str(key)])
    elif isinstance(typed, msgspec.Struct):
        values = msgspec.structs.astuple(typed)
        for index, (key, value) in enumerate(
            zip(typed.__struct_encode_fields__, values, strict=True)
        ):
            if key in plain:
                neighbours = values[max(index - 1, 0) : index] + values[index + 1 : index + 2]
                if value and plain[key] and value not in neighbours:
                    yield type(typed).__name__, key
                yield from telling_fields(value, plain[key])


@each_format
def test_every_field_is_non_zero_and_unlike_its_neighbours_in_some_case(name):
    format = registry.find_format(name)
    kind, shown = format.codec().document_type, set()
    for case in cases_of(name, "decode"):
        if not case.stored.rejected and len(case.data()) < 100_000:
            expected = case.expected()
            # A partial answer may lack required keys, so it is typed through the reference's.
            options = case.input().get("options", {})
            whole = case.stored.is_partial and format.codec().decode(
                case.data(), case.stored.variant, options
            )
            shown.update(
                telling_fields(from_json(to_json(whole) if whole else expected, kind), expected)
            )
    fields = set(fields_of(msgspec.inspect.type_info(kind), set()))
    constant = {"document_version", *([] if format.variants else ["variant"])}
    assert sorted(field for field in fields - shown if field[1] not in constant) == []


def test_every_must_has_a_misreading():
    entries = [entry for area in registry.areas() for entry in settings.catalogue(area).misreading]
    musts = {rule.id for rule in all_rules().values() if rule.level == "MUST"}
    assert {entry.rule for entry in entries} == musts


@pytest.mark.parametrize("area", registry.areas())
def test_every_misreading_changes_the_reference_in_a_way_of_its_own(area):
    """Making the edits raises an error if one no longer finds its place."""
    mistakes = defaultdict(list)
    for entry in settings.catalogue(area).misreading:
        assert entry.edits or entry.schema_edits, entry.mistake
        assert all(edit.old != edit.new for edit in entry.edits), entry.mistake
        edited = sorted(misreadings.edited_files(entry.edits).items())
        mistakes[entry.rule, repr(entry.schema_edits), *edited].append(entry.mistake)
    assert mistakes
    assert [alike for alike in mistakes.values() if len(alike) > 1] == []


@pytest.mark.slow
@pytest.mark.parametrize("area", registry.areas())
def test_the_committed_cases_are_what_casegen_makes(area):
    store = build(area)
    assert (store.stale(), store.left_over()) == ([], []), "run `tox -e refresh`"


@pytest.mark.parametrize("round", settings.rounds())
def test_every_blind_bug_still_finds_its_place(round):
    bugs = [bug for area in registry.areas() for bug in second.blind_bugs(area, round)]
    assert len({bug.name for bug in bugs}) == len(bugs) >= 150
    assert {bug.rule for bug in bugs} <= all_rules().keys()
