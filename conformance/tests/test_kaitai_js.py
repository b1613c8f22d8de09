"""The JavaScript reader on Kaitai's output: caught losing 64-bit integers, and nothing else."""

import subprocess
from pathlib import Path

import pytest

from profspec_conformance.results import Status
from profspec_conformance.runner import run_cases
from profspec_conformance.session import Session
from profspec_conformance.suite import load_cases

ADAPTER = Path(__file__).parents[1] / "adapters" / "kaitai-js"


@pytest.mark.live
def test_it_fails_exactly_the_cases_with_wide_integers():
    subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=ADAPTER, check=True)
    cases = [case for case in load_cases(()) if case.stored.format == "open64"]
    with Session(["node", str(ADAPTER / "adapter.js")], 30, 30) as session:
        results = run_cases(cases, session).results
    claimed = [result for result in results if result.status is not Status.UNCLAIMED]
    failed = {result.case.name for result in claimed if result.status is Status.FAILED}
    assert failed == {result.case.name for result in claimed if "O64-INT64" in result.rules}
    assert 0 < len(failed) < len(claimed)
