"""The packed trace, this project's own binary form. ksy/cachegrind/cachegrind_packed.ksy states it.

reader.py takes a file apart into chunks, and block.py takes a block apart into records.
"""

FORMAT = "packed"
SIGNATURE = b"\x89PTRACE"
"""The magic without its line feed, which is there to show a copy that was made as text."""
VERSION = 1
MOST_RECORDS = 2**18
"""In one block."""
LONGEST_BODY = 2**23
LARGEST_WINDOW_BITS = 23
WIDTHS = (0, 1, 2, 3, 4, 5, 6, 8)
"""The bytes of a step, by the `width` of its head."""
LONG_GAP = 255
"""In a head, this says that the gap is among the numbers."""
