"""`ghc provenance` on real objects, and on made-up executables of each target and layout."""

import json
from io import BytesIO

import pytest
from elftools.elf.elffile import ELFFile
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import profspec
from casegen.ghc import files
from casegen.ghc.captured import UPSTREAM, load
from casegen.ghc.newer import node_document
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Section, Symbol
from casegen.patches import patched
from profspec.cli.main import app
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.files import read_input
from profspec.ghc.document import Ipe
from profspec.ghc.ipe import info_table_provenance
from profspec.ghc.provenance import entry_at, modules
from profspec.ghc.variants import NAMES, target_named
from profspec.values.scalars import Name
from tests.command_kit import invoke

each_ghc = pytest.mark.parametrize("ghc", ["9.6.6", "9.10.3"])
DATA = 0x500000


def real_object(ghc):
    return read_input(UPSTREAM / f"ipe-{ghc}-x86_64.shapes.o.xz")


def looked_up(ghc):
    """What lookupIPE said of that object's entries, once it was linked and running."""
    said = load(f"ipe-{ghc}-x86_64.expected")
    return {"document_version": 1} | node_document(said["nodes"][0], said["layout"])


def executable(documents, variant="x86_64", symbols=(), change=bytes):
    """The nodes lie in one section, each after an odd number of zeros."""
    data, starts = b"", []
    for document in documents:
        starts.append(DATA + len(data) + 3)
        data += bytes(3) + info_table_provenance(document, target_named(variant), starts[-1])
    sections = [Section(elf_files.PROGBITS, change(data), elf_files.ALLOC | elf_files.WRITE, DATA)]
    if symbols:
        named = (Symbol(name, 1, starts[index]) for name, index in symbols)
        table, names = elf_files.symbol_table(variant, named)
        sections += [Section(elf_files.SYMTAB, table, link=3), Section(elf_files.STRTAB, names)]
    return elf_files.elf(variant, elf_files.EXEC, sections)


@pytest.fixture(scope="module")
def shapes():
    return from_json(looked_up("9.10.3"), Ipe)


@pytest.fixture
def provenance(tmp_path):
    def run(data, *words):
        (tmp_path / "file").write_bytes(data)
        return invoke(app, ["ghc", "provenance", tmp_path / "file", *words])

    return run


@each_ghc
def test_an_objects_entries_are_those_of_lookup_ipe(ghc, provenance):
    data, expected = real_object(ghc), looked_up(ghc)
    elf = ELFFile(BytesIO(data))
    (adder,) = (x for x in elf.get_section_by_name(".symtab").iter_symbols() if "adder_i" in x.name)
    (linked,) = (x["info"] for x in expected["entries"] if x["table_name"] == "adder_info")
    in_file = elf.get_section(adder["st_shndx"])["sh_offset"] + adder["st_value"]
    for entry in expected["entries"]:
        entry["info"] = hex(int(entry["info"], 16) - int(linked, 16) + in_file)
    assert json.loads(provenance(data).stdout) == [expected]


def test_an_archive_gives_each_member_that_has_a_node():
    old, new = real_object("9.6.6"), real_object("9.10.3")
    members = [("a.o", old), ("b.o", files.sample("x86_64").object()), ("c", b"x"), ("d.o", new)]
    assert modules(elf_files.archive(members)) == modules(old) + modules(new)


@each_ghc
def test_show_mentions_an_objects_node(ghc, tmp_path):
    (tmp_path / "Shapes.o").write_bytes(real_object(ghc))
    assert (
        "the node ShapesziGrz0f6Uz0dfUe_ipe_buf"
        in invoke(app, ["show", tmp_path / "Shapes.o"]).stdout
    )


@pytest.mark.parametrize("variant", NAMES)
@pytest.mark.parametrize("is_stripped", [False, True])
def test_each_layout_is_told_from_its_bytes(shapes, variant, is_stripped):
    shapes = replace(shapes, variant=variant)
    documents = [replace(shapes, layout="9.6", unit=Name(b""))]
    for layout in ("9.10.1", "9.12"):
        documents += [replace(shapes, layout=layout, is_compressed=x) for x in (False, True)]
    symbols = [] if is_stripped else [(f"M{i}_ipe_buf", i) for i in (3, 0, 4, 1, 2)]
    assert modules(executable(documents, variant, symbols)) == documents


def test_a_closure_type_may_be_the_offset_of_a_units_last_digit(shapes):
    entry = replace(shapes.entries[0], closure_type=6)
    document = replace(shapes, module=Name(b"M"), unit=Name(b"a-1.0"), entries=[entry])
    assert modules(executable([document])) == [document]


@pytest.mark.parametrize(("layout", "unit"), [("9.6", b""), ("9.12", b"M")])
def test_any_string_may_be_the_modules_own(shapes, layout, unit):
    name = Name(b"M")
    entry = replace(shapes.entries[0], type=name, label=name, file=name, span=name)
    document = replace(shapes, layout=layout, module=name, unit=Name(unit), entries=[entry])
    assert modules(executable([document])) == [document]


@pytest.mark.parametrize("spelling", ["{:#x}", "{:X}", " 0X{:016x}\r"])
@pytest.mark.parametrize("before", [0, 16, 32])
def test_an_address_is_a_closures_or_a_heap_profiles(shapes, provenance, spelling, before):
    entry = shapes.entries[1]
    done = provenance(executable([shapes]), "--address", spelling.format(entry.info - before))
    assert json.loads(done.stdout) == to_json(entry) | {"module": "Shapes.Größe", "unit": "main"}


def test_any_other_address_has_no_entry(shapes, provenance):
    data, info = executable([shapes]), shapes.entries[1].info
    assert [entry_at(data, info + step) for step in (-24, -8, -1, 1, 16)] == [None] * 5
    done = provenance(data, "--address", "0x10")
    assert (done.exit_code, done.stdout, "no entry is for 0x10" in done.stderr) == (1, "", True)


def test_a_table_with_no_entry_is_named_by_its_symbol(shapes, provenance):
    data = executable([shapes], symbols=[("a_closure", 0), ("stg_TSO_info", 0)])
    done = provenance(data, "--address", hex(DATA + 3 - 16))
    assert (done.exit_code, done.stdout) == (1, "")
    assert "stg_TSO_info" in done.stderr
    assert "stg_TSO_info" not in provenance(data, "--address", hex(DATA + 3 - 8)).stderr


def test_show_reads_the_list_that_is_printed(shapes, provenance):
    nowhere = replace(shapes.entries[0], table_name=Name(b"t_info"), file=Name(), span=Name())
    other = replace(shapes, module=Name(b"Other"), entries=[nowhere])
    listed = provenance(executable([shapes, other])).stdout
    shown = invoke(app, ["show", "-"], listed).stdout
    assert f"{len(shapes.entries)} info tables of Shapes.Größe" in shown
    assert "1 info tables of Other" in shown
    assert "  t_info\n" in shown
    wrong = invoke(app, ["show", "-"], listed.replace('"Other"', "7"))
    assert (wrong.exit_code, wrong.stdout, "$[1].module" in wrong.stderr) == (1, "", True)


@pytest.mark.parametrize("command", ["identify -", "dump -", "build - -o -"])
def test_other_commands_say_what_to_do_with_the_list(shapes, provenance, command):
    done = invoke(app, command.split(), provenance(executable([shapes])).stdout)
    assert (done.exit_code, "`jq '.[0]'` takes one out" in done.stderr) == (1, True)


def test_an_address_needs_hex_digits_and_a_linked_file(shapes, provenance):
    with pytest.raises(UsageError, match="hex digits"):
        provenance(executable([shapes]), "--address", "main")
    with pytest.raises(UsageError, match="give the executable"):
        provenance(real_object("9.6.6"), "--address", "0x10")
    with pytest.raises(UsageError, match="subtract the address"):
        entry_at(patched(executable([shapes]), 16, bytes([elf_files.DYN])), 0x555555558000)


def test_a_file_without_provenance_or_of_another_layout_is_refused(shapes, provenance):
    for data in files.sample("i386").object(), executable([]):
        done = provenance(data)
        assert (done.exit_code, done.stdout, "-finfo-table-map" in done.stderr) == (1, "", True)

    def with_node_id(data):
        """As GHC after 9.14 has it."""
        return data[:11] + bytes(8) + data[11:]

    with pytest.raises(InvalidInputError, match="M_ipe_buf is damaged, or is another GHC's"):
        modules(executable([shapes], symbols=[("M_ipe_buf", 0)], change=with_node_id))


def test_a_node_in_a_section_that_is_not_there_is_refused():
    table, names = elf_files.symbol_table("x86_64", [Symbol("M_ipe_buf", 9, 0)])
    sections = [Section(elf_files.SYMTAB, table, link=2), Section(elf_files.STRTAB, names)]
    with pytest.raises(InvalidInputError, match="refers to section 9"):
        modules(elf_files.elf("x86_64", elf_files.REL, sections))


def test_nodes_that_share_their_tables_are_refused(shapes):
    entries = [replace(shapes.entries[0], type=Name(b"x" * 2**20))]
    size = target_named("x86_64").ipe_node.size
    data = executable([replace(shapes, entries=entries)], change=lambda x: x + x[3:][:size] * 60)
    with pytest.raises(InvalidInputError, match="GHC-LIMIT"):
        modules(data)


@each_ghc
@given(st.data())
def test_a_damaged_object_is_read_or_refused(ghc, data):
    damaged = bytearray(real_object(ghc))
    for at in data.draw(st.lists(st.integers(0, len(damaged) - 1), min_size=30, max_size=30)):
        damaged[at] ^= 0x81
    try:
        documents = modules(bytes(damaged))
    except InvalidInputError:
        return
    assert [profspec.decode(profspec.encode(each)) for each in documents] == documents
