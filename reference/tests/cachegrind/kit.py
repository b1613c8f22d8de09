"""Ways to make a short trace behave as a long one."""

from contextlib import contextmanager
from io import BytesIO
from unittest.mock import patch


class Trickle:
    """A stream that gives a few bytes at a time, as a socket may."""

    def __init__(self, data, step):
        self.data, self.step = BytesIO(data), step

    def read(self, size):
        return self.data.read(min(size, self.step))


@contextmanager
def small_batches(batch, piece):
    """Make a short trace take every path of a long one, threads and full buffers included."""
    with (
        patch("profspec.cachegrind.fast.batches.BATCH", batch),
        patch("profspec.cachegrind.tools.packing.MOST_RECORDS", batch),
        patch("profspec.cachegrind.fast.text.PIECE", piece),
        patch("profspec.cachegrind.fast.threads.FEW_RECORDS", 8),
    ):
        yield
