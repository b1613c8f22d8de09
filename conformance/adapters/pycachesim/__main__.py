"""pycachesim, set up as near to Cachegrind's caches as its options allow."""

import base64
import re
from functools import lru_cache
from importlib.metadata import version

from cachesim import Cache  # type: ignore[import-untyped,import-not-found,unused-ignore]

from ..serving import Json, serve

RECORD = re.compile(rb"(I | [LSM]) ([0-9a-fA-F]+),([0-9]+)")


@lru_cache(maxsize=1)  # One trace is asked about under many geometries in a row.
def records(data: str) -> list[tuple[bytes, int, int]]:
    found = RECORD.findall(base64.b64decode(data))
    trace = [(kind, int(address, 16), int(size)) for kind, address, size in found]
    if any(address + size >= 2**63 for _, address, size in trace):
        raise OverflowError("pycachesim would take an address as negative, and write out of bounds")
    return trace


def cache(name: str, geometry: Json, below: Json = None) -> Json:
    """With no `store_to`, a dirty line that is evicted goes past the level below."""
    ways, line_size = geometry["assoc"], geometry["line_size"]
    sets = geometry["size"] // (ways * line_size)
    return Cache(name, sets, ways, line_size, "LRU", write_allocate=True, load_from=below)


def answer(op: str, given: Json) -> Json:
    shared = cache("LL", given["caches"]["LL"])
    i1, d1 = (cache(name, given["caches"][name], shared).backend for name in ("I1", "D1"))
    last = shared.backend
    fetches, reads, writes = [0, 0, 0], [0, 0, 0], [0, 0, 0]
    # Plain `load` and `store` set only the low 32 bits of an address.
    kinds = {
        b"I ": (i1, i1.iterload, fetches),
        b" L": (d1, d1.iterload, reads),
        b" M": (d1, d1.iterload, reads),
        b" S": (d1, d1.iterstore, writes),
    }
    # pycachesim has one count of misses for each cache, so each rise is booked to its record.
    last_misses = 0
    for kind, address, size in records(given["data"]):
        first, access, row = kinds[kind]
        before = first.MISS_count
        access((address,), size)
        row[0] += 1
        if misses := first.MISS_count - before:
            row[1] += misses
            row[2] += last.MISS_count - last_misses
            last_misses = last.MISS_count
    names = ("Ir", "I1mr", "ILmr", "Dr", "D1mr", "DLmr", "Dw", "D1mw", "DLmw")
    return {"counters": dict(zip(names, fetches + reads + writes, strict=True))}


if __name__ == "__main__":
    claim = {"format": "lackey", "operations": ["simulate"], "parts": []}
    serve("pycachesim", version("pycachesim"), claim, answer)
