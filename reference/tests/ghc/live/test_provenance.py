"""`ghc provenance` on what the installed linkers make of a real object."""

import pytest
from msgspec.structs import replace

from casegen.ghc.captured import UPSTREAM
from profspec.files import read_input
from profspec.ghc.provenance import modules

from .kit import run

pytestmark = pytest.mark.live


@pytest.mark.parametrize("ghc", ["9.6.6", "9.10.3"])
@pytest.mark.parametrize("linker", ["ld.bfd", "ld.gold"])
def test_a_linked_object_keeps_its_entries_even_if_it_is_stripped(tmp_path, ghc, linker):
    data = read_input(UPSTREAM / f"ipe-{ghc}-x86_64.shapes.o.xz")
    (tmp_path / "shapes.o").write_bytes(data)
    run(tmp_path, linker, "--unresolved-symbols=ignore-all", "-e0", "shapes.o", "-o", "linked")
    run(tmp_path, "strip", "linked", "-o", "stripped")
    (before,) = modules(data)
    (address,) = (x for x in run(tmp_path, "nm", "linked").splitlines() if b"adder_info" in x)
    (offset,) = (x.info for x in before.entries if x.table_name == b"adder_info")
    moved = [replace(x, info=x.info - offset + int(address[:16], 16)) for x in before.entries]
    for name in ("linked", "stripped"):
        assert modules((tmp_path / name).read_bytes()) == [replace(before, entries=moved)]
