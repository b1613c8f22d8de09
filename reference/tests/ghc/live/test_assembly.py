"""Emitted assembly, through real assemblers and linkers."""

import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from msgspec.structs import replace

import profspec
from profspec.documents import from_json
from profspec.ghc import assembly
from profspec.ghc.document import Object
from profspec.ghc.testing import strategies

from .kit import PROFILED, PROGRAMS, gdb, profile, run, without_file_pages

pytestmark = pytest.mark.live


ASSEMBLERS = {
    "x86_64": ["as", "--64"],
    "i386": ["as", "--32"],
    "armhf": ["llvm-mc", "-triple=armv7-linux-gnueabihf", "-filetype=obj"],
    "s390x": ["llvm-mc", "-triple=s390x-linux-gnu", "-filetype=obj"],
}
LABELS = ['say"hi"', "back\\slash", "two\nlines", "größe😀", "\t#;/* %s\\0", "\x01" + "7"]
EMITTED = {
    "variant": "x86_64",
    "cost_centres": [
        *({"label": label, "module": "Emitted", "srcloc": "E.hs:1"} for label in LABELS[1:4]),
        {"symbol": "any_name", "label": "CAF", "module": "Emitted", "is_caf": True},
    ],
    "stacks": [{"cost_centre": "any_name"}],
    "static_closures": [{"symbol": "E_x_closure", "ccs": "any_name_ccs"}],
}


def assembled(folder, document):
    (folder / "emitted.s").write_text(assembly.emit(document))
    run(folder, *ASSEMBLERS[document.variant], "emitted.s", "-o", "emitted.o")
    return profspec.decode((folder / "emitted.o").read_bytes())


@pytest.mark.confirms("GHC-REL", "GHC-RELA")
@given(strategies.objects())
def test_emitted_assembly_reads_back_as_its_document(folder, document):
    assert assembled(folder, document) == document


@pytest.mark.parametrize("variant", ASSEMBLERS)
def test_a_real_objects_document_and_any_label_survive_emitting(folder, variant):
    real = replace(profspec.decode((folder / "Basic.o").read_bytes()), variant=variant)
    odd = {"variant": variant, "cost_centres": [{"label": x, "module": x} for x in LABELS]}
    for document in real, assembly.complete(from_json(odd, Object)):
        assert assembled(folder, document) == document


@pytest.mark.confirms("GHC-COST-CENTRE", "GHC-CAF")
def test_emitted_records_appear_in_a_real_programs_report(folder):
    (folder / "emitted.json").write_text(json.dumps(EMITTED))
    run(folder, sys.executable, "-m", "profspec", "ghc", "emit", "emitted.json", "-o", "linked.s")
    run(folder, "ghc", *PROFILED, "Basic.o", "linked.s", "-o", "linked")
    run(folder, "./linked", "+RTS", "-pj")
    report = json.loads((folder / "linked.prof").read_text(encoding="utf-8"))
    ours = [each for each in report["cost_centres"] if each["module"] == "Emitted"]
    assert [(x["label"], x["is_caf"]) for x in reversed(ours)] == [
        (x["label"], "is_caf" in x) for x in EMITTED["cost_centres"]
    ]
    assert ours[0]["id"] in [child["id"] for child in report["profile"]["children"]]


@pytest.mark.confirms("GHC-CORE-BIAS", "GHC-CORE-MEMORY", "GHC-LINKED")
@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_a_position_independent_program(folder, linker):
    document = assembled(folder, from_json(EMITTED, Object))
    (header,) = Path(run(folder, "ghc", "--print-libdir").decode().strip()).rglob("Rts.h")
    flags = "-DPROFILING", f"-I{header.parent}", "-fPIE", "-pie", f"-fuse-ld={linker}"
    run(folder, "gcc", *flags, PROGRAMS / "pie.c", "emitted.o", "-o", "pie")
    dumped = profspec.decode((folder / "pie").read_bytes())
    assert dumped.cost_centres[1:] == document.cost_centres
    gdb(folder, "pie", "run", "gcore core")
    (folder / "kernel").write_bytes(without_file_pages((folder / "core").read_bytes()))
    for core in ("core", "kernel"):
        report = profile(folder, "pie", core)
        assert [each["label"] for each in report["cost_centres"]] == [
            "MAIN",
            "CAF",
            *LABELS[3:0:-1],
        ]
        child = {"id": 4, "entries": 7, "alloc": 40, "ticks": 0, "children": []}
        assert report["profile"]["children"] == [child]
