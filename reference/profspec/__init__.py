"""Read, write and check the profiling data of Open64, GHC, HotSpot and Cachegrind."""

from profspec.api import check, decode, encode, generate, identify, read_document
from profspec.errors import Finding, InvalidInputError, UsageError

__all__ = [
    "Finding",
    "InvalidInputError",
    "UsageError",
    "check",
    "decode",
    "encode",
    "generate",
    "identify",
    "read_document",
]
