def parse(
    format: int,
    is_ordinary_so_far: bool,
    text: bytes,
    start: int,
    stop: int,
    fetches: memoryview,
    num_fetches: int,
    data: memoryview,
    num_data: int,
    /,
) -> tuple[int, int, int, int]:
    """Append records until a line is unusual or the batch is full.

    Returns where it stopped, the lines read, and the new `num_fetches` and `num_data`.
    """

def reference(
    ways: memoryview,
    assoc: int,
    line_bits: int,
    clip: int,
    records: memoryview,
    misses: memoryview,
    /,
) -> int:
    """Put the records through a cache. Copies those that miss, clipped, and counts them."""

def merge(left: memoryview, right: memoryview, merged: memoryview, /) -> int:
    """Put two runs of records back in the order of their trace, and count them."""

def tally(records: memoryview, /) -> tuple[int, int, int]:
    """How many of the records are fetches, reads and writes."""
