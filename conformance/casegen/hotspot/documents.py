"""Documents with every kind of record, and a different number in every field.

Sizes are worked out here from the specification's table, not by the reference.
"""

from itertools import count

from profspec.values.scalars import Json

# Cell size, wide headers, nonprofiled cells, and the size of the object's header.
VARIANTS = {
    "jdk8": (8, False, 0, 256),
    "jdk11": (8, True, 1, 312),
    "jdk17": (8, True, 1, 304),
    "jdk21": (8, True, 1, 304),
    "jdk25": (8, True, 0, 208),
    "jdk17-32bit": (4, True, 0, 204),
    "jdk8-graal": (8, False, 1, 256),
}
_FIRST = "none null_check null_assert range_check class_check array_check intrinsic bimorphic"
_MIDDLE = (
    "unreached unhandled constraint div0_check age predicate loop_limit_check speculate_class_check"
)
_NULLS = "speculate_null_check speculate_null_assert"
_JVMCI = "aliasing transfer_to_interpreter not_compiled_exception_handler unresolved jsr_mismatch"
_17 = (
    f"{_FIRST} profile_predicate unloaded uninitialized initialized {_MIDDLE} {_NULLS} "
    "rtm_state_change unstable_if unstable_fused_if receiver_constraint"
)
# From the constants that each JVM exports.
REASONS = {
    "jdk8": f"{_FIRST} unloaded uninitialized {_MIDDLE} rtm_state_change unstable_if",
    "jdk8-graal": f"{_FIRST} 8 9 10 11 12 13 14 15 16 17 18 19",
    "jdk11": (
        f"{_FIRST} profile_predicate unloaded uninitialized {_MIDDLE} {_NULLS} rtm_state_change "
        f"unstable_if unstable_fused_if {_JVMCI}"
    ),
    "jdk17": f"{_17} {_JVMCI}",
    "jdk21": f"{_17} {_JVMCI}",
    "jdk17-32bit": _17,
    "jdk25": (
        f"{_FIRST} profile_predicate auto_vectorization_check unloaded uninitialized initialized "
        f"{_MIDDLE} {_NULLS} unstable_if unstable_fused_if receiver_constraint {_JVMCI}"
    ),
}


def layout_of(variant: str, **changes: Json) -> Json:
    cell, _, nonprofiled, _ = VARIANTS[variant]
    host = {"cell_size": cell, "byte_order": "little", "nonprofiled_cells": nonprofiled}
    widths = {"type_profile_width": 2, "bci_profile_width": 2, "method_profile_width": 0}
    return host | widths | changes


def placed(records: list[Json], variant: str, layout: Json) -> list[Json]:
    """The records with `position` and `size`."""
    cell, position, result = layout["cell_size"], 0, []
    rows = 1 + layout["nonprofiled_cells"] + 2 * layout["type_profile_width"]
    call = rows + 2 * layout["method_profile_width"]
    for record in records:
        types = 1 + 2 * len(record.get("arguments", ())) + bool(record.get("returned"))
        cells = {
            1: 0, 2: 1, 3: 2, 4: rows, 5: call, 6: 1 + 3 * layout["bci_profile_width"], 7: 3,
            8: 3 + 2 * len(record.get("cases", ())), 10: 1 + types, 11: call + types,
        }[record["tag"]]  # fmt: skip
        size = (8 if VARIANTS[variant][1] else cell) + cells * cell
        result.append({"flags": [], "trap": None} | record | {"position": position, "size": size})
        position += size
    return result


class _Numbers:
    """Each is new, and fills its cell, top bit included."""

    def __init__(self, layout: Json, is_named: bool) -> None:
        self._next, self._is_named = count(1), is_named
        self._base = 0x9182_7364_5546_3700 >> 64 - 8 * layout["cell_size"] & ~0xFF

    def count(self) -> str:
        return str(self._base + next(self._next))

    def pointer(self, name: str = "p/C{}", is_named: bool = True) -> Json:
        number = next(self._next)
        address = hex(self._base + 0x1000 + 4 * number)
        is_named = is_named and self._is_named
        return {"address": address, "name": name.format(number) if is_named else None}

    def rows(self, width: int, name: str = "p/C{}", is_named: bool = True) -> list[Json]:
        return [self.pointer(name, is_named) | {"count": self.count()} for _ in range(width)]

    def entry(self, null_seen: bool, unknown: bool, is_named: bool) -> Json:
        return self.pointer(is_named=is_named) | {"null_seen": null_seen, "unknown": unknown}


def body(variant: str, layout: Json, is_replay: bool = False) -> Json:
    new, is_wide = _Numbers(layout, is_replay), VARIANTS[variant][1]
    is_whole = is_wide or not is_replay
    threw = [] if variant == "jdk8" else ["exception_seen"]

    def receivers() -> Json:
        nonprofiled = new.count() if layout["nonprofiled_cells"] else None
        rows = new.rows(layout["type_profile_width"])
        return {"nonprofiled_count": nonprofiled, "receivers": rows}

    def call() -> Json:
        methods = new.rows(layout["method_profile_width"], "p/M m{} (I)V", is_whole)
        return {"count": new.count(), **receivers(), "methods": methods}

    def trap(reason: str, recompiled: bool = False) -> Json:
        return {"trap": {"reason": reason, "recompiled": recompiled}}

    def arguments(*slots: int) -> list[Json]:
        return [{"slot": s} | new.entry(bool(s & 1), bool(s & 2), is_whole) for s in slots]

    arms = [{"count": new.count(), "target": target} for target in (3, 9, None, 300)]
    returns = [{"bci": bci, "count": new.count()} for bci in (4, 65535, 0)]
    records: list[Json] = [
        {"tag": 2, "bci": 0, "flags": threw, **trap("null_check"), "count": new.count()},
        {"tag": 3, "bci": 3, **trap("null_assert", True), "taken": new.count(), "target": 20},
        {"tag": 4, "bci": 6, "flags": ["null_seen"], **trap("class_check")}
        | {"count": "-7", **receivers()},
        {"tag": 5, "bci": 9, "flags": ["null_seen", *threw], **trap("many"), **call()},
        {"tag": 6, "bci": 14, "count": new.count()}
        | {"returns": returns[: layout["bci_profile_width"]]},
        {"tag": 7, "bci": 20, **trap("intrinsic", True), "target": 6}
        | {"taken": new.count(), "not_taken": new.count()},
        {"tag": 8, "bci": 300, **trap("many", True), "default": arms[0], "cases": arms[1:]},
        {"tag": 10, "bci": 40000, **trap("range_check"), "count": new.count()}
        | {"arguments": arguments(1, 2), "returned": new.entry(True, True, is_whole)},
        {"tag": 11, "bci": 40005, **trap("bimorphic" if is_wide else "array_check"), **call()}
        | {"arguments": arguments(255), "returned": None},
        {"tag": 11, "bci": 40010, **call()}
        | {"arguments": [], "returned": new.entry(False, False, is_whole)},
        {"tag": 3, "bci": 65534, "taken": new.count(), "target": None},
    ]
    if not is_replay:
        records.append({"tag": 1, "bci": 65535, "flags": ["null_seen"]})
    reasons = REASONS[variant].split()
    reasons += [f"osr:{each}" for each in reasons if "aliasing" in reasons]
    counters = "decompiles", "overflow_recompiles", "overflow_traps"
    main: Json = {
        "counters": {name: 2**31 + number for number, name in enumerate(counters, 1)},
        "trap_history": {reason: 255 - index for index, reason in enumerate(reasons)},
        "records": placed(records, variant, layout),
    }
    if not is_whole:
        main |= {"traps": [], "free_slots": 0, "arg_info": None, "parameters": [], "handlers": []}
        return main
    speculated = {"tag": 13, "bci": 9, "flags": [], "method": new.pointer("p/M run{} ()V")}
    handlers = [
        {"bci": 70, "flags": ["exception_handler_entered"], "trap": None},
        {"bci": 50, "flags": [], "trap": None},
    ]
    flags = ["deprecated_method_callsite", *threw] if variant == "jdk25" else threw
    return main | {
        "traps": [
            {"tag": 1, "bci": 17, "flags": flags}
            | trap("profile_predicate" if is_wide else "null_check"),
            speculated | trap("class_check", True),
            {"tag": 1, "bci": 2, "flags": [], **trap("range_check", True)},
        ],
        "free_slots": 3,
        "arg_info": [new.count(), new.count(), "0"],
        "parameters": arguments(0, 3),
        "handlers": handlers if variant == "jdk25" else [],
    }


def method_data(variant: str, **changes: Json) -> Json:
    layout = layout_of(variant, **changes)
    return {"format": "hotspot-mdo", "variant": variant, "layout": layout} | body(variant, layout)


def replay(variant: str, **changes: Json) -> Json:
    layout = layout_of(variant, **changes)
    method: Json = {"holder": "p/A", "name": "run", "descriptor": "(I)V"}
    method |= {"state": "immature", "count": 77}
    return {
        "format": "hotspot-replay",
        "variant": variant,
        "layout": layout,
        "version": 2 if variant in ("jdk21", "jdk25") else None,
        "jvmti_exports": {"can_access_local_variables": 1, "can_post_on_exceptions": 0},
        "methods": [method | body(variant, layout, is_replay=True)],
    }
