def parse(
    format: int,
    is_ordinary_so_far: bool,
    text: bytes,
    start: int,
    stop: int,
    line_size: int,
    fetches: memoryview,
    data: memoryview,
    num_fetches: int,
    num_kept: int,
    num_data: int,
    /,
) -> tuple[int, int, int, int, int]:
    """Add records to a batch until a line is unusual or the batch is full.

    Returns where it stopped, the lines read, and the new values of the last three arguments.
    """

def unpack(
    fetch_heads: bytes,
    fetch_numbers: bytes,
    data_heads: bytes,
    data_numbers: bytes,
    line_size: int,
    fetches: memoryview,
    data: memoryview,
    /,
) -> int | None:
    """Fill a batch from a block's columns. Returns the fetches kept, or None for a faulty block."""

def reference(
    ways: memoryview,
    assoc: int,
    line_bits: int,
    clip: int,
    records: memoryview,
    kept: memoryview,
    at_depth: memoryview = ...,
    /,
) -> tuple[int, int, int, int]:
    """Put the records through a cache, and copy those that miss, clipped.

    Given `at_depth`, it copies all that are not at depth 0, and counts them there by depth.
    Returns the stores among the records; and the records, fetches and stores that it copied.
    """

def merge(fetches: memoryview, data: memoryview, merged: memoryview, /) -> int:
    """Put two runs of records back in the order of their trace, and count them."""

def number(
    index: memoryview,
    addresses: memoryview,
    counts: memoryview,
    count: int,
    fetches: memoryview,
    owners: memoryview,
    line_size: int,
    /,
) -> tuple[int, int]:
    """Count each fetch, write its number to `owners` from place 1, and thin `fetches` in place.

    Returns the new count of addresses, and the fetches that are left.
    """

def charge(counts: memoryview, owners: memoryview, records: memoryview, level: int, /) -> None:
    """Count each record as an access (level 0), or a miss of the first (1) or last (2) level."""
