"""What changed from one JDK to the next without changing a record's size: flags and trap reasons.

A *variant* stands for one record layout, which several releases may share. Replay files of JDK 22
to 27 all have the variant `jdk25`, but number their trap reasons differently. The plain reader
is told one release. The tools may find that several fit a replay file, and then a flag or a reason
gets a name only if they all give it the same one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from profspec.hotspot.document import FlagName, ReleaseName, VariantName

T = TypeVar("T")
Reasons = tuple[str | None, ...]
"""Trap reasons by number. None stands for one whose name is not established."""
_JVMCI = (
    "aliasing", "transfer_to_interpreter", "not_compiled_exception_handler", "unresolved",
    "jsr_mismatch",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Release:
    """A run of JDK releases that agree on everything here. It is named after the last."""

    name: ReleaseName
    jdks: tuple[int, int]
    """The first and the last of the run."""
    variant: VariantName
    flags: tuple[FlagName, ...]
    """By bit."""
    reasons: Reasons
    """Without those that only a JVMCI build has."""
    jvmci_reasons: Reasons = _JVMCI
    """Empty if the release has no such build."""

    @property
    def title(self) -> str:
        if self.name == "jdk8-graal":
            return "8 (Graal)"
        return "-".join(map(str, dict.fromkeys(self.jdks)))

    @property
    def has_handlers(self) -> bool:
        return "exception_handler_entered" in self.flags

    @property
    def counts_failed_checks(self) -> bool:
        """Whether a type check counts its failures, downwards, or else objects that miss a row."""
        return not self.has_handlers

    @property
    def is_main_only(self) -> bool:
        """Whether a replay line holds the main area and no other."""
        return self.name in ("jdk8", "jdk8-graal")

    @property
    def has_version_line(self) -> bool:
        return self.variant in ("jdk21", "jdk25")

    def history(self, is_jvmci: bool) -> Reasons:
        """What each byte of the trap history counts. JVMCI builds count OSR traps apart."""
        if not (is_jvmci and self.jvmci_reasons) or self.is_main_only:
            return self.reasons
        if None in self.reasons:
            return self.reasons + (None,) * (len(self.reasons) + 2 * len(_JVMCI))
        normal = self.reasons + self.jvmci_reasons
        return normal + tuple(f"osr:{reason}" for reason in normal)


def _without(names: Reasons, *absent: str) -> Reasons:
    return tuple(name for name in names if name not in absent)


# The trap reasons of each JDK, by number.
_17 = (
    "none", "null_check", "null_assert", "range_check", "class_check", "array_check",
    "intrinsic", "bimorphic", "profile_predicate", "unloaded", "uninitialized", "initialized",
    "unreached", "unhandled", "constraint", "div0_check", "age", "predicate", "loop_limit_check",
    "speculate_class_check", "speculate_null_check", "speculate_null_assert", "rtm_state_change",
    "unstable_if", "unstable_fused_if", "receiver_constraint",
)  # fmt: skip
_11 = _without(_17, "initialized", "receiver_constraint")
_10 = _without(_11, "profile_predicate")
_9 = _without(_10, "speculate_null_assert")
_8 = _without(_9, "speculate_null_check", "unstable_fused_if")
_24 = _without(_17, "rtm_state_change")
_25 = (*_24[:9], "auto_vectorization_check", *_24[9:])
_26 = (*_25, "not_compiled_exception_handler", "short_running_long_loop")
_JVMCI_26 = _without(_JVMCI, "aliasing", "not_compiled_exception_handler")
_OLD_FLAGS: tuple[FlagName, ...] = ("null_seen", "exception_seen")
_NEW_FLAGS: tuple[FlagName, ...] = (
    "null_seen", "exception_handler_entered", "deprecated_method_callsite", "exception_seen",
)  # fmt: skip

RELEASES: dict[str, Release] = {
    release.name: release
    for release in (
        Release("jdk8", (8, 8), "jdk8", ("null_seen",), _8),
        Release("jdk8-graal", (8, 8), "jdk8-graal", _OLD_FLAGS, _8[:8] + (None,) * 12),
        Release("jdk9", (9, 9), "jdk8-graal", _OLD_FLAGS, _9),
        Release("jdk10", (10, 10), "jdk8-graal", _OLD_FLAGS, _10),
        Release("jdk11", (11, 11), "jdk11", _OLD_FLAGS, _11),
        Release("jdk16", (12, 16), "jdk11", _OLD_FLAGS, _11[:9] + (None,) * 15),
        Release("jdk17", (17, 17), "jdk17", _OLD_FLAGS, _17),
        Release("jdk21", (18, 21), "jdk21", _OLD_FLAGS, _17),
        Release("jdk23", (22, 23), "jdk25", _NEW_FLAGS, _17),
        Release("jdk24", (24, 24), "jdk25", _NEW_FLAGS, _24),
        Release("jdk25", (25, 25), "jdk25", _NEW_FLAGS, _25),
        Release("jdk26", (26, 26), "jdk25", _NEW_FLAGS, _26, _JVMCI_26),
        Release("jdk27", (27, 27), "jdk25", _NEW_FLAGS, _26, ()),
    )
}
LATEST_VERSION = 2
"""What a replay file's `version` line says in the newest release."""
Releases = tuple[Release, ...]
"""The releases that some data may come from."""


def release_of(variant: str) -> Release:
    """The release that a variant is named after."""
    return RELEASES[variant.removesuffix("-32bit")]


@cache
def flag_names(releases: Releases) -> tuple[FlagName | None, ...]:
    return _agreed(release.flags for release in releases)


@cache
def reason_names(releases: Releases) -> Reasons:
    return _agreed(release.reasons for release in releases)


@cache
def history_keys(releases: Releases, is_jvmci: bool) -> tuple[str, ...]:
    """The document's key for each byte of the history: a name, or else its number."""
    names = _agreed(release.history(is_jvmci) for release in releases)
    return tuple(name or str(index) for index, name in enumerate(names))


def _agreed(tables: Iterable[tuple[T, ...]]) -> tuple[T | None, ...]:
    """Each name on which the tables agree, up to the end of the shortest."""
    return tuple(names[0] if len(set(names)) == 1 else None for names in zip(*tables, strict=False))
