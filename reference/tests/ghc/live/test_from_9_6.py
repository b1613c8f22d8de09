"""Info-table provenance, against the runtime's lookupIPE and its heap profiles."""

import json
import re
import sys
from pathlib import Path

import pytest

import profspec
from casegen.ghc.captured import memory_runs
from casegen.ghc.images import container
from casegen.ghc.newer import node_document
from casegen.ghc.newer.capture import IPE, IPE_PROBE
from profspec.documents import to_json
from profspec.ghc.provenance import entry_at, modules

from .kit import GHC, ghc_version, library_path, run

pytestmark = pytest.mark.live
GUIDE = "find-a-ghc-heap-profiles-source.md"


def provenance(folder, *words):
    return json.loads(run(folder, sys.executable, "-m", "profspec", "ghc", "provenance", *words))


def layout():
    version = ghc_version()
    return "9.6" if version < (9, 8) else "9.10.1" if version == (9, 10, 1) else "9.12"


@pytest.fixture(
    scope="module",
    params=["-O", "-prof -optc-DPROFILING -split-sections", "-dynamic", "-dynamic -fPIE -pie"],
)
def nodes(request, folder):
    """Builds `ipe` and runs it. Gives what it printed, and the bias that it ran with."""
    flags = f"-v0 -fforce-recomp {request.param} {IPE} {IPE_PROBE} -o ipe"
    run(folder, "ghc", *flags.split(), library_path())
    said = list(map(json.loads, run(folder, "./ipe", "+RTS", "-hi", "-i0").splitlines()))
    assert len(said) == 2
    said.sort(key=lambda each: each["start"])
    return said, said[0]["base"] if "-pie" in flags else 0


@pytest.mark.confirms(
    "GHC-IPE-NODE", "GHC-IPE-ENTRY", "GHC-IPE-CLOSURE-TYPE", "GHC-IPE-INLINE", "GHC-IPE-MODULE"
)
def test_each_file_gives_the_entries_of_lookup_ipe(folder, nodes):
    def without_infos(documents):
        return [x | {"entries": [y | {"info": 0} for y in x["entries"]]} for x in documents]

    said, bias = nodes
    expected = [{"document_version": 1} | node_document(x, layout(), bias) for x in said]
    run(folder, "strip", "ipe", "-o", "stripped")
    assert provenance(folder, "ipe") == provenance(folder, "stripped") == expected
    expected.sort(key=lambda each: each["module"])
    (folder / "ipe.a").unlink(missing_ok=True)
    run(folder, "ar", "rcs", "ipe.a", "Ipe.o", "ipe_probe.o", "Shapes.o")
    assert without_infos(provenance(folder, "ipe.a")) == without_infos(expected)


def test_the_writer_makes_the_compilers_tables(nodes):
    for said in nodes[0]:
        content = {"9.6": 6, "9.10.1": 2, "9.12": 3}[layout()]
        runs = memory_runs(said)
        document = profspec.decode(container("x86_64", content, said["start"], 0, runs))
        written = profspec.encode(document)
        # The node's own words hold addresses, which the writer chooses.
        node, *tables = (bytes.fromhex(each["hex"]) for each in said["ranges"])
        assert all(table in written for table in [node[24:]] * (content == 6) + tables)


def test_a_heap_profiles_addresses_name_their_source(folder, nodes):
    """The program keeps a thousand boxes from `later`, each with a thunk."""
    said, bias = nodes
    bands = re.findall(r"(?m)^(0x\w+)\t(\d+)$", (folder / "ipe.hp").read_text())
    data = (folder / "ipe").read_bytes()
    heavy = {int(address, 16) - bias for address, size in bands if int(size) >= 16000}
    own = {address for address in heavy if not bias or address < len(data)}
    found = {address: entry for address in own if (entry := entry_at(data, address))}
    (box,) = (x for x, entry in found.items() if entry.table_name.startswith(b"Box_"))
    printed = provenance(folder, "ipe", "--address", hex(box))
    assert printed == to_json(found[box])
    assert (
        printed | {"info": int(printed["info"], 16) + bias}
        in said[0]["entries"] + said[1]["entries"]
    )


def test_the_guide(tmp_path):
    guide = (Path(__file__).parents[4] / "docs/guides" / GUIDE).read_text()
    (source,), commands, (answer,) = (
        re.findall(rf"```{x}\n(.*?)```", guide, re.DOTALL) for x in ("haskell", "sh", "json")
    )
    (tmp_path / "Leak.hs").write_text(source)
    tools = 'G=$1 P=$2; ghc() { command "$G" "$@"; }; profspec() { "$P" -m profspec "$@"; }\n'
    printed = run(tmp_path, "sh", "-ec", tools + "".join(commands), "sh", GHC, sys.executable)
    assert f'"span": "{json.loads(answer)["span"]}"' in printed.decode()
    assert [x["module"] for x in json.loads((tmp_path / "provenance.json").read_bytes())] == [
        "Main"
    ]


def test_a_shared_library_has_the_addresses_that_nm_lists(folder):
    flags = "-v0 -fforce-recomp -dynamic -shared -fPIC -finfo-table-map -this-unit-id shapes-1.0"
    run(folder, "ghc", *flags.split(), "Shapes.hs", "-o", "shapes.so")
    run(folder, "strip", "shapes.so")
    (document,) = modules((folder / "shapes.so").read_bytes())
    assert document.unit == (b"" if layout() == "9.6" else b"shapes-1.0")
    listed = re.findall(
        rb"(\w+) T \w+_((?:adder|later|pair)_info)", run(folder, "nm", "-D", "shapes.so")
    )
    assert len(listed) == 3
    assert {(int(x, 16), name) for x, name in listed} < {
        (x.info, x.table_name) for x in document.entries
    }
