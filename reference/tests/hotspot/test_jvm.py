"""What `hotspot profile` does that needs no JVM. The live tests have the rest."""

import os
import sys

import pytest
from msgspec.structs import replace

import profspec
from profspec import registry
from profspec.hotspot import document as doc
from profspec.hotspot.jvm import Profiles, fixtures
from profspec.hotspot.jvm.code import line_starts
from profspec.hotspot.jvm.reading import UnsoundError
from profspec.hotspot.tools import notes
from profspec.values.scalars import Name

CODE = doc.Code(source_file=Name(b"A.java"), invocations=5, lines={1: 7})


def from_jvm(variant, **changes):
    """A generated document, with the keys that one from a JVM has."""
    made = profspec.generate("hotspot-replay", 3, variant, 3000).expected
    methods = [replace(each, opaque=None, code=CODE, **changes) for each in made.methods]
    origin = doc.Origin(name=Name(b"VM"), release=Name(b"1"))
    return replace(made, methods=methods, source=[], jvm=origin)


@pytest.mark.parametrize(
    ("table", "skips_zero"),
    [("ff 00 e8 06 21 ff 50 03 00 77", False), ("ff 01 eb 07 21 ff 51 04 00 77", True)],
    ids=["before-20", "from-20"],
)
def test_a_table_of_lines_has_short_and_long_steps(table, skips_zero):
    # 0xe8 + 64 * 6 is 616, and (0xeb - 1) + 64 * (7 - 1) is 618. Each is twice its line.
    first = 309 if skips_zero else 308
    found = list(line_starts(bytes.fromhex(table), skips_zero))
    assert found == [(0, first), (4, first + 1), (44, first - 1)]


@pytest.mark.parametrize("table", [b"", b"\x21", b"\xff\xe8"])
def test_a_table_of_lines_with_no_end_is_refused(table):
    with pytest.raises(UnsoundError):
        list(line_starts(table, False))


def test_a_jvm_of_jdk_8_builds_the_lines_that_it_would_write():
    trap = doc.BitSlot(bci=3, trap=doc.Trap(reason="null_check"))
    document = from_jvm("jdk8", traps=[trap], free_slots=2)
    back = profspec.decode(profspec.encode(document), None, "jdk8")
    assert [each.records for each in back.methods] == [each.records for each in document.methods]
    with pytest.raises(profspec.InvalidInputError, match="only the main area"):
        profspec.encode(replace(document, jvm=doc.UNSET))


def test_an_edited_document_keeps_what_only_its_jvm_knew():
    complete = registry.find_format("hotspot-replay").views().complete
    document = from_jvm("jdk17")
    assert complete(document, None, {}) is document
    edited = complete(from_jvm("jdk17", count=None), None, {})
    assert (edited.jvm, edited.methods[0].code) == (document.jvm, CODE)
    assert list(notes.about_document(document)) == list(notes.about_document(edited)) == []


def test_the_notes_say_what_was_given_up():
    document = from_jvm("jdk17")
    document = replace(document, jvm=replace(document.jvm, profiles_given_up=2))
    assert list(notes.about_document(document)) == ["gave up on 2 profiles that failed the checks"]


def test_an_objects_file_has_a_harmless_name_of_its_own():
    document = from_jvm("jdk17", holder=Name(b"../a/\x1b" + b"B" * 300), name=Name(b"<init>"))
    profiles = Profiles(document, [b""] * len(document.methods), "jdk17")
    *names, last = (name for name, _ in fixtures.files_of(profiles))
    assert last == "names.json"
    assert len(set(names)) == len(document.methods) > 1
    assert all(name.endswith("B._init_.mdo") and len(name) < 200 for name in names)
    assert fixtures.reading_options(profiles) == "--variant jdk17"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give either a core dump"),
        (["core", "--pid", 1], "give either a core dump"),
        (["4242"], "give --pid 4242"),
        (["--pid", 2**23], "there is no process"),
        (["--pid", "self"], "is no JVM: it has no libjvm.so"),
        (["--pid", "self", "--files", "."], "--files is for a core dump"),
        (["--pid", "self", "--objects", "."], "a new or empty folder"),
        ([sys.executable], "expected a core dump"),
        ([__file__], "expected ELF"),
    ],
)
def test_a_mistake_gets_one_line(command, words, message):
    words = [os.getpid() if word == "self" else word for word in words]
    status, output, errors = command("hotspot", "profile", *words)
    assert (bool(status), output, errors.count("\n")) == (True, "", 1)
    assert message in errors
