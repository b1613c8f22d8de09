"""`z-encode`: long tuples, and code points that are like others in their low bits."""

from collections.abc import Iterator

from casegen.ghc.captured import load
from casegen.ghc.sweeps.sweep import Probe, Sweep


def names(variant: str) -> Iterator[Probe]:
    for what, pairs in load("z-encode-wide").items():
        given = {"names": [name for name, _ in pairs]}
        answer = {"encoded": [encoded for _, encoded in pairs]}
        yield Probe(
            "GHC-Z-TUPLE" if "tuples" in what else "GHC-Z-ENCODE", what, None, answer, given
        )


SWEEPS = [Sweep("z-encode", "ghc-object", names, ["x86_64"])]
