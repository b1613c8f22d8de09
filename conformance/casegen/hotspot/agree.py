"""Record on which decode cases a second implementation and the reference agree (see agreed.py).

In conformance/, run `python -m casegen.hotspot.agree ADAPTER...`, with `python -m casegen hotspot`
before and after it.
"""

import json
import subprocess
import sys
from base64 import b64encode

from casegen.hotspot.agreed import AGREED, agreed_answers, by_reference, digest_of, plain
from profspec import registry
from profspec.documents import from_json
from profspec.errors import InvalidInputError
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases


def _is_writable(case: Case, answer: Json) -> bool:
    """A writer cannot be told a JDK, nor to write as `jhsdb` does."""
    format, variant, options = case.stored.format, case.stored.variant, case.input()["options"]
    codec = registry.find_format(format).codec()
    if "jdk" in options or "HS-REPLAY-JHSDB" in case.stored.rules:
        return False
    try:
        data = codec.encode(from_json(answer, codec.document_type), variant)
        return bool(by_reference(format, variant, data, options) == answer)
    except InvalidInputError:
        return False


def _renew(adapter: list[str]) -> None:
    decoded = [c for c in load_cases() if (c.area, c.stored.op) == ("hotspot", "decode")]
    asked = [case for case in decoded if case.stored.is_partial or case.name in agreed_answers()]
    requests: list[Json] = [{"op": "hello", "protocol": 1}]
    for case in asked:
        given = case.input() | {"data": b64encode(case.data() or b"").decode()}
        of = {"format": case.stored.format, "variant": case.stored.variant}
        requests.append({"op": "decode", **of, "input": given})
    lines = "".join(json.dumps({"id": at} | each) + "\n" for at, each in enumerate(requests))
    replies = subprocess.check_output(adapter, input=lines.encode()).splitlines()[1:]
    agreed = {}
    for case, reply in zip(asked, map(json.loads, replies), strict=True):
        format, options = case.stored.format, case.input()["options"]
        answer = by_reference(format, case.stored.variant, case.data() or b"", options)
        kind = registry.find_format(format).codec().document_type
        if reply["status"] == "ok" and plain(from_json(reply["value"], kind)) == answer:
            agreed[case.name] = {
                "digest": digest_of(answer),
                "is_writable": _is_writable(case, answer),
            }
        else:
            print(f"they disagree on {case.name}")
    rows = (f"{json.dumps(name)}: {json.dumps(agreed[name])}" for name in sorted(agreed))
    AGREED.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    _renew(sys.argv[1:])
