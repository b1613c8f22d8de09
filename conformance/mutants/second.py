"""Wrong copies of the second implementation, in Go: mechanical mutants, and bugs written blind.

Each is compiled, and asked all of its area's cases at the standard level. Only a reply that differs
from the unchanged program's is judged, which makes a trial about as quick as the compiler.
"""

import hashlib
import json
import os
import subprocess
import tempfile
import threading
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

import msgspec

from mutants import settings
from mutants.trial import LARGEST_CASE, ROOT, Mutant, Verdict
from profspec import protocol, registry
from profspec.errors import UsageError
from profspec_conformance.diagnosis.blame import suspects
from profspec_conformance.judging.judge import judge, question_for
from profspec_conformance.results import Failure, Fault, Result, Status
from profspec_conformance.suite.cases import Case, load_cases
from profspec_conformance.suite.levels import Level, level_of

SOURCE = ROOT / "conformance" / "adapters" / "second"
_NOT_MUTATED = {"ghc/zstd"}
"""Its mutants would test RFC 8878, and not this specification."""
_MOST_FAILURES = 150
"""The smallest this many decide which rule a bug is blamed on."""
_SECONDS = 240
"""For all of an area's cases. A mutant that takes longer hangs, and counts as caught."""
_LIMITED = 'ulimit -v 4000000; exec "$0"'
"""A mutant may ask for any amount of memory, and the machine must outlive it."""


def blind_bugs(area: str, round: int) -> Iterator[Mutant]:
    for bug in settings.blind_bugs(area, round):
        text = (SOURCE / bug.file).read_text(encoding="utf-8")
        if (found := text.count(bug.old)) != 1:
            raise UsageError(f"{bug.mistake}: {bug.old!r} is in {bug.file} {found} times")
        files = {bug.file: text.replace(bug.old, bug.new)}
        yield Mutant(f"{bug.rule}: {bug.mistake}", area, files, bug.rule)


def mechanical(area: str, seed: int, count: int) -> Iterator[Mutant]:
    """A sample, chosen by a hash of each change, so that an edit elsewhere does not redraw it."""
    files = SOURCE.glob(f"{area}/**/*.go")
    folders = sorted({str(file.parent.relative_to(SOURCE)) for file in files} - _NOT_MUTATED)
    with tempfile.TemporaryDirectory() as build:
        mutator = Path(build, "mutator")
        subprocess.run(
            ["go", "build", "-o", mutator], cwd=Path(__file__).parent / "mutator", check=True
        )
        printed = subprocess.check_output([mutator, *folders], cwd=SOURCE)
    changes = [json.loads(line) for line in printed.splitlines()]
    changes.sort(key=lambda c: hashlib.sha256(f"{seed} {c['file']} {c['new']}".encode()).digest())
    for change in sorted(changes[:count], key=lambda each: (each["file"], each["start"])):
        old = (SOURCE / change["file"]).read_bytes()
        new = old[: change["start"]] + change["new"].encode() + old[change["end"] :]
        name = "{file}:{line} {operator}: {new}".format_map(change)
        yield Mutant(" ".join(name.split()), area, {change["file"]: new.decode()})


def try_all(mutants: Sequence[Mutant], jobs: int | None = None) -> Iterator[Verdict]:
    """The verdicts, in order. A mutant that does not compile has none."""
    for area in {mutant.area for mutant in mutants}:
        _right_replies(area)
    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        yield from filter(None, pool.map(_try, mutants))


def compile_into(folder: Path, files: dict[str, str]) -> Path | None:
    """Build the program with these files in place of its own."""
    overlay = {str(SOURCE / name): str(folder / f"{at}.go") for at, name in enumerate(files)}
    for copy, text in zip(overlay.values(), files.values(), strict=True):
        Path(copy).write_text(text, encoding="utf-8")
    (folder / "overlay.json").write_text(json.dumps({"Replace": overlay}), encoding="utf-8")
    command = [
        "go",
        "build",
        "-buildvcs=false",
        "-ldflags=-s -w",
        f"-overlay={folder}/overlay.json",
    ]
    done = subprocess.run([*command, "-o", folder / "second"], cwd=SOURCE, capture_output=True)
    return None if done.returncode else folder / "second"


def _try(mutant: Mutant) -> Verdict | None:
    with tempfile.TemporaryDirectory() as folder:
        if not (program := compile_into(Path(folder), mutant.files)):
            return None
        failures = _failures(program, mutant)
        # A blind bug has a rule, to compare with the one that its failures are blamed on.
        results = list(islice(failures, _MOST_FAILURES if mutant.rule else 1))
        failures.close()
    if not results:
        return Verdict(mutant, None)
    first, blamed = results[0], suspects(results).values()
    ((title, _),) = Counter(rules[:1] for rules in blamed).most_common(1)
    shown = next(rules for rules in blamed if rules[:1] == title)
    return Verdict(mutant, first.case.name, _described(first.failure), shown)


def _failures(program: Path, mutant: Mutant) -> Generator[Result, None, None]:
    right, has_failed = _right_replies(mutant.area), False
    for (case, reply), known in zip(_replies(program, mutant.area), right, strict=True):
        # Large cases are slow, so they are asked only of a blind bug that is still uncaught.
        if (has_failed or mutant.rule is None) and len(case.data() or b"") > LARGEST_CASE:
            return
        if reply != known and (failure := _judged(case, reply)):
            yield Result(case, Status.FAILED, tuple(case.stored.rules), failure)
            has_failed = True
            if not reply:
                return


@cache
def _right_replies(area: str) -> list[bytes]:
    """The unchanged program has to pass, or no verdict would mean anything."""
    with tempfile.TemporaryDirectory() as folder:
        if not (program := compile_into(Path(folder), {})):
            raise UsageError(f"{SOURCE} does not compile")
        replies = list(_replies(program, area))
    for case, reply in replies:
        if failure := _judged(case, reply):
            fault = _described(failure)
            raise UsageError(f"the second implementation itself fails {case.name}: {fault}")
    return [reply for _, reply in replies]


def _replies(program: Path, area: str) -> Iterator[tuple[Case, bytes]]:
    """Each case and its reply, which is empty after a crash or a hang."""
    cases, requests = _requests(area)
    with (
        Path(requests.name).open("rb") as stdin,
        subprocess.Popen(
            ["sh", "-c", _LIMITED, program],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as running,
    ):
        assert running.stdout
        deadline = threading.Timer(_SECONDS, running.kill)
        deadline.start()
        try:
            yield from ((case, running.stdout.readline()) for case in cases)
        finally:
            deadline.cancel()
            running.kill()


@cache
def _requests(area: str) -> "tuple[list[Case], tempfile._TemporaryFileWrapper[bytes]]":
    """The area's cases, small ones first, and a file of their requests that lasts until exit."""
    lines = {
        case: msgspec.json.encode(question_for(case, _parts(case)).request(1)) + b"\n"
        for case in load_cases()
        if case.area == area and level_of(case) is not Level.STRICT
    }
    cases = sorted(lines, key=lambda case: len(lines[case]))
    file = tempfile.NamedTemporaryFile()  # noqa: SIM115
    file.writelines(lines[case] for case in cases)
    file.flush()
    return cases, file


def _judged(case: Case, line: bytes) -> Failure | None:
    try:
        return judge(case, _parts(case), msgspec.json.decode(line, type=protocol.Reply))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Failure(Fault.CRASH, "no reply")


def _described(failure: Failure | None) -> str:
    return f"{failure.fault}: {failure.message}" if failure else ""


def _parts(case: Case) -> tuple[str, ...]:
    return registry.find_format(case.stored.format).parts
