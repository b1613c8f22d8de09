"""What became of each record, from the lists of misses that the C loops keep."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from profspec.cachegrind.document import Caches
from profspec.cachegrind.fast import batches
from profspec.cachegrind.fast.caches import Hierarchy
from profspec.cachegrind.fast.columns import Columns


def outcomes(parts: Iterable[Columns], caches: Caches) -> NDArray[np.uint8]:
    hierarchy, found = Hierarchy(caches), []
    for batch in (batch for part in parts for batch in batches.of_columns(part)):
        missed = hierarchy.first_level_misses(batch)
        levels = np.zeros(batch.num_records, np.uint8)
        for level, records in enumerate([missed, hierarchy.last_level_misses(missed)], 1):
            levels[np.frombuffer(records, batches.RECORD_FIELDS)["order"]] = level
        found.append(levels)
    return np.concatenate(found)
