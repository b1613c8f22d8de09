"""The JSON Schemas in spec/schemas. `python -m profspec_conformance.schemas` rewrites them."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

from profspec import protocol, registry
from profspec.documents import json_schema
from profspec_conformance.judging.known import KnownFailures
from profspec_conformance.reports.report import Report
from profspec_conformance.suite.manifest import Manifest


def schema_folder() -> Path:
    return Path(str(files("profspec.spec"))) / "schemas"


def schema_types() -> dict[str, Any]:
    """The type behind each schema, by file name. The result of `decode` is a document."""
    types: dict[str, Any] = {
        "protocol/hello.json": protocol.Hello,
        "protocol/greeting.json": protocol.Greeting,
        "protocol/request.json": protocol.Request,
        "protocol/reply.json": protocol.Reply,
        "stored/cases.json": Manifest,
        "stored/known-failures.json": KnownFailures,
        "stored/report.json": Report,
    }
    for format in registry.formats().values():
        types[f"documents/{format.name}.json"] = format.codec().document_type
        for op in protocol.operations_of(format):
            types[f"operations/{op}.input.json"] = protocol.input_type(op)
            if op != "decode":
                types[f"operations/{op}.result.json"] = protocol.result_type(op, format)
    return types


def schema_texts() -> dict[str, str]:
    """What each file should hold."""
    return {
        name: json.dumps(json_schema(kind), indent=2) + "\n"
        for name, kind in schema_types().items()
    }


def write_schemas(folder: Path) -> None:
    """Make the folder hold the current schemas and no others."""
    texts = schema_texts()
    for old in folder.glob("*/*.json"):
        old.unlink()
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write_schemas(schema_folder())
