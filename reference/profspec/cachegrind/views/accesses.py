"""What one access did in the model, for `cachesim --accesses` and for a diagnosis."""

from collections.abc import Iterable

from profspec.cachegrind.model.simulator import Access, Simulator, Touch, is_miss
from profspec.values.scalars import Json


def record_text(access: Access) -> str:
    return f"{access.kind} {access.address:08x},{access.size}"


def describe_access(simulator: Simulator, access: Access, touches: Iterable[Touch]) -> str:
    """As in `D1 miss [0x1000 set 0 hit; 0x1040 set 1 miss, evicts 0x40]  LL hit [...]`."""
    parts = []
    if access.kind != "I" and access.size > simulator.smallest_line:
        parts.append(f"clipped to {simulator.smallest_line}")
    for level, own in by_level(touches).items():
        line_size = simulator.caches[level].line_size
        lines = "; ".join(_describe_touch(touch, line_size) for touch in own)
        parts.append(f"{level} {'miss' if is_miss(own) else 'hit '} [{lines}]")
    return "  ".join(parts)


def access_as_json(simulator: Simulator, access: Access, touches: Iterable[Touch]) -> Json:
    levels = [
        _level_as_json(name, own, simulator.caches[name].line_size)
        for name, own in by_level(touches).items()
    ]
    address = hex(access.address)
    return {"kind": access.kind, "address": address, "size": access.size, "levels": levels}


def by_level(touches: Iterable[Touch]) -> dict[str, list[Touch]]:
    levels: dict[str, list[Touch]] = {}
    for touch in touches:
        levels.setdefault(touch.cache, []).append(touch)
    return levels


def _describe_touch(touch: Touch, line_size: int) -> str:
    text = f"{touch.block * line_size:#x} set {touch.set} {'hit' if touch.is_hit else 'miss'}"
    return text if touch.evicted is None else f"{text}, evicts {touch.evicted * line_size:#x}"


def _level_as_json(name: str, touches: list[Touch], line_size: int) -> Json:
    lines = [
        {
            "address": hex(touch.block * line_size),
            "set": touch.set,
            "hit": touch.is_hit,
            "evicted": None if touch.evicted is None else hex(touch.evicted * line_size),
        }
        for touch in touches
    ]
    return {"cache": name, "hit": not is_miss(touches), "lines": lines}
