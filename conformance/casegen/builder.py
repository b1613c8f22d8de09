"""The one way to state a case.

    plain = cases.add(
        "decode", "valid/plain", "One function.", "O64-INVOKE O64-FREQ",
        data=data, expected=document,
    )
    cases.also_written(plain, "O64-WRITE")
    cases.also_identified(plain, "O64-IDENTIFY")
    cases.damaged(plain, "invalid/cut", "The last byte is cut.", "O64-STRING-BOUNDS", data[:-1])

An area gives plain bytes and JSON. The builder decides how they are stored: in the manifest if
short, otherwise in a file named after the case, and as a patch if a parent has most of the bytes.
"""

import json
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from msgspec.structs import asdict

from casegen.patches import change_between
from casegen.store import Store
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, StoredCase

Rules = str | Iterable[str]
"""Whole rule ids, the most specific first: in a list, or with spaces between."""
Input = bytes | str | Data
"""A case's bytes, or its text, or `Data(file=…)` for a capture in the area's folder."""
_LONGEST_INLINE = 1500
"""The most characters that one value may take in a manifest."""


class Cases:
    """One area's cases, in the order in which they were added."""

    def __init__(self, area: str) -> None:
        self.store = Store(area)
        self._by_name: dict[str, StoredCase] = {}
        self._saved = 0

    def __getitem__(self, name: str) -> StoredCase:
        """An earlier case, by its name without the area, as in `decode/valid/plain`."""
        return self._by_name[name]

    def add(
        self, op: str, name: str, about: str, rules: Rules, data: Input | None = None, **fields: Any
    ) -> StoredCase:
        """Add the case `AREA/op/name`. `fields` are those of `StoredCase`.

        Unless they say otherwise, the case is constructed, and has the format and variant of the
        document that it sends or expects. With no document, its format is the area's name.
        """
        stem, given = f"{op}/{name}", fields.get("input", {})
        if stem in self._by_name:
            raise ValueError(f"two cases are named {stem}")
        document = given.get("document", fields.get("expected"))
        document = document if isinstance(document, dict) else {}
        defaults = {
            "origin": "constructed",
            "format": document.get("format", self.store.area),
            "variant": document.get("variant"),
        }
        stored = {
            "name": f"{self.store.area}/{stem}",
            "op": op,
            "about": about,
            "rules": list(dict.fromkeys(rules.split() if isinstance(rules, str) else rules)),
            "points": list(map(str, fields.get("points", ()))),
            "data": self._data(stem, data),
            "input": {key: self._json(f"{stem}.{key}", value) for key, value in given.items()},
            "expected": self._json(stem, fields.get("expected")),
            "upstream": self._json(f"{stem}.upstream", fields.get("upstream")),
        }
        case = self._by_name[stem] = StoredCase(**defaults | fields | stored)
        return case

    def like(self, case: StoredCase, **changes: Any) -> StoredCase:
        """Add a case that differs from another by these arguments of `add`. No point is kept."""
        name = case.name.removeprefix(f"{self.store.area}/{case.op}/")
        inherited: dict[str, Any] = asdict(case) | {"name": name, "points": ()}
        return self.add(**inherited | changes)

    def also_written(self, decoded: StoredCase, rules: Rules, **changes: Any) -> StoredCase:
        """Ask a writer for the document that a decode case expects."""
        question = {
            "op": "encode",
            "data": None,
            "input": decoded.input | {"document": decoded.expected},
        }
        answer = {"origin": "constructed", "expected": None, "upstream": None}
        return self.like(decoded, rules=rules, **question | answer | changes)

    def also_identified(self, decoded: StoredCase, rules: Rules, **changes: Any) -> StoredCase:
        """Ask an identifier what the bytes of a decode case are."""
        answer = {
            "expected": {"format": decoded.format, "variant": decoded.variant},
            # Only the document was corrected, not the bytes.
            "origin": "captured" if decoded.origin == "corrected" else decoded.origin,
            "is_partial": False,
            "upstream": None,
        }
        return self.like(decoded, op="identify", rules=rules, **answer | changes)

    def damaged(
        self,
        parent: StoredCase,
        name: str,
        about: str,
        rule: str,
        data: bytes | str | None = None,
        **changes: Any,
    ) -> StoredCase:
        """Add the parent with other bytes, or another `input`, to be rejected under the rule."""
        question: dict[str, Any] = {}
        if data is not None:
            new = data.encode() if isinstance(data, str) else data
            change = change_between(self.bytes_of(parent), new)
            is_short = sum(len(patch.hex) for patch in change.patches) <= _LONGEST_INLINE
            question = {"data": None, "change": change} if is_short else {"data": data}
        heading = {"name": name, "about": about, "rules": rule, "origin": "damaged"}
        answer = {"rejected": rule, "expected": None, "upstream": None, "is_partial": False}
        return self.like(parent, parent=parent.name, **heading | question | answer | changes)

    def bytes_of(self, case: StoredCase) -> bytes:
        match case.data:
            case Data(file=str(name)):
                files = self.store.files
                return files[name] if name in files else read_input(self.store.folder / name)
            case Data(hex=str(digits)):
                return bytes.fromhex(digits)
            case Data(text=str(text)):
                return text.encode()
        raise ValueError(f"{case.name} has no bytes of its own")

    def end_manifest(self, name: str) -> None:
        """Put the cases that were added since the last manifest into `name.cases.json`."""
        self.store.manifest(name, list(self._by_name.values())[self._saved :])
        self._saved = len(self._by_name)

    def _data(self, stem: str, data: Input | None) -> Data | None:
        match data:
            case str() if len(data) <= _LONGEST_INLINE:
                return Data(text=data)
            case str():
                return self.store.data(f"{stem}.txt", data.encode())
            case bytes() if 2 * len(data) <= _LONGEST_INLINE:
                return Data(hex=data.hex())
            case bytes():
                return self.store.data(f"{stem}.bin", data)
        return data

    def _json(self, stem: str, value: Json) -> Json:
        is_short = len(json.dumps(value)) <= _LONGEST_INLINE
        return value if is_short else self.store.json(f"{stem}.json", value)


def build(area: str) -> Store:
    """An area's cases and their files."""
    cases = Cases(area)
    for name, add_cases in import_module(f"casegen.{area}").MANIFESTS.items():
        add_cases(cases)
        cases.end_manifest(name)
    return cases.store
