"""A file of another kind is named, no member is dropped unsaid, and `identify` reads little."""

import json
import subprocess
import sys

import pytest

import profspec
from casegen.ghc import cores, files
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.program import Program
from casegen.patches import patched
from profspec import registry

MEMBER = files.sample("i386").object()
CORE = Program("s390x", cores.NODES).run().core()


@pytest.fixture
def command(tmp_path):
    def run(verb, data, size=0):
        with (tmp_path / "file").open("wb") as file:
            file.write(data)
            file.truncate(max(size, len(data)))
        words = [sys.executable, "-m", "profspec", *verb.split(), "file"]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        (tmp_path / "file").unlink()
        return done

    return run


@pytest.mark.parametrize("verb", ["identify", "dump", "show"])
def test_a_core_of_any_size_and_machine_is_named(command, verb):
    done = command(verb, patched(CORE, 18, b"\0\xb7"), 2**36)
    assert done.returncode == 1
    assert "a core dump; for a Haskell program's, run `profspec ghc profile" in done.stderr


def test_a_core_that_is_called_an_object_is_named_once(command):
    assert command("dump --format ghc-object", CORE).stderr.count("a core dump") == 1


@pytest.mark.parametrize("index", [None, 4, 2**16 - 100, 2**16 - 140, 2**20])
def test_a_huge_object_or_archive_is_identified_by_its_start(command, index):
    data = MEMBER if index is None else elf_files.archive([("/", bytes(index)), ("a.o/", MEMBER)])
    assert command("identify", data, 2**36).stdout.startswith("ghc-object i386\n")


def test_identify_does_not_call_a_file_unprofiled_from_its_start_alone():
    assert "not profiled" in profspec.identify(elf_files.elf("i386", elf_files.REL)).reasons[-1]
    assert "does not tell" in profspec.identify(MEMBER[:64]).reasons[-1]


def test_a_member_that_is_passed_over_is_named(command):
    data = elf_files.archive([("a.o/", MEMBER), ("notes.txt/", b"text")])
    note, done = "passed over 1 member with no code: notes.txt", command("dump", data)
    assert note in done.stderr
    assert json.loads(done.stdout)["passed_over"] == ["notes.txt"]
    assert note in command("show", data).stdout
    assert "passed_over" not in command("dump", MEMBER).stdout


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("b.bc/", b"BC\xc0\xde", "LLVM bitcode"),
        ("b.p_o/", b"\xcf\xfa\xed\xfe", "Mach-O"),
        ("b.obj/", b"\x64\x86" + bytes(18), "COFF"),
        ("b.a/", elf_files.archive([("c.o/", MEMBER)]), "an `ar` archive"),
        ("b.o/", b"", "is empty"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_member_whose_code_cannot_be_read_is_refused_by_name(name, content, what):
    for others in [], [("a.o/", MEMBER)]:
        (finding,) = profspec.check(elf_files.archive([*others, (name, content)]))
        assert finding.rule == "GHC-ARCHIVE"
        assert f"the member {name[:-1]} " in finding.message
        assert what in finding.message


def test_only_the_tools_take_a_member_for_code_by_its_name():
    data = elf_files.archive([("a.o/", MEMBER), ("b.o/", b"text")])
    plain = registry.find_format("ghc-object").codec()
    assert plain.decode(data, None, {}).passed_over == ["b.o"]
    assert [finding.rule for finding in profspec.check(data)] == ["GHC-ARCHIVE"]
