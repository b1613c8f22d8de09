"""HotSpot's cover points."""

from casegen.cover import Cover
from casegen.hotspot import constructed, corners
from casegen.hotspot.medleys import bad_records, bad_text, files, questions, sweeps, valid, writers
from casegen.hotspot.points import (
    accessors,
    arithmetic,
    bad_lines,
    damage,
    good_lines,
    identities,
    mixed_lines,
    refusals,
    sparse,
)

_LISTING = (
    accessors,
    arithmetic,
    bad_lines,
    constructed,
    corners,
    damage,
    good_lines,
    identities,
    mixed_lines,
    refusals,
    sparse,
    *(bad_records, bad_text, files, questions, sweeps, valid, writers),
)
_FAMILIES = {"jdk8": "narrow", "jdk8-graal": "narrow", "jdk17-32bit": "32-bit"}
_TAGS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 11)
_ANSWERED_FOR = {
    "execution_count": (2, 3, 5, 6, 7, 8, 11),
    "branch_taken_probability": (3, 7),
    "switch_probabilities": (8,),
    "type_profile": (4, 5, 11),
    "method_profile": (5, 11),
    "null_seen": (1, 2, 4, 5, 6, 11),
}
_NEVER_NULL = {"branch_taken_probability": (3,), "exception_seen": _TAGS, "text": _TAGS}
_NEVER_NULL |= {key: _ANSWERED_FOR[key] for key in ("execution_count", "null_seen")}
_PAST_32_BITS = ("has bit 63 as its highest", "is past 32 bits*", "is negative and no double")

COVER = Cover(
    listed=lambda: [point for module in _LISTING for point in module.points()],
    family_of=lambda format, op, variant: _FAMILIES.get(variant or "", "wide"),
    unreachable={
        "A reader gives the key a value.": [
            *(f"* decode *{key} is null" for key in ("address", "position", "size", "opaque")),
            *(f"hotspot-mdo decode *: {key} is null" for key in ("counters", "arg_info")),
            "* decode *: layout.* is null",
            "* decode *: methods[].count is null",
            "* decode *.profile is null",
            "* accessors *: records[].profile.exception_seen is null",
            "* accessors *: records[].profile.text is null",
            *(
                f"* decode *<{tag}>.profile.{key} is null"
                for key, tags in _NEVER_NULL.items()
                for tag in tags
            ),
        ],
        "A reader leaves out a byte of the history that is 0.": ["* decode *trap_history[] is 0"],
        "A profile with no item is null.": ["*.items is empty", "*switch_probabilities is empty"],
        "A type entry's address has its two low bits clear.": [
            f"*{entry}.address is its greatest"
            for entry in ("arguments[]", "returned", "parameters[]")
        ],
        "Handlers came with JDK 22.": [
            f"* {family}: *handlers{rest}"
            for family in ("narrow", "32-bit")
            for rest in ("[]*", " has 3 items or more")
        ],
        "A version above 2 is rejected.": ["*: version is its greatest"],
        "So many free slots are past the limit.": ["*free_slots is its greatest"],
    },
    pointless={
        "A line's records are read and written by the same code as an object's.": [
            *(f"*: methods[].{area}[]*" for area in ("records", "traps", "parameters", "handlers")),
            *(f"* narrow: methods[].{area}*" for area in ("traps", "parameters", "arg_info")),
        ],
        "A writer ignores the key.": [
            f"* encode *>.{key}*" for key in ("profile", "position", "size")
        ],
        "The answer is always null for this tag, which the case of any such record shows.": [
            f"hotspot-mdo decode *<{tag}>.profile.{key}*"
            for key, tags in _ANSWERED_FOR.items()
            for tag in _TAGS
            if tag not in tags
        ],
        "No JVM of the family has this cell size, and the other two families have both.": [
            "* wide: *layout.cell_size is 4",
            "* 32-bit: *layout.cell_size is 8",
        ],
        "The value does not fit the family's cells of 4 bytes.": [
            *(f"* 32-bit: * {edge}" for edge in _PAST_32_BITS),
            *(
                f"hotspot-mdo * 32-bit: *{key} is its greatest"
                for key in ("count", "taken", "address", "arg_info[]", "cells[]", "slots[]")
            ),
            "* 32-bit: *arg_info[] is its greatest",
            "* 32-bit: *<4>.count is its least",
            "* 32-bit: *<4>.count has bit 31 as its highest",
        ],
        "Null stands for a key that is left out, and the chapter never sends it.": [
            *(f"* encode *{key} is null" for key in ("address", "opaque", "methods[].count")),
            *(f"hotspot-mdo encode *: {key} is null" for key in ("counters", "arg_info")),
            "* encode *: layout.* is null",
            "*: input.layout.* is null",
            "* encode *trap_history[] is 0",
        ],
    },
)
