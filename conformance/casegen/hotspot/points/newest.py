"""The variants `jdk26` and `jdk27`: the objects of `jdk25`, with other reasons and headers."""

from casegen.builder import Cases
from casegen.hotspot import documents
from casegen.hotspot.constructed import add_both_ways
from casegen.hotspot.model.jvms import Jvm
from profspec.values.scalars import Json

_LEN_HEADER = {26: 208, 27: 160}
_LACKED = {26: "aliasing", 27: "osr:null_check"}
"""A key that the history of the JDK before has."""
_ASKED = ("past-others", "speculated", "speculated-first", "after-arg-info")


def add(cases: Cases) -> None:
    for jdk, lacked in _LACKED.items():
        variant, document = f"jdk{jdk}", distinct(jdk)
        about = f"Every kind of record and every reason of the history in {variant}."
        decoded = add_both_ways(cases, f"distinct-{variant}", about, document, {})
        data = cases.bytes_of(decoded)
        about = "The object lacks its last cell."
        cases.damaged(decoded, f"invalid/{variant}-cut", about, "HS-OBJECT-SIZE", data[:-8])
        empty: Json = {key: [] for key in ("records", "traps", "parameters", "handlers")}
        about = f"An object of {variant} that is little more than its header."
        small = document | empty | {"trap_history": {"short_running_long_loop": 3}}
        add_both_ways(cases, f"small-{variant}", about, small, {})
        cases.damaged(
            cases[f"encode/valid/small-{variant}"],
            f"invalid/{variant}-earlier-history",
            f"A writer is given a count of {lacked}, which the history of {variant} lacks.",
            "HS-WRITE-RANGE",
            input={"document": small | {"trap_history": {lacked: 3}}},
        )
        _ask(cases, variant)


def distinct(jdk: int) -> Json:
    document = documents.method_data("jdk25") | {"variant": f"jdk{jdk}"}
    keys = Jvm("jdk25", jdk, document["layout"]).history_keys(is_jvmci=True)
    document["trap_history"] = {key: 255 - index for index, key in enumerate(keys)}
    document["records"][0]["trap"]["reason"] = "short_running_long_loop"
    document["traps"][0]["trap"]["reason"] = "not_compiled_exception_handler"
    return document | {"opaque": bytes(_LEN_HEADER[jdk]).hex()}


def _ask(cases: Cases, variant: str) -> None:
    """The accessors answer as they do for `jdk25`."""
    for name in _ASKED:
        parent = cases[f"accessors/valid/jdk25-search-{name}"]
        asked = cases.like(parent, name=f"valid/{variant}-search-{name}", variant=variant)
    about = "Bad cells: a record has tag 14."
    cases.damaged(
        asked, f"invalid/{variant}-cells-tag-14", about, "HS-TAG", input={"cells": ["0xe"]}
    )
