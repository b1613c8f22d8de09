"""Symbols and z-encoding, against the installed GHC."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import profspec
from profspec.ghc import assembly
from profspec.ghc.document import Object
from profspec.ghc.model.z_encoding import VERSION_DEPENDENT, z_encode
from profspec_conformance.suite.cases import bundled_folder, load_cases

from .kit import ghc_version, library_path, run

pytestmark = pytest.mark.live


@pytest.fixture(scope="module")
def real_z_encode(folder):
    package = "ghc" if ghc_version() < (9, 2) else "ghc-boot"
    run(
        folder,
        "ghc",
        "-v0",
        "-dynamic",
        library_path(),
        "-package",
        package,
        "ZEncode.hs",
        "-o",
        "z",
    )

    def encode(names):
        lines = "".join(" ".join(str(ord(char)) for char in name) + "\n" for name in names)
        return run(folder, "./z", input=lines.encode()).decode().splitlines()

    return encode


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_ghc_gives_the_answer_of_every_z_encode_case(real_z_encode):
    cases = [x for x in load_cases([bundled_folder() / "ghc"]) if x.stored.op == "z-encode"]
    assert len(cases) >= 6
    for case in cases:
        assert real_z_encode(case.input()["names"]) == case.expected()["encoded"], case.name


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_every_short_name_and_random_ones_are_z_encoded_as_by_ghc(real_z_encode):
    random = Random(1)
    names = ["".join(x) for size in range(7) for x in product("(),# 1", repeat=size)]
    for top in (0x80, 0x800, 0x110000):
        names += ["".join(chr(random.randrange(top)) for _ in range(4)) for _ in range(3000)]
    names = [name for name in names if name not in VERSION_DEPENDENT]
    assert list(map(z_encode, names)) == real_z_encode(names)


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_a_symbol_that_is_left_out_is_the_one_that_ghc_chooses(folder):
    labels = ["a", "a", "()x", "(##)y", "(,)", "9z_Z", "größe", "CAF", "a"]
    terms = " * ".join(f'({{-# SCC "{x}" #-}} n + {i})' for i, x in enumerate(labels, 1))
    source = f"module Zä.B where\nf :: Int -> Int\nf n = {terms}\n"
    (folder / "Labels.hs").write_text(source, encoding="utf-8")
    run(folder, "ghc", "-v0", "-c", "-prof", "Labels.hs")
    real = profspec.decode((folder / "Labels.o").read_bytes()).cost_centres
    unnamed = Object(cost_centres=[replace(each, symbol=None) for each in real])
    assert len(real) == len(labels) + 1
    chosen = assembly.complete(unnamed).cost_centres
    assert {(x.label, x.symbol) for x in chosen} == {(x.label, x.symbol) for x in real}
