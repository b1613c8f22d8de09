"""Each reason for which a writer refuses a document, in each place."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json

_Refusal = tuple[str, str, Json]
"""A name, a rule and a document."""
_RANGE = "HS-WRITE-RANGE"
_METHOD = {"holder": "a/B", "name": "f", "descriptor": "()V", "count": 1}
_ROW = {"address": "0x1000", "name": None, "count": "1"}
_ENTRY = {"address": "0x1000", "name": None, "null_seen": False, "unknown": False}
_ARGUMENT, _ARM = _ENTRY | {"slot": 1}, {"count": "1", "target": None}
_BIG, _FAR = str(2**32), hex(2**32 + 0x1000)
_MARKED: dict[str, tuple[str, Json]] = {
    "record": ("records", {"tag": 2}),
    "slot": ("traps", {"tag": 1}),
    "speculation": ("traps", {"tag": 13, "method": {"address": "0x1000"}}),
}


def points() -> Iterator[Point]:
    return (listed(rule, f"writer {name}") for name, rule, _ in _all())


def add(cases: Cases) -> None:
    for name, rule, document in _all():
        kind = "replay" if "methods" in document else "distinct"
        cases.damaged(
            cases[f"encode/valid/{kind}-{document['variant']}"],
            f"invalid/{name.replace(' ', '-')}",
            f"A writer is given: {name}.",
            rule,
            input={"document": document},
            points=[listed(rule, f"writer {name}")],
        )


def _all() -> Iterator[_Refusal]:
    for variant in documents.VARIANTS:
        layout = documents.layout_of(variant, bci_profile_width=3, method_profile_width=1)
        for kind in ("mdo", "replay"):
            head = {"format": f"hotspot-{kind}", "variant": variant, "layout": layout}
            for name, rule, body in _bodies(variant, kind == "replay"):
                document = head | (body if kind == "mdo" else {"methods": [_METHOD | body]})
                yield f"{kind} {variant} {name}", rule, document
    for variant, name, rule, keys in _unreadable():
        kind = "mdo" if "opaque" in keys else "replay"
        head = {"format": f"hotspot-{kind}", "variant": variant}
        yield f"{kind} {variant} {name}", rule, head | keys


def _unreadable() -> Iterator[tuple[str, str, str, Json]]:
    """Documents whose records fit, but whose header, names or lines would not be read back."""

    def methods(*changes: Json) -> Json:
        return {"methods": [_METHOD | each for each in changes]}

    def zeros(length: int) -> Json:
        return {"opaque": "00" * length}

    yield "jdk17", "short opaque", _RANGE, zeros(303)
    yield "jdk17", "long opaque", _RANGE, zeros(305)
    yield "jdk21", "version 3", "HS-REPLAY-VERSION", methods() | {"version": 3}
    yield "jdk8", "opaque of 127", _RANGE, methods(zeros(127))
    yield "jdk17", "opaque of 128", "HS-REPLAY-FORM", methods(zeros(128))
    yield "jdk17", "middle opaque longer", "HS-REPLAY-ONE-JVM", methods(*map(zeros, (80, 88, 80)))
    counters = {"decompiles": 0, "overflow_recompiles": 0, "overflow_traps": 1}
    yield "jdk17", "counter without a place", _RANGE, methods(zeros(8) | {"counters": counters})
    yield "jdk17", "trap without a place", _RANGE, methods(zeros(8) | {"trap_history": {"1": 1}})
    row = _ROW | {"address": "0x0", "name": "a/X"}
    yield "jdk17", "name for address 0", _RANGE, methods(_site(4, receivers=[row]))
    yield "jdk17", "name for the second 0", _RANGE, methods({}, _site(4, receivers=[_ROW, row]), {})
    trap = {"tag": 13, "bci": 1, "method": {"address": "0x0", "name": "a/B f ()V"}}
    yield "jdk17", "name for method 0", _RANGE, methods({"traps": [trap]})
    yield "jdk8", "middle mask", _RANGE, methods({}, {"arg_info": ["0", "1", "0"]}, {})
    for bit in (8, 16, 32, 63):
        yield "jdk8", f"mask of bit {bit}", _RANGE, methods({"arg_info": [str(2**bit)]})
    records = [{"tag": tag, "bci": bci} for bci, tag in enumerate((2, 1, 2))]
    yield "jdk17", "middle tag 1", _RANGE, methods({"records": records})
    for name, keys in (
        ("empty class after none", _site(4, receivers=[_ROW, _ROW | {"name": ""}])),
        ("empty holder", {"holder": ""}),
        ("empty name", {"name": ""}),
        ("empty class", _site(4, receivers=[_ROW | {"name": ""}])),
        ("no descriptor", {"descriptor": "(V)V"}),
    ):
        yield "jdk17", name, "HS-WRITE-NAMES", methods(keys)
    for key in ("type_profile_width", "bci_profile_width", "method_profile_width"):
        for width in (-1, 9):
            yield "jdk11", f"{key} {width}", "DOC-SCHEMA", methods() | {"layout": {key: width}}
    for name, exports in (("export 10000", {"a": 10000}), ("export of two words", {"a b": 1})):
        yield "jdk17", name, "DOC-SCHEMA", methods() | {"jvmti_exports": exports}
    yield "jdk17", "negative count", "DOC-SCHEMA", methods(_site(2, count="-1"))


def _site(tag: int, **keys: Json) -> Json:
    typed = {"arguments": [_ARGUMENT]} if tag in (10, 11) else {}
    return {"records": [{"tag": tag, "bci": 1} | typed | keys]}


def _bodies(variant: str, is_line: bool) -> Iterator[_Refusal]:
    cell, is_wide, _, _ = documents.VARIANTS[variant]
    unheld = dict(_of_jdk(variant, is_line))
    if cell == 4:
        unheld |= _too_wide()
    if variant in ("jdk8", "jdk25") and not is_line:
        unheld |= _too_many()
    if is_line and not is_wide:
        unheld |= {
            "used slot": {"traps": [{"tag": 1, "bci": 1}]},
            "parameter": {"parameters": [_ARGUMENT]},
            "last mask": {"arg_info": ["0", "0", "1"]},
            "named method": _site(5, methods=[_ROW | {"name": "a/B f ()V"}]),
        }
    elif is_line:
        unheld["tag 1"] = _site(1)
    yield from ((name, _RANGE, body) for name, body in unheld.items())
    for name, bcis in (("first", (2, 2, 3)), ("last", (1, 40000, 3))):
        records = [{"tag": 2, "bci": bci} for bci in bcis]
        yield f"{name} bcis out of order", "HS-BCI-ORDER", {"records": records}
    for tag in (10, 11):
        yield f"tag {tag} without types", "HS-LENGTH-SHAPE", _site(tag, arguments=[])


def _too_wide() -> Json:
    bodies = {f"wide count in tag {tag}": _site(tag, count=_BIG) for tag in (2, 5, 6, 10, 11)}
    for key, tags in (("receivers", (4, 5, 11)), ("methods", (5, 11))):
        for tag in tags:
            for field, value in (("count", _BIG), ("address", _FAR)):
                rows = [_ROW] * (key == "receivers") + [_ROW | {field: value}]
                bodies[f"wide {field} in {key} of tag {tag}"] = _site(tag, **{key: rows})
    wide_arm, speculation = _ARM | {"count": _BIG}, {"tag": 13, "bci": 1}
    return bodies | _in_entries("wide", _FAR) | {
        "count of tag 4 too high": _site(4, count=str(2**31)),
        "count of tag 4 too low": _site(4, count=str(-(2**31) - 1)),
        "count of 64 bits": _site(2, count=str(2**64 - 1)),
        "wide jump": _site(3, taken=_BIG),
        "wide taken": _site(7, taken=_BIG),
        "wide not_taken": _site(7, not_taken=_BIG),
        "wide default": _site(8, default=wide_arm),
        "wide case": _site(8, cases=[_ARM, wide_arm]),
        "wide ret row": _site(6, returns=[{"bci": 1, "count": _BIG}]),
        "wide mask": {"arg_info": ["1", _BIG]},
        "wide speculation": {"traps": [speculation | {"method": {"address": _FAR}}]},
    }  # fmt: skip


def _in_entries(how: str, address: str) -> Json:
    arguments, bodies = [_ARGUMENT, _ARGUMENT | {"address": address}], {}
    for tag in (10, 11):
        bodies[f"{how} argument of tag {tag}"] = _site(tag, arguments=arguments)
        bodies[f"{how} result of tag {tag}"] = _site(tag, returned=_ENTRY | {"address": address})
    return bodies | {f"{how} parameter": {"parameters": arguments}}


def _too_many() -> Json:
    """W is 2, B is 3 and M is 1."""
    bodies = {"4 ret rows": _site(6, returns=[{"bci": 1, "count": "1"}] * 4)}
    for tag in (4, 5, 11):
        bodies[f"3 receivers in tag {tag}"] = _site(tag, receivers=[_ROW] * 3)
        bodies[f"nonprofiled count in tag {tag}"] = _site(tag, nonprofiled_count=_BIG)
    bodies |= {f"2 methods in tag {tag}": _site(tag, methods=[_ROW] * 2) for tag in (5, 11)}
    return bodies | _in_entries("odd", "0x1001") | _in_entries("half-aligned", "0x1002")


def _of_jdk(variant: str, is_line: bool) -> Iterator[tuple[str, Json]]:
    is_wide, reasons = documents.VARIANTS[variant][1], documents.REASONS[variant].split()
    unknown = "rtm_state_change" if variant == "jdk25" else "auto_vectorization_check"
    marks: Json = {"unknown reason": unknown, "reason of all ones": 2**31 - 1 if is_wide else 7}
    marks |= (
        {"reason too large": 2**31 + 1} if is_wide else {"reason 9": 9, "bimorphic": reasons[7]}
    )
    marks = {name: {"trap": {"reason": reason}} for name, reason in marks.items()}
    if variant != "jdk25":
        marks["unknown flag"] = {"flags": ["null_seen", "deprecated_method_callsite"]}
        yield "handler", {"handlers": [{"bci": 1}]}
    if not is_wide:
        marks["flag 4"] = {"flags": [4]}
    places: Json = _MARKED | ({"handler": ("handlers", {})} if variant == "jdk25" else {})
    if is_line or variant not in ("jdk8", "jdk25"):
        places = {"record": places["record"]}
    for place, (area, record) in places.items():
        for name, mark in marks.items():
            yield f"{name} in a {place}", {area: [record | {"bci": 1} | mark]}
    yield "unknown reason in the history", {"trap_history": {unknown: 1}}
    if is_line:
        return
    length = len(reasons) * (2 if "aliasing" in reasons else 1)
    yield "index past the history", {"trap_history": {str(length): 1}}
    if "aliasing" not in reasons:
        yield "osr reason in the history", {"trap_history": {"osr:null_check": 1}}
