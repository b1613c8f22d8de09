"""Objects and archives, fresh from the installed GHC and archivers."""

import ast
import re
import shutil
from pathlib import Path

import pytest

import profspec
from profspec.diff import diff

from .kit import gdb, run

pytestmark = pytest.mark.live


def decimal_escape(found):
    return found[0] if found[1] == "\\" else f"\\x{int(found[1]):02x}"


@pytest.mark.confirms(
    "GHC-OBJECT-RECORDS", "GHC-OBJECT-ORDER", "GHC-OBJECT-FIND", "GHC-RELA", "GHC-CAF"
)
@pytest.mark.parametrize(
    "flags",
    [
        "-fprof-auto",
        "-fprof-auto-calls -fprof-cafs -split-sections -O",
        "-fPIC -g -this-unit-id a-1",
    ],
)
def test_a_fresh_object_equals_the_compilers_dump(folder, flags):
    command = ("ghc", "-v0", "-c", "-prof", "-fforce-recomp", "-ddump-cmm", "-dppr-cols=9999")
    dump = run(folder, *command, *flags.split(), "Zoo/Names.hs").decode()
    texts = {
        name: ast.literal_eval("b" + re.sub(r"\\(\\|\d+)", decimal_escape, text)).decode()
        for name, text in re.findall(r'(\w+_str):\s+I8\[\] (".*")', dump)
    }
    pattern = r"const 0;" + r"\s+const (\w+_str);" * 3 + r"\s+const 0;" * 2 + r"\s+const (0|99);"
    real = [(*map(texts.get, x[:3]), x[3] == "99") for x in re.findall(pattern, dump)]
    document = profspec.decode((folder / "Zoo/Names.o").read_bytes())
    assert len(real) > 10
    assert [
        (str(x.label), str(x.module), str(x.srcloc), x.is_caf) for x in document.cost_centres
    ] == real
    assert len(document.stacks) == len(re.findall(r'section ""data" \. .*_ccs" \{', dump))
    assert [x.cost_centre for x in document.stacks] == [
        x.symbol for x in document.cost_centres if x.is_caf
    ]


@pytest.mark.confirms("GHC-OBJECT-FIND")
def test_a_module_with_no_caf_has_an_empty_array_in_its_bss(tmp_path):
    (tmp_path / "M.hs").write_text('module M where\nf :: Int -> Int\nf x = {-# SCC "a" #-} x\n')
    run(tmp_path, "ghc", "-v0", "-c", "-O", "-prof", "-fprof-cafs", "M.hs")
    assert b" b singleton_cc_M" in run(tmp_path, "nm", "M.o")
    document = profspec.decode((tmp_path / "M.o").read_bytes())
    assert ([str(x.label) for x in document.cost_centres], document.stacks) == (["a"], [])


def test_two_builds_that_differ_only_in_uniques_have_no_differences(folder):
    documents = []
    for first in (0, 5000):
        command = "ghc", "-v0", "-c", "-prof", "-fforce-recomp", f"-dinitial-unique={first}"
        run(folder, *command, "-fprof-auto", "-fprof-cafs", "Zoo/Names.hs")
        documents.append(profspec.decode((folder / "Zoo/Names.o").read_bytes()))
    assert documents[0] != documents[1]
    assert list(diff(*documents)) == []


@pytest.mark.confirms("GHC-ARCHIVE-MEMBERS", "GHC-OBJECT-FIND")
def test_the_base_archive_has_the_cost_centres_that_nm_lists(folder):
    (archive,) = Path(run(folder, "ghc", "--print-libdir").decode().strip()).rglob(
        "libHSbase-*_p.a"
    )
    listed = re.findall(r" D (\w+_cc)$", run(folder, "nm", archive).decode(), re.MULTILINE)
    document = profspec.decode(archive.read_bytes())
    assert len(listed) > 200
    assert sorted(each.symbol for each in document.cost_centres) == sorted(listed)


def rule_broken_by(data):
    return [each.rule for each in profspec.check(data, "ghc-object")]


@pytest.mark.confirms("GHC-ARCHIVE-MEMBERS", "GHC-ARCHIVE")
@pytest.mark.parametrize("offsets", ["32", "64"])
@pytest.mark.parametrize(
    "archiver", ["ar", *(f"llvm-ar --format={form}" for form in ("gnu", "bsd", "darwin"))]
)
def test_each_form_of_archive_gives_its_members(folder, tmp_path, monkeypatch, archiver, offsets):
    if offsets == "64":
        monkeypatch.setenv("SYM64_THRESHOLD", "0")
    names = ["a name that is longer than sixteen bytes.p_o", "notes", "b.o"]
    for name, source in zip(names, ("Basic.o", "Basic.hs", "Spin.o"), strict=True):
        shutil.copy(folder / source, tmp_path / name)
    run(tmp_path, *archiver.split(), "rcs", "lib.a", *names)
    data = (tmp_path / "lib.a").read_bytes()
    first, last = (profspec.decode((tmp_path / name).read_bytes()) for name in names[::2])
    document = profspec.decode(data)
    assert document.cost_centres == first.cost_centres + last.cost_centres
    assert document.passed_over == ["notes"]
    assert profspec.identify(data).variant == "x86_64"
    assert rule_broken_by(data[: data.rindex(b"`\n", 0, data.rindex(b"\x7fELF")) - 58]) == [
        "GHC-ARCHIVE"
    ]


@pytest.mark.confirms("GHC-ARCHIVE", "GHC-ELF-TARGET", "GHC-STRIPPED")
def test_real_files_whose_records_cannot_be_read_are_refused(folder):
    (folder / "one.ll").write_text("@one = global i32 1\n")
    (folder / "one.c").write_text("int one = 1;\n")
    (folder / "one.s").write_text(".data\none: .long 1\n")
    run(folder, "llvm-as", "one.ll", "-o", "bitcode.o")
    run(folder, "gcc", "-c", "-flto", "one.c", "-o", "slim.o")
    for name, triple in (
        ("aarch64", "aarch64-linux-gnu"),
        ("x32", "x86_64-linux-gnux32"),
        ("armeb", "armeb-linux-gnueabihf"),
        ("i386", "i386-linux-gnu"),
        ("mach", "x86_64-apple-darwin"),
        ("coff", "x86_64-windows-gnu"),
    ):
        run(folder, "llvm-mc", f"-triple={triple}", "-filetype=obj", "one.s", "-o", f"{name}.o")
    for name, rule, words in (
        ("bitcode", "GHC-ARCHIVE", "LLVM bitcode"),
        ("mach", "GHC-ARCHIVE", "Mach-O"),
        ("coff", "GHC-ARCHIVE", "COFF"),
        ("slim", "GHC-STRIPPED", "-flto"),
        ("aarch64", "GHC-ELF-TARGET", "EM_AARCH64"),
        ("x32", "GHC-ELF-TARGET", "32-bit little-endian EM_X86_64"),
        ("armeb", "GHC-ELF-TARGET", "big-endian EM_ARM"),
        ("i386", "GHC-ELF-TARGET", "for i386, expected x86_64"),
    ):
        run(folder, "llvm-ar", "rc", "--format=gnu", f"{name}.a", "Basic.o", f"{name}.o")
        (finding,) = profspec.check((folder / f"{name}.a").read_bytes())
        assert (finding.rule, words in finding.message) == (rule, True), finding
    run(folder, "ar", "rcT", "thin.a", "Basic.o")
    assert rule_broken_by((folder / "thin.a").read_bytes()) == ["GHC-ARCHIVE"]
    gdb(folder, "basic", "starti", "gcore core")
    assert rule_broken_by((folder / "core").read_bytes()) == ["GHC-ELF-TARGET"]
    (finding,) = profspec.check((folder / "Basic.hi").read_bytes())
    assert "a GHC interface file" in finding.message
