import os

import pytest

from profspec.cachegrind.fast import is_built


@pytest.fixture(scope="session")
def c_engine():
    """A user may have no compiler. CI must have one, or nothing would test the C engine."""
    if not is_built():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "the C engine was not built"
        )
