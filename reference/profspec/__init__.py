"""Read, write and check the profiling data of Open64, GHC, HotSpot and Cachegrind."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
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

if TYPE_CHECKING:
    from profspec.api import check, decode, encode, generate, identify, read_document
    from profspec.errors import Finding, InvalidInputError, UsageError
else:
    # Importing any module of the package runs this one, so each name loads at its first use.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "errors" if name[0].isupper() else "api"
        globals()[name] = getattr(import_module(f"profspec.{home}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
