"""The reference against the real runtimes' files and the real reader's answers."""

import pytest

import profspec
from casegen.open64 import filled
from casegen.open64.upstream import captures
from profspec import registry
from profspec.documents import from_json, to_json, to_text
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.variants import all_variants
from profspec.schema import kaitai
from profspec.schema.layouts import load

CAPTURES = list(captures().values())
each_capture = pytest.mark.parametrize("capture", CAPTURES, ids=lambda capture: capture.name)


def generated(capture):
    params = all_variants()[capture.variant].layouts.params.values()
    return kaitai.read(Open64Feedback, capture.data, *params)


def without_garbage(capture):
    """The file with its garbage zeroed, found from upstream's answer and its struct offsets."""
    data, header = bytearray(capture.data), capture.answer["header"]
    is_whirl, branch = capture.answer["family"] == "whirl", capture.variant.split("-")[0]
    spans = [(5, 16)] if is_whirl else []
    for index, pu in enumerate(capture.answer["pus"]):
        at = header["fb_pu_hdr_offset"] + index * header["fb_pu_hdr_ent_size"]
        base = header["fb_profile_offset"] + pu["header"]["pu_file_offset"]
        if not is_whirl:
            spans += [(at + 8, at + 16)] + [(at + 92, at + 104)] * (branch != "nokey")
        elif branch == "loongson":
            spans.append((at + 132, at + 140))
        for site in range(len(pu.get("call", []))):
            call = base + pu["header"]["pu_call_offset"] + 24 * site
            spans.append((call + 20, call + 24))
        size, first, width = (132, 12, 4) if branch == "sl" else (176, 16, 8)
        for site, record in enumerate(pu.get("value", [])):
            values = base + pu["header"]["pu_value_offset"] + size * site + first
            spans.append((values + width * record["num_values"], values + width * 10))
    for start, end in spans:
        data[start:end] = bytes(end - start)
    return bytes(data)


def test_there_are_forty():
    assert len(CAPTURES) == 40


@each_capture
def test_decodes_to_upstreams_answer(capture):
    expected = {"document_version": 1, **capture.document()}
    if not capture.answer["pus"] and capture.variant.startswith("loongson"):
        expected["variant"] = "key"
    assert to_json(profspec.decode(capture.data)) == expected
    assert list(profspec.check(capture.data)) == []


@each_capture
def test_headers_are_upstreams_under_their_original_names(capture):
    root = generated(capture)
    types = all_variants()[capture.variant].layouts.types

    def by_original_name(struct, type_name):
        described = load("open64_feedback").descriptions[type_name].fields
        return {described[name].orig_id: getattr(struct, name) for name in types[type_name].fields}

    header = by_original_name(root.header, "header")
    header["fb_ident_hex"] = header.pop("fb_ident").hex()
    assert header == capture.answer["header"]
    pus = [by_original_name(pu, "pu_header") for pu in root.pus or []]
    assert pus == [pu["header"] for pu in capture.answer["pus"]]


@each_capture
def test_generated_reader_and_writer_keep_every_byte(capture):
    root = generated(capture)
    root._fetch_instances()
    assert kaitai.write(root, len(capture.data)) == capture.data


@each_capture
def test_build_of_a_dump_differs_in_garbage_alone(capture):
    dumped = to_text(profspec.decode(capture.data))
    assert profspec.encode(profspec.read_document(dumped)) == without_garbage(capture)


def test_sl_counts_are_exact_where_upstream_rounds():
    capture = captures()["whirl-sl-ilp32-large"]
    (unit,) = to_json(profspec.decode(capture.data))["units"]
    fed = [times for kind, *_, times in capture.fed["pus"][0]["events"] if kind == "invoke"]
    assert [record["invoke"] for record in unit["tables"]["invoke"]] == fed
    assert capture.document() != capture.upstream_document()


@pytest.mark.parametrize(
    "capture",
    [c for c in CAPTURES if c.fed and c.name.endswith(("-all", "-tnv", "-odd"))],
    ids=lambda capture: capture.name,
)
def test_value_tables_fill_as_the_real_runtimes_do(capture):
    sites = list(filled.sites(capture))
    assert sites
    for name, op, request, expected in sites:
        operation = registry.operations()[op]
        result = operation.perform(
            from_json(request, operation.input_type), "open64", capture.variant
        )
        assert to_json(result) == expected, name
