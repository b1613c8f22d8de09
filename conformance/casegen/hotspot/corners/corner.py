"""One case, and the plain objects and lines that cases are made of."""

from typing import NamedTuple

from casegen.hotspot import documents
from casegen.hotspot.medleys import text, valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.medleys.storing import Record, Storing, cells_of, object_of
from casegen.hotspot.model.headers import in_object, keys_of
from casegen.hotspot.model.jvms import JDKS, Jvm
from casegen.hotspot.model.lines import Line
from casegen.hotspot.model.whole import complete
from profspec.values.scalars import Json


class Corner(NamedTuple):
    op: str
    rule: str
    name: str
    about: str
    fields: Json
    parent: str | None = None
    """If it has one, the case is to be rejected."""


def jvm_of(variant: str, **changes: Json) -> Jvm:
    return Jvm(variant, JDKS[variant][0], documents.layout_of(variant, **changes))


def marked(bci: int, **keys: Json) -> Json:
    return {"bci": bci, "flags": [], "trap": None} | keys


def body_of(**areas: Json) -> Json:
    return text.empty_body() | areas


def stored(body: Json, jvm: Jvm) -> list[Record]:
    return Storing(Draw("corner"), jvm).areas(body)


def object_bytes(records: list[Record], jvm: Jvm) -> bytes:
    return object_of(records, jvm, _header(jvm))


def object_document(body: Json, jvm: Jvm) -> Json:
    document = {"format": "hotspot-mdo", "variant": jvm.variant, "layout": jvm.layout}
    document |= body | keys_of(_header(jvm), in_object(jvm), jvm)
    complete(document)
    return document


def _header(jvm: Jvm) -> bytes:
    return bytes(documents.VARIANTS[jvm.variant][3])


def profile(body: Json, jvm: Jvm, orig: bytes, **parts: Json) -> text.Profile:
    records = stored(body, jvm)
    cells = [cell.value for cell in cells_of(records, jvm)]
    line = Line("a/B f ()V", 2, 1, orig, cells, [], None if jvm.jdk == 8 else [])._replace(**parts)
    return text.Profile(body, records, line, list(text.words_of(line)))


def read_object(rule: str, name: str, about: str, jvm: Jvm, body: Json) -> Corner:
    fields = {"data": object_bytes(stored(body, jvm), jvm), "input": {"options": jvm.changes}}
    return Corner("decode", rule, name, about, fields | {"expected": object_document(body, jvm)})


def read_lines(rule: str, name: str, about: str, jvm: Jvm, *profiles: text.Profile) -> Corner:
    file = valid.Replay(name, rule, jvm, list(profiles))
    fields = {"data": valid.data_of(file.content()), "input": {"options": jvm.replay_options}}
    return Corner("decode", rule, name, about, fields | {"expected": file.document()})


def respelt(name: str, about: str, document: Json, **keys: Json) -> Corner:
    """A writer is given these keys in each method, and the document has to read back unchanged."""
    given = document | {"methods": [method | keys for method in document["methods"]]}
    fields = {"input": {"document": given, "options": document["layout"]}, "expected": document}
    return Corner("encode", "HS-WRITE", name, about, fields)


def refused(rule: str, name: str, about: str, document: Json) -> Corner:
    parent = f"bare-{'replay' if 'methods' in document else 'distinct'}-{document['variant']}"
    return Corner("encode", rule, name, about, {"input": {"document": document}}, parent)
