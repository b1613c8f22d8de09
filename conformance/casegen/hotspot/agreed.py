"""Whole answers for decode cases of which a JVM, or the case's author, gives only some keys.

The other keys are the reference's, and only where a second implementation gave the same answer.
upstream/agreed.json holds the digest of each such answer. `agree.py` renews it.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from casegen.builder import Cases, Rules
from profspec import registry
from profspec.documents import to_json
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

AGREED = Path(__file__).with_name("upstream") / "agreed.json"
_FOR_TOOLS = ("candidates", "other_widths", "is_from_jhsdb", "source")


def add_decoded(
    cases: Cases, name: str, about: str, rules: Rules, data: str | bytes | Data, **fields: Json
) -> None:
    """`expected` has the keys that are known. The agreed answer has to bear them out."""
    known, agreed = fields["expected"], agreed_answers().get(f"hotspot/decode/{name}", {})
    format = fields.get("format") or known["format"]
    variant = fields.setdefault("variant", known.get("variant"))
    content = read_input(cases.store.folder / str(data.file)) if isinstance(data, Data) else data
    content = content.encode() if isinstance(content, str) else content
    answer = by_reference(format, variant, content, fields["input"]["options"])
    if not _bears_out(answer, known):
        raise ValueError(f"the reference contradicts what is known of {name}")
    is_agreed = agreed.get("digest") == digest_of(answer)
    fields |= {"expected": answer if is_agreed else known, "is_partial": not is_agreed}
    decoded = cases.add("decode", name, about, rules, data, **fields)
    if is_agreed and agreed["is_writable"]:
        cases.also_written(decoded, "HS-WRITE")


@cache
def agreed_answers() -> Json:
    return json.loads(AGREED.read_bytes())


def by_reference(format: str, variant: str | None, data: bytes, options: Json) -> Json:
    return plain(registry.find_format(format).codec().decode(data, variant, options))


def plain(document: Json) -> Json:
    return {key: value for key, value in to_json(document).items() if key not in _FOR_TOOLS}


def digest_of(answer: Json) -> str:
    return sha256(json.dumps(answer, sort_keys=True).encode()).hexdigest()[:20]


def _bears_out(answer: Json, known: Json) -> bool:
    if isinstance(known, dict) and isinstance(answer, dict):
        return all(_bears_out(answer.get(key), value) for key, value in known.items())
    if isinstance(known, list) and isinstance(answer, list):
        return len(known) == len(answer) and all(map(_bears_out, answer, known))
    return bool(answer == known or answer == str(known))
