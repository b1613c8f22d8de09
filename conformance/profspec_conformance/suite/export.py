"""Cases as plain files, for those who would rather write their own loop."""

import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.levels import is_required
from profspec_conformance.suite.manifest import Data, Manifest, StoredCase, StoredRule, SuiteVersion
from profspec_conformance.suite.selection import with_parents
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input

MANIFEST = "manifest.cases.json"
_COLUMNS = "name level op format variant parts data input expected rejected parent"
_SAFE_NAME = re.compile(r"\w[^/\\\x00-\x1f]*(/[^./\\\x00-\x1f][^/\\\x00-\x1f]*)*")


def export(cases: Sequence[Case], suite: SuiteVersion, folder: Path) -> int:
    """Write the cases and their parents into a new folder, whole or not at all. Gives the count."""
    target, name = folder.resolve(), f".profspec-{os.urandom(6).hex()}.partial"
    # A folder that exists may be a working directory or a mount, so it is filled, not replaced.
    is_filled = target.exists()
    partial = target / name if is_filled else target.with_name(name)
    ordered = with_parents(cases)

    def check_empty() -> None:
        if is_filled and any(entry != partial for entry in target.iterdir()):
            raise UsageError(f"{folder} exists and is not an empty folder; name a new one")

    try:
        check_empty()
        partial.mkdir(parents=True)
        _Export(partial).write(ordered, suite)
        check_empty()
        if is_filled:
            for entry in list(partial.iterdir()):
                entry.rename(target / entry.name)
        else:
            partial.rename(target)
    except OSError as error:
        raise UsageError(f"{folder}: cannot write: {error.strerror}") from None
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return len(ordered)


class _Export:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sums: dict[str, str] = {}

    def write(self, cases: Sequence[Case], suite: SuiteVersion) -> None:
        plain = [self._plain(case) for case in cases]
        rows = [_COLUMNS.split(), *map(_row, cases, plain)]
        self._add("cases.tsv", "".join("\t".join(row) + "\n" for row in rows).encode())
        sums = "".join(f"{self._sums[name]}  {name}\n" for name in sorted(self._sums)).encode()
        tested = {rule for case in plain for rule in case.rules}
        manifest = Manifest(
            manifest_version=1,
            suite=suite,
            digest=f"sha256:{hashlib.sha256(sums).hexdigest()}",
            rules={
                rule.id: StoredRule(level=rule.level, text=rule.text, part=rule.part)
                for rule in all_rules().values()
                if rule.id in tested
            },
            cases=plain,
        )
        self._add("SHA256SUMS", sums)
        self._add(MANIFEST, manifest.to_text())

    def _plain(self, case: Case) -> StoredCase:
        """The case with no patch or compression, and each of its values in a file."""
        name, data = case.name, case.data()
        if not _SAFE_NAME.fullmatch(name):
            raise UsageError(f"{name} cannot be the name of a file")
        given = adapters_input(case.stored, case.resolve(case.stored.input))
        return msgspec.structs.replace(
            case.stored,
            data=None if data is None else Data(file=self._add(f"{name}.data", data)),
            change=None,
            input=self._json(f"{name}.input.json", given or None) or {},
            expected=self._json(
                f"{name}.expected.json", adapters_answer(case.stored, case.expected())
            ),
            upstream=self._json(f"{name}.upstream.json", case.resolve(case.stored.upstream)),
        )

    def _json(self, name: str, value: Json) -> Json:
        if value is None:
            return None
        return {"$file": self._add(name, msgspec.json.encode(value) + b"\n")}

    def _add(self, name: str, content: bytes) -> str:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # Where letter case is ignored, two names may be one file.
        with path.open("xb") as file:
            file.write(content)
        self._sums[name] = hashlib.sha256(content).hexdigest()
        return name


def _row(case: Case, plain: StoredCase) -> list[str]:
    cells = [
        *(plain.name, "MUST" if is_required(case) else "SHOULD", plain.op, plain.format),
        *(plain.variant, ",".join(plain.parts), plain.data and plain.data.file),
        *(plain.input.get("$file"), (plain.expected or {}).get("$file")),
        *(plain.rejected, plain.parent),
    ]
    # A shell's `read` merges adjacent tabs, so an empty cell would shift the others. It gets `-`.
    return [str(cell or "-") for cell in cells]
