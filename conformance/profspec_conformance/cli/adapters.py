"""The adapter's command and limits: starting it, and writing the command that reruns a case."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from profspec.errors import UsageError
from profspec_conformance.cli.options import START_TIMEOUT, TIMEOUT
from profspec_conformance.judging.claims import parse_claim
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.levels import Level
from profspec_conformance.transport.conversation import Conversation
from profspec_conformance.transport.implementation import Implementation
from profspec_conformance.transport.one_shot import OneShot
from profspec_conformance.transport.process import MEMORY_LIMIT


def reference_command() -> list[str]:
    """`profspec adapter`. The flag keeps a `profspec` in the current folder from being imported."""
    return [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "profspec", "adapter"]


@dataclass(frozen=True)
class AdapterOptions:
    """What the command line says about the adapter."""

    command: Sequence[str]
    one_shot: Sequence[str]
    timeout: float
    start_timeout: float
    memory_limit: int

    def implementation(self) -> Implementation:
        if not self.one_shot:
            command = self.command or reference_command()
            return Conversation(command, self.timeout, self.start_timeout, self.memory_limit)
        claims = list(map(parse_claim, self.one_shot))
        if not self.command:
            raise UsageError("--one-shot needs a command after its claim")
        return OneShot(self.command, claims, self.timeout, self.memory_limit)

    def rerun(self, invoked_as: str, folders: Sequence[Path], level: Level, case: Case) -> str:
        """The command that runs this one case again."""
        words = [word for folder in folders for word in ("--cases", str(folder))]
        words += [word for claim in self.one_shot for word in ("--one-shot", claim)]
        for flag, value, default in (
            ("--timeout", self.timeout, TIMEOUT),
            ("--start-timeout", self.start_timeout, START_TIMEOUT),
            ("--memory-limit", self.memory_limit, MEMORY_LIMIT),
        ):
            words += [flag, f"{value:.12g}"] if value != default else []
        words += {Level.CORE: ["--level", "core"], Level.STRICT: ["--strict"]}.get(level, [])
        return f"{invoked_as} {shlex.join([*words, '--name', case.name, *self.command])}"
