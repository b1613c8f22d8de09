"""Short ways to state a case. Rule ids are given without `GHC-`, most specific first."""

import json
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from casegen.store import Store
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Change, Data, Patch, StoredCase

VARIANTS = ("x86_64", "i386", "armhf", "s390x")
_INLINE = 300


@dataclass
class Cases:
    store: Store
    stored: list[StoredCase] = field(default_factory=list)
    _bytes: dict[str, bytes] = field(default_factory=dict)

    def add(
        self,
        op: str,
        format: str,
        variant: str | None,
        name: str,
        about: str,
        rules: str,
        data: bytes | Data | None = None,
        expected: Json = None,
        **more: Any,
    ) -> StoredCase:
        full_name, stem = f"ghc/{op}/{name}", f"{op}/{name}"
        if isinstance(data, bytes):
            self._bytes[full_name], data = data, self.data(stem, data)
        if len(json.dumps(expected)) > 5 * _INLINE:
            expected = self.store.json(f"{stem}.json", expected)
        case = StoredCase(
            name=full_name,
            about=about,
            rules=[f"GHC-{rule}" for rule in rules.split()],
            op=op,
            format=f"ghc-{format}",
            variant=variant,
            data=data,
            expected=expected,
            **{"origin": "constructed", **more},
        )
        self.stored.append(case)
        return case

    def data(self, stem: str, data: bytes) -> Data:
        return Data(hex=data.hex()) if len(data) < _INLINE else self.store.data(f"{stem}.bin", data)

    def also_written(self, case: StoredCase) -> None:
        """Ask a writer for the document of a decode case."""
        self.stored.append(
            replace(
                case,
                name=case.name.replace("/decode/", "/encode/"),
                op="encode",
                origin="constructed",
                rules=["GHC-WRITE"],
                data=None,
                input=case.input | {"document": case.expected},
                expected=None,
                upstream=None,
            )
        )

    def also_identified(self, case: StoredCase) -> None:
        name = case.name.replace("/decode/", "/identify/")
        expected = {"format": case.format, "variant": case.variant}
        changes = {
            "op": "identify",
            "rules": ["GHC-IDENTIFY"],
            "is_partial": False,
            "upstream": None,
        }
        origin = "captured" if case.origin == "corrected" else case.origin
        self.stored.append(replace(case, name=name, origin=origin, expected=expected, **changes))

    def damaged(
        self, parent: StoredCase, name: str, about: str, rule: str, data: bytes | None, **more: Any
    ) -> None:
        """The parent with other bytes, kept as a patch if that is short, or with other input."""
        kind = parent.format.removeprefix("ghc-")
        stem, source, change = f"{parent.op}/invalid/{kind}/{name}", None, None
        if (original := self._bytes.get(parent.name)) is not None:
            change = _change(original, original if data is None else data)
        if data is not None and (not change or any(len(x.hex) > _INLINE for x in change.patches)):
            source, change = self.data(stem, data), None
        fields = {
            "name": f"ghc/{stem}",
            "about": about,
            "origin": "damaged",
            "rules": [f"GHC-{rule}"],
            "rejected": f"GHC-{rule}",
            "parent": parent.name,
            "data": source,
            "change": change,
            "expected": None,
            "is_partial": False,
        }
        self.stored.append(replace(parent, **fields | more))

    def refused(
        self, format: str, variant: str, name: str, about: str, rule: str, body: Json
    ) -> None:
        """A document that a writer has to refuse."""
        given = {"document": document(format, variant, **body)}
        name = f"invalid/{format}/{name}"
        self.add("encode", format, variant, name, about, rule, input=given, rejected=f"GHC-{rule}")


def document(format: str, variant: str | None, /, **keys: Json) -> Json:
    return {"format": f"ghc-{format}", "variant": variant, **keys}


def patched(data: bytes, at: int, new: bytes) -> bytes:
    return data[:at] + new + data[at + len(new) :]


def _common_start(one: bytes, other: bytes) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _change(old: bytes, new: bytes) -> Change:
    if old.startswith(new):
        return Change(cut_at=len(new))
    start = _common_start(old, new)
    end = _common_start(old[start:][::-1], new[start:][::-1])
    piece = new[start : len(new) - end]
    return Change(patches=[Patch(at=start, hex=piece.hex(), replaces=len(old) - start - end)])
