"""Run tests on an instrumented build of the C engine: `sanitized.py LIBRARY PYTEST_ARGUMENTS`."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

import numpy as np
import pytest

import profspec.cachegrind

if __name__ == "__main__":
    spec = spec_from_file_location("profspec.cachegrind._engine", sys.argv[1])
    engine = sys.modules[spec.name] = profspec.cachegrind._engine = module_from_spec(spec)
    spec.loader.exec_module(engine)

    from profspec.cachegrind import fast

    # AddressSanitizer guards only the ends of heap blocks, so each buffer gets one of its own.
    fast._zeros = lambda size: np.zeros(size, np.uint8).data
    parse = engine.parse

    def parse_a_copy(format, shortest, text, start, stop, *batch):
        copy = np.frombuffer(text[start:stop], np.uint8).copy()
        end, *counts = parse(format, shortest, copy, 0, len(copy), *batch)
        return start + end, *counts

    engine.parse = parse_a_copy
    sys.exit(pytest.main(sys.argv[2:]))
