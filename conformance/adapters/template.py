"""An adapter to copy: it reads the invoke and branch tables of little-endian KEY feedback files.

    tox -e conformance -- python conformance/adapters/template.py

Put a call to your own implementation in `decode`, and widen CLAIMS as it grows.
"""

import base64
import json
import math
import struct
import sys
from typing import Any

CLAIMS = [
    {
        "format": "open64",
        "operations": ["decode"],
        "variants": ["key"],
        "parts": ["invoke", "branch"],
    }
]
FREQUENCY_TYPES = {1: "exact", 0: "guess", -1: "unknown", -2: "uninit", -3: "error"}


class InvalidError(Exception):
    """The input breaks the specification."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise InvalidError(message)


class Regions:
    """Hands out each byte at most once, since neither regions nor names may overlap."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.is_taken = bytearray(len(data))

    def take(self, offset: int, size: int) -> bytes:
        end = offset + size
        require(size == 0 or end <= len(self.data), f"{size} bytes at {offset} pass the end")
        require(1 not in self.is_taken[offset:end], f"{size} bytes at {offset} overlap others")
        self.is_taken[offset:end] = b"\1" * size
        return self.data[offset:end]


def frequency(kind: int, value: float) -> dict[str, Any]:
    require(kind in FREQUENCY_TYPES, f"frequency type {kind}")
    # JSON has no NaN or Infinity, so documents hold them as strings.
    number = value if math.isfinite(value) else json.dumps(value)
    return {"type": FREQUENCY_TYPES[kind], "value": number}


def table(file: Regions, offset: int, count: int, *keys: str) -> list[dict[str, Any]]:
    pairs = struct.iter_unpack("<if", file.take(offset, count * 8 * len(keys)))
    return [{key: frequency(*next(pairs)) for key in keys} for _ in range(count)]


def name(strings: Regions, index: int) -> str | dict[str, str]:
    end = strings.data.find(b"\0", index)
    require(end >= 0, f"no name at {index} of the string table")
    text = strings.take(index, end + 1 - index)[:-1]
    try:
        return text.decode()
    except UnicodeDecodeError:
        return {"hex": text.hex()}


def unit(file: Regions, header: bytes, base: int, strings: Regions, is_cg: bool) -> dict[str, Any]:
    checksum, size, address, name_index, start = struct.unpack_from("<iiQII", header)
    invoke_at, invokes, branch_at, branches = struct.unpack_from("<4I", header, 24)
    found = {"name": name(strings, name_index), "checksum": checksum, "tables": {}}
    if is_cg:
        return found | {"instr_exec_count": struct.unpack_from("<I", header, 128)[0]}
    tables = {
        "invoke": table(file, base + start + invoke_at, invokes, "invoke"),
        "branch": table(file, base + start + branch_at, branches, "taken", "not_taken"),
    }
    return found | {"size": size, "address": hex(address), "tables": tables}


def decode(data: bytes) -> dict[str, Any]:
    file = Regions(data)
    ident, version, base, headers_at, header_size, count, strings_at, strings_size, phase = (
        struct.unpack("<16s7Ii", file.take(0, 48))
    )
    is_cg = ident == b"0123456789abcde\0"
    require(is_cg or ident.startswith(b"\x7fINS\0"), "not a feedback file")
    require(version == 2, f"version {version}")
    require(header_size == 152, f"PU headers of {header_size} bytes")
    require(0 <= phase <= 4, f"phase {phase}")
    headers = file.take(headers_at, count * header_size)
    strings = Regions(file.take(strings_at, strings_size))
    units = [
        unit(file, headers[at : at + header_size], base, strings, is_cg)
        for at in range(0, len(headers), header_size)
    ]
    family = "cg" if is_cg else "whirl"
    return {"format": "open64", "variant": "key", "family": family, "phase": phase, "units": units}


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] == "hello":
        greeting = {"protocol": 1, "name": "template", "version": "1", "claims": CLAIMS}
        return {"status": "ok", "value": greeting}
    if request["op"] != "decode":
        return {"status": "unsupported"}
    try:
        return {"status": "ok", "value": decode(base64.b64decode(request["input"]["data"]))}
    except InvalidError as error:
        return {"status": "rejected", "message": str(error)}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        request = json.loads(line)
        # Standard output is for replies alone, each flushed at once. Log to standard error.
        print(json.dumps({"id": request["id"], **reply_to(request)}), flush=True)
