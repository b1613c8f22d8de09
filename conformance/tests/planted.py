"""The reference with one fault planted in it: `planted.py FAULT`."""

import base64
import json
import re
import sys

from profspec import adapter
from profspec.cachegrind.model import simulator as model
from profspec.cachegrind.operations import handlers
from profspec.documents import to_json


def through_doubles(value):
    """Each 64-bit integer as a reader in JavaScript would hold it."""
    match value:
        case dict():
            return {key: through_doubles(item) for key, item in value.items()}
        case list():
            return [through_doubles(item) for item in value]
        case str() if value.lstrip("-").isdigit():
            return str(int(float(value)))
    return value


def lose_low_bits(request, reply):
    for unit in reply.get("value", {}).get("units", []):
        unit["tables"] = through_doubles(unit["tables"])
    return reply


def two_faults(request, reply):
    if reply.get("rule") == "CG-DINERO-SYNTAX":
        print("cannot parse", file=sys.stderr, flush=True)
        return {"id": reply["id"], "status": "error", "message": "an exception"}
    for record in reply.get("value", {}).get("records", []):
        record["kind"] = record["kind"].replace("S", "L")
    return reply


def drop_last_byte(request, reply):
    if "value" in reply and len(request["input"]["document"]["units"]) > 1:
        data = base64.b64decode(reply["value"]["data"])[:-1]
        reply["value"]["data"] = base64.b64encode(data).decode()
    return reply


def wrap_sizes(request, reply):
    def wrapped(size):
        return b",%d" % (int(size[1]) % 2**32)

    data = re.sub(
        rb",(\d{10,20})$", wrapped, base64.b64decode(request["input"]["data"]), flags=re.M
    )
    request["input"]["data"] = base64.b64encode(data).decode()
    return to_json(adapter.reply_to(json.dumps(request).encode()))


def accept_any_type_in_calls(request, reply):
    is_missed = reply.get("rule") == "O64-FREQ-TYPE" and "call" in reply["message"]
    return {"id": reply["id"], "status": "ok", "value": {}} if is_missed else reply


def touch_first_in_first_out(cache, block):
    index = block % cache.num_sets
    blocks = cache.sets.setdefault(index, [])
    is_hit = block in blocks
    if not is_hit:
        blocks.insert(0, block)
    evicted = blocks.pop() if len(blocks) > cache.ways else None
    return model.Touch(cache.name, block, index, is_hit, evicted)


READER = {"format": "open64", "operations": ["decode"], "variants": ["key"]}
FAULTS = {
    "low-bits": (READER, lose_low_bits),
    "two-faults": ({"format": "din", "operations": ["decode"]}, two_faults),
    "size-wraps": ({"format": "lackey", "operations": ["decode"]}, wrap_sizes),
    "one-field-unchecked": (READER, accept_any_type_in_calls),
    "short-writer": (READER | {"operations": ["encode"]}, drop_last_byte),
    "fifo": ({"format": "lackey", "operations": ["simulate"], "parts": []}, lambda _, same: same),
}


def main(fault):
    claim, spoil = FAULTS[fault]
    if fault == "fifo":
        model.Cache.touch = touch_first_in_first_out
        handlers.LONGEST_PLAIN_TRACE = sys.maxsize
    for line in sys.stdin.buffer:
        request, reply = json.loads(line), to_json(adapter.reply_to(line))
        if request["op"] == "hello":
            reply["value"] |= {"name": fault, "claims": [claim]}
        else:
            reply = spoil(request, reply)
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
