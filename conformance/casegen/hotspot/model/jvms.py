"""What a reader is told, and the names of flags and trap reasons that follow from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from casegen.hotspot import documents
from profspec.values.scalars import Json

JDKS = {
    "jdk8": [8],
    "jdk8-graal": [8, 9, 10],
    "jdk11": [11, 12, 13, 14, 15, 16],
    "jdk17": [17],
    "jdk17-32bit": [17],
    "jdk21": [21, 18, 19, 20],
    "jdk25": [25, 22, 23, 24, 26, 27],
}
"""Those that share each variant, its own first."""
_JVMCI = documents.REASONS["jdk17"].split()[-5:]


@dataclass(frozen=True)
class Jvm:
    variant: str
    jdk: int
    layout: Json

    @property
    def cell(self) -> int:
        return int(self.layout["cell_size"])

    @property
    def order(self) -> Literal["little", "big"]:
        return "big" if self.layout["byte_order"] == "big" else "little"

    @property
    def is_wide(self) -> bool:
        return self.jdk >= 11

    @property
    def changes(self) -> Json:
        """The layout parameters that are not the variant's."""
        own = documents.layout_of(self.variant)
        return {key: value for key, value in self.layout.items() if value != own[key]}

    @property
    def replay_options(self) -> Json:
        """The whole layout, so that `profspec check` has nothing to guess."""
        return self.layout | ({} if self.jdk == JDKS[self.variant][0] else {"jdk": self.jdk})

    @cached_property
    def flags(self) -> list[str | int]:
        """By bit."""
        names = ["null_seen"]
        if self.jdk >= 22:
            names += ["exception_handler_entered", "deprecated_method_callsite"]
        if self.variant != "jdk8":
            names.append("exception_seen")
        return [*names, *range(len(names), 8 if self.is_wide else 4)]

    @cached_property
    def reasons(self) -> list[str]:
        """Those that have a name, by number."""

        def of(variant: str, *without: str) -> list[str]:
            names = documents.REASONS[variant].split()
            return [name for name in names if name not in (*_JVMCI, *without)]

        match self.jdk:
            case 8 if self.variant == "jdk8-graal":
                return of("jdk8")[:8]
            case 9:
                return of("jdk11", "profile_predicate", "speculate_null_assert")
            case 10:
                return of("jdk11", "profile_predicate")
            case 12 | 13 | 14 | 15 | 16:
                return of("jdk11")[:9]
            case 22 | 23:
                return of("jdk17")
            case 24:
                return of("jdk17", "rtm_state_change")
            case 26 | 27:
                return [*of("jdk25"), "not_compiled_exception_handler", "short_running_long_loop"]
        return of(self.variant)

    def history_keys(self, is_jvmci: bool) -> list[str]:
        """One for each of the H bytes."""
        names = self.reasons
        if self.jdk == 8 or 12 <= self.jdk <= 16:
            length = 20 if self.jdk == 8 else 58 if is_jvmci else 24
            return [*names, *map(str, range(len(names), length))]
        if not is_jvmci or self.jdk == 27:
            return names
        names = names + (_JVMCI[1:2] + _JVMCI[3:] if self.jdk == 26 else _JVMCI)
        return names + [f"osr:{name}" for name in names]

    def up(self, offset: int) -> int:
        return offset + -offset % self.cell
