"""Eras, against the headers of a running program."""

import pytest

import profspec
from casegen.ghc.newer import ERA_RUNS, looks
from casegen.ghc.newer.capture import PROBED
from profspec import registry
from profspec.documents import from_json, to_json

from .kit import run

pytestmark = pytest.mark.live


@pytest.mark.confirms(
    "GHC-WORD-ERA", "GHC-EMIT-DYNAMIC", "GHC-EMIT-CREATE", "GHC-EMIT-RUNTIME-CREATE"
)
def test_each_header_is_the_one_that_the_model_emits(folder):
    run(folder, "ghc", "-v0", *PROBED.split(), "Eras.hs", "era_probe.c", "-o", "eras")
    emit = registry.operations()["emit-header"]
    for arguments in ERA_RUNS.values():
        seen = list(looks(run(folder, "./eras", *arguments.split()).decode(), arguments))
        assert len(seen) == 7
        for look in seen:
            given = look.words | {"word": "0x0", "steps": look.steps}
            answer = emit.perform(from_json(given, emit.input_type), "ghc-header", "x86_64")
            assert to_json(answer)["hex"] == look.header.hex(), (arguments, look.name)
        if "-he" in arguments:
            born = profspec.decode(seen[1].header, "ghc-header", "x86_64", heap_profile="era")
            assert born.era == int(seen[1].steps[0]["user_era"])
