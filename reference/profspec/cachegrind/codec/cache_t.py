"""A geometry as Valgrind holds it in memory (spec/cachegrind/geometry.md)."""

from profspec.cachegrind.document import Geometry, triple
from profspec.documents import Record
from profspec.errors import Finding, InvalidInputError
from profspec.schema import layouts


class Unpacked(Record, frozen=True, kw_only=True):
    """The three numbers, unchecked, and whether they are the undefined value."""

    geometry: Geometry
    is_undefined: bool


def unpack(data: bytes, is_big_endian: bool) -> Unpacked:
    from profspec.generated.cachegrind_cache import CachegrindCache
    from profspec.schema import kaitai

    size = layouts.load("cachegrind_cache").variants["little"].types["cachegrind_cache"].size
    if len(data) != size:
        message = f"found {len(data)} bytes, expected the {size} of a cache_t"
        raise InvalidInputError(Finding("CG-CACHE-T", message, offset=0))
    cache = kaitai.read(CachegrindCache, data, is_big_endian)
    geometry = triple(cache.size, cache.assoc, cache.line_size)
    return Unpacked(geometry=geometry, is_undefined=cache.is_undefined)
