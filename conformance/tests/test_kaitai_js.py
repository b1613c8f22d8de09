"""The JavaScript readers on Kaitai's output: caught losing 64-bit integers, and nothing else."""

import pytest

from adapters import refresh
from tests.runner_kit import command_line
from tests.test_real_implementations import check_results

FOLDER = refresh.FOLDER / "kaitai-js"


@pytest.mark.live
def test_it_gives_its_stored_results_and_fails_only_through_doubles():
    # One test, so that two processes never install the runtime at once.
    check_results("kaitai-js")
    control = ["node", "-r", FOLDER / "exact.js", FOLDER / "adapter.js"]
    done = command_line("run", "--strict", *control)
    assert done.returncode == 0, done.stdout
