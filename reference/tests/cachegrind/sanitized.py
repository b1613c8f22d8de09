"""Run tests on an instrumented build of the C engine: `sanitized.py LIBRARY PYTEST_ARGUMENTS`."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

import numpy as np
import pytest

from profspec.cachegrind import fast

if __name__ == "__main__":
    spec = spec_from_file_location("profspec.cachegrind.fast._engine", sys.argv[1])
    engine = sys.modules[spec.name] = fast._engine = module_from_spec(spec)
    spec.loader.exec_module(engine)

    from profspec.cachegrind.fast import batches, caches, depths, instructions

    # AddressSanitizer guards only the ends of heap blocks, so each buffer gets one of its own.
    for module in batches, caches, depths, instructions:
        module.zeros = lambda size: np.zeros(size, np.uint8).data
    parse, unpack = engine.parse, engine.unpack

    def parse_a_copy(format, is_ordinary, text, start, stop, *batch):
        copy = np.frombuffer(text[start:stop], np.uint8).copy()
        end, *counts = parse(format, is_ordinary, copy, 0, len(copy), *batch)
        return start + end, *counts

    def unpack_copies(*arguments):
        columns = (np.frombuffer(column, np.uint8).copy() for column in arguments[:4])
        return unpack(*columns, *arguments[4:])

    engine.parse, engine.unpack = parse_a_copy, unpack_copies
    sys.exit(pytest.main(sys.argv[2:]))
