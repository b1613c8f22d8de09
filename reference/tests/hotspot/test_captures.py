"""Real objects and replay files pass through the readers and writers unchanged."""

import lzma
import re

import pytest
from msgspec.structs import replace

import profspec
from casegen.hotspot.captured import CAPTURED, captures, variant_of, width_of
from profspec.documents import to_text
from profspec.generated.hotspot_method_data import HotspotMethodData
from profspec.hotspot.codec.schema import root_params
from profspec.hotspot.variants import preset
from profspec.schema import kaitai

SAID = captures()
FILES = sorted(
    path for path in CAPTURED.rglob("*.log.xz") if not re.search("jhsdb|28ea", path.name)
)


def through_json(document):
    return profspec.encode(profspec.read_document(to_text(document)))


@pytest.mark.parametrize("name", SAID)
def test_an_object_is_written_back_byte_for_byte(name):
    data, said = (CAPTURED / f"{name}.mdo").read_bytes(), SAID[name]
    variant, width = variant_of(said), width_of(said)
    layout = preset(variant)._replace(type_profile_width=width)
    root = kaitai.read(HotspotMethodData, data, *root_params(layout, variant))
    assert kaitai.write(root, len(data)) == data
    assert list(profspec.check(data, None, variant, type_profile_width=width)) == []
    assert through_json(profspec.decode(data, None, variant, type_profile_width=width)) == data


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_replay_file_is_written_back_as_the_jvm_wrote_it(path):
    data = lzma.decompress(path.read_bytes())
    kinds = (b"version", b"JvmtiExport", b"ciMethodData")
    document = profspec.decode(data)
    assert list(profspec.check(data)) == []
    assert through_json(document) == data
    written = through_json(replace(document, source=[]))
    assert written.splitlines() == [row for row in data.splitlines() if row.startswith(kinds)]
    assert replace(profspec.decode(written), source=document.source) == document


@pytest.mark.parametrize("method", ["Flow.switches", "Flow.loops", "JsrRet.sub", "Shapes.typed"])
@pytest.mark.parametrize("target", ["jdk8", "jdk17x32", "jdk25"])
def test_converting_gives_the_displacements_that_the_other_jvm_wrote(method, target):
    def displacements(data, variant):
        layout = preset(variant)._replace(type_profile_width=4)
        root = kaitai.read(HotspotMethodData, data, *root_params(layout, variant))
        bodies = [record.body for record in root.main.records]
        rows = [r for b in bodies for r in getattr(b, "arms", getattr(b, "returns", [b]))]
        return [row.displacement for row in rows if hasattr(row, "displacement")]

    variant = variant_of(SAID[f"{target}-types222-{method}"])
    source = "jdk17x32" if target != "jdk17x32" or "typed" in method else "jdk17"
    data = (CAPTURED / f"{source}-types222-{method}.mdo").read_bytes()
    own = variant_of(SAID[f"{source}-types222-{method}"])
    converted = profspec.encode(profspec.decode(data, None, own, type_profile_width=4), variant)
    expected = displacements((CAPTURED / f"{target}-types222-{method}.mdo").read_bytes(), variant)
    assert expected
    assert displacements(converted, variant) == expected
