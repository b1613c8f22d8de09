"""Keep names.lock, which ties every case name and rule id to what it stands for.

Run in conformance/. `python -m lock` adds new names. `python -m lock PATTERN...` also accepts that
the matching names changed, or retires them for good if they are gone.
"""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from profspec.rules import all_rules
from profspec_conformance.suite.cases import load_cases

LOCK = Path(__file__).with_name("names.lock")
RETIRED = "retired"
Digests = dict[str, str]


def current() -> Digests:
    """For a rule, a digest of its level and text; for a case, of its question and answer."""
    meanings: dict[str, object] = {
        rule.id: [rule.level, rule.text] for rule in all_rules().values()
    }
    for case in load_cases():
        stored = case.stored
        question = [stored.op, stored.format, stored.variant, case.input()]
        meanings[case.name] = [question, case.expected(), stored.rejected]
    return {
        name: hashlib.sha256(json.dumps(meaning, sort_keys=True).encode()).hexdigest()[:10]
        for name, meaning in meanings.items()
    }


def locked() -> Digests:
    return dict(line.split() for line in LOCK.read_text(encoding="utf-8").splitlines())


def complaints(before: Digests, now: Digests) -> Iterator[str]:
    for name in sorted(before | now):
        if name not in before:
            yield f"{name} is new"
        elif before[name] == RETIRED:
            if name in now:
                yield f"{name} was retired, and cannot be used again"
        elif before[name] != now.get(name):
            yield f"{name} has {'changed' if name in now else 'vanished'}"


def updated(before: Digests, now: Digests, accepted: Sequence[str]) -> Digests:
    result = now | before
    for name, digest in before.items():
        if digest != RETIRED and any(fnmatchcase(name, pattern) for pattern in accepted):
            result[name] = now.get(name, RETIRED)
    return result


def update(accepted: Sequence[str]) -> None:
    now = current()
    result = updated(locked(), now, accepted)
    lines = (f"{name} {result[name]}\n" for name in sorted(result))
    LOCK.write_text("".join(lines), encoding="utf-8")
    raise SystemExit("\n".join(complaints(result, now)) or 0)


if __name__ == "__main__":
    update(sys.argv[1:])
