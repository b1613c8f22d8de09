"""ELF files, cores and debug files that are built here, byte by byte, for several machines."""

import os
import struct
import time
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profspec.errors import InvalidInputError, UsageError
from profspec.native.core import Core
from profspec.native.debug_files import WrongDebugFileError, find_debug_file
from profspec.native.elf import ElfFile
from profspec.native.mapped_files import MappedFile, Mapping
from profspec.native.process import MissingFileError

BASE, PAGE = 0x70000, 4096
EXEC, DYN, CORE = 2, 3, 4
LOAD, NOTE = 1, 4


class Maker:
    def __init__(self, bits=64, order="<", machine=183):
        self.is_wide, self.order, self.machine = bits == 64, order, machine

    def pack(self, codes, *values):
        """`W` stands for a word."""
        return struct.pack(self.order + codes.replace("W", "Q" if self.is_wide else "I"), *values)

    def note(self, owner, type, data):
        padded = [each + bytes(-len(each) % 4) for each in (owner + b"\0", data)]
        return self.pack("III", len(owner) + 1, len(data), type) + b"".join(padded)

    def elf(self, kind, segments, body, sections=()):
        """`body` starts at offset 512. A segment is its type, offset, address and size."""
        rows = b"".join(
            self.pack("IIWWWWWW", type, 4, at, address, 0, size, size, 4)
            if self.is_wide
            else self.pack("8I", type, at, address, 0, size, size, 4, 4)
            for type, at, address, size in segments
        )
        names = b"\0.shstrtab\0" + b"".join(name + b"\0" for name, _ in sections)
        table = self.pack("IIWWWWIIWW", *[0] * 10)
        for name, content in [(b".shstrtab", names), *sections]:
            place = 512 + len(body), len(content)
            table += self.pack("IIWWWWIIWW", names.index(name), 1, 0, 0, *place, 0, 0, 1, 0)
            body += content
        sizes = (64, 56, 64) if self.is_wide else (52, 32, 40)
        header = b"\x7fELF" + bytes([1 + self.is_wide, 1 + (self.order == ">"), 1]) + bytes(9)
        header += self.pack("HHIWWWI", kind, self.machine, 1, 0, sizes[0], 512 + len(body), 0)
        header += self.pack("6H", *sizes[:2], len(segments), sizes[2], len(sections) + 2, 1)
        return (header + rows).ljust(512, b"\0") + body + table

    def library(self, build_id=b"one!", text=b"first", sections=(), size=2 * PAGE):
        """Its second page starts with `text`."""
        note = self.note(b"GNU", 3, build_id) if build_id else b""
        body = note.ljust(PAGE - 512, b"\0") + text.ljust(PAGE, b"\0")
        return self.elf(DYN, [(LOAD, 0, 0, size), (NOTE, 512, 512, len(note))], body, sections)

    def core(self, name, held, count=1):
        """Of a process that maps two pages of a file at BASE. The core holds only `held`."""
        files = self.pack("5W", count, PAGE, BASE, BASE + 2 * PAGE, 0) + os.fsencode(name) + b"\0"
        notes = self.note(b"CORE", 0x46494C45, files)
        notes += self.note(b"CORE", 6, self.pack("4W", 9, BASE + 8, 0, 0))
        notes += self.note(b"CORE", 3, bytes(56) + b"prog -x ".ljust(80, b"\0"))
        segments = [(NOTE, 512, 0, len(notes)), (LOAD, 512 + len(notes), BASE, len(held))]
        return self.elf(CORE, segments, notes + held)


MAKE = Maker()
LIBRARY = MAKE.library()


def core_of(path, held=LIBRARY[:PAGE], age=-60):
    return Core(ElfFile(MAKE.core(path, held)), written_at=time.time() - age)


@pytest.mark.parametrize(
    ("make", "machine"),
    [
        (Maker(), "64-bit little-endian EM_AARCH64"),
        (Maker(32, "<", 3), "32-bit little-endian EM_386"),
        (Maker(64, ">", 21), "64-bit big-endian EM_PPC64"),
        (Maker(32, ">", 8), "32-bit big-endian EM_MIPS"),
    ],
)
def test_a_core_of_any_machine_is_filled_in_from_files_below_a_root(tmp_path, make, machine):
    library = make.library(sections=[(b".extra", b"x")])
    (tmp_path / "lib a.so").write_bytes(library)
    core = Core(ElfFile(make.core("/lib a.so", library[:PAGE])), root=tmp_path)
    assert (str(core.machine), core.command) == (machine, b"prog -x")
    assert core.executable is core.file_named("lib a.so")
    elf, bias = core.load(core.executable)
    assert (bias, elf.build_id) == (BASE, b"one!")
    assert (elf.section_name(2), elf.section_named(b".extra")) == (b".extra", 2)
    assert elf.section_named(b".ext") is None
    assert core.peek(BASE + PAGE - 1, 6) == b"\0first"
    assert core.held.peek(BASE + PAGE, 5) == core.peek(BASE + 2 * PAGE, 1) == b""


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (MAKE.library(b"two!"), "is not the build"),
        (MAKE.library(None), "is not the build"),
        (LIBRARY[: PAGE + 2], "is not the build"),
        (b"text" * PAGE, "is not the build"),
        (b"", "is not the build"),
        (None, "No such file"),
    ],
    ids=["other id", "no id", "cut", "not ELF", "empty", "absent"],
)
def test_a_file_that_differs_is_never_read(tmp_path, content, reason):
    path = tmp_path / "lib.so"
    if content is not None:
        path.write_bytes(content)
    core = core_of(path)
    assert core.peek(BASE + PAGE, 5) == b""
    assert reason in str(core.missing_files[core.executable])
    with pytest.raises(MissingFileError, match=reason):
        core.load(core.executable)
    with pytest.raises(MissingFileError, match=reason):
        core.supply(core.executable, path)
    (tmp_path / "copy").write_bytes(LIBRARY)
    core.supply(core.executable, tmp_path / "copy")
    assert core.peek(BASE + PAGE, 5) == b"first"


@pytest.mark.parametrize(
    ("content", "held"),
    [(MAKE.library(None), PAGE), (bytes(PAGE) + b"first", 0)],
    ids=["ELF", "data"],
)
def test_a_file_with_no_build_id_must_be_older_than_the_core(tmp_path, content, held):
    (path := tmp_path / "file").write_bytes(content)
    os.utime(path, (0, 0))
    assert core_of(path, content[:held]).peek(BASE + PAGE, 5) == b"first"
    assert core_of(path, content[:held], age=60).peek(BASE + PAGE, 5) == b""
    assert core_of(f"{path} (deleted)", content[:held]).peek(BASE + PAGE, 5) == b""


def test_a_pipe_that_a_core_names_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert core_of(tmp_path / "pipe").peek(BASE + PAGE, 1) == b""


def test_a_page_lost_to_a_cut_never_reads_as_the_file_has_it(tmp_path):
    (path := tmp_path / "lib.so").write_bytes(LIBRARY)
    whole = MAKE.core(path, LIBRARY[:PAGE] + b"later".ljust(PAGE))
    core = Core(ElfFile(whole[: whole.index(b"later") + 2]))
    assert core.is_cut_short
    assert (core.peek(BASE + PAGE, 5), core.peek(BASE + PAGE + 3, 2)) == (b"la", b"")


def test_faults_have_no_rule():
    with pytest.raises(InvalidInputError, match="counts 1000") as error:
        _ = Core(ElfFile(MAKE.core("/a", b"", count=1000))).files
    assert "[" not in str(error.value.finding)
    with pytest.raises(InvalidInputError, match="cut short, lacks its list of mapped files"):
        _ = Core(ElfFile(MAKE.core("/a", b"")[:520])).files
    with pytest.raises(InvalidInputError) as error:
        Core(ElfFile(LIBRARY))
    assert str(error.value.finding).startswith("offset 0x10: the file is of type ET_DYN")


@given(st.lists(st.tuples(st.integers(0, 1400), st.integers(0, 255)), max_size=6))
def test_a_damaged_core_is_read_or_refused(changes):
    data = bytearray(MAKE.core("/absent/lib.so", LIBRARY[:PAGE]))
    for at, value in changes:
        data[at] = value
    with suppress(InvalidInputError, UsageError):
        core = Core(ElfFile(bytes(data)), root=Path("/absent"))
        assert len(core.command) <= 80
        assert len(core.peek(BASE, 3 * PAGE)) <= 3 * PAGE
        for file in core.files:
            core.load(file)


def test_a_library_that_is_also_mapped_as_data_has_the_bias_of_its_segments():
    elf = ElfFile(MAKE.elf(DYN, [(LOAD, 0, 0, 600), (LOAD, 600, PAGE + 600, 8)], bytes(96)))
    starts = PAGE, BASE, BASE + PAGE
    file = MappedFile(b"/lib.so", None, [Mapping(each, each + PAGE, 0) for each in starts])
    assert file.bias_of(elf) == BASE


def stripped(debug, build_id=b"one!"):
    link = b"prog.debug\0\0" + MAKE.pack("I", zlib.crc32(debug))
    return ElfFile(MAKE.library(build_id, sections=[(b".gnu_debuglink", link)]))


@pytest.mark.parametrize(
    ("place", "wrong", "reason"),
    [
        (
            "usr/lib/debug/.build-id/6f/6e6521.debug",
            MAKE.library(b"two!"),
            "its build id is 74776f",
        ),
        ("bin/prog.debug", LIBRARY + b"!", "its CRC is"),
        ("bin/.debug/prog.debug", b"text", "expected ELF"),
        ("usr/lib/debug/bin/prog.debug", Maker(32).library(), "it is for 32-bit"),
    ],
    ids=["build id", "beside", ".debug", "store"],
)
def test_a_debug_file_is_found_in_each_place_and_a_wrong_one_refused(
    tmp_path, place, wrong, reason
):
    def find():
        return find_debug_file(stripped(LIBRARY), Path("/bin/prog"), root=tmp_path)

    assert find() is None
    (path := tmp_path / place).parent.mkdir(parents=True)
    path.write_bytes(wrong)
    with pytest.raises(WrongDebugFileError, match=reason):
        find()
    path.write_bytes(LIBRARY)
    assert find().path == path


def test_a_given_debug_file_must_be_tied_to_the_program(tmp_path):
    debug, path = MAKE.library(None), tmp_path / "given"
    with pytest.raises(WrongDebugFileError, match="No such file"):
        find_debug_file(stripped(debug, None), Path("prog"), given=path)
    path.write_bytes(debug)
    assert find_debug_file(stripped(debug, None), Path("prog"), given=path).path == path
    with pytest.raises(WrongDebugFileError, match="its CRC is"):
        find_debug_file(stripped(b"other", None), Path("prog"), given=path)
    with pytest.raises(WrongDebugFileError, match="no build id or debug link"):
        find_debug_file(ElfFile(MAKE.library(None, b"other")), Path("prog"), given=path)
