"""Whichever count or offset is damaged, `check` and `explain` point at that field."""

import pytest

import profspec
from casegen.open64.files import opened
from casegen.open64.upstream import captures
from profspec import registry
from profspec.views.explain import explain, with_findings

each_file = pytest.mark.parametrize(
    "name", ["whirl-key-ppc32be-all", "whirl-sl-ilp32-all", "cg-loongson-lp64-all"]
)


def fields(file, prefixes):
    """The type, name, record offset and value of each field that places or sizes a region."""
    for name in ("ofs_pus", "num_pus", "ofs_strings", "len_strings"):
        if name.startswith(prefixes):
            yield "header", name, 0, getattr(file.header, name)
    for unit in range(file.num_units):
        for table in file.kinds.values():
            for name in (table.offset_field, table.count_field):
                if name.startswith(prefixes):
                    yield "pu_header", name, file.pu_offset(unit), getattr(file.pu(unit), name)
    for table in file.kinds.values():
        if table.record == "switch_length" and "num_targets".startswith(prefixes):
            for *_, at in file.locations(table.name):
                yield "switch_length", "num_targets", at, file.read(table.record, at).num_targets


def unmarked(name, prefixes, changes):
    """The changes that make a file invalid, but get no finding at the changed field."""
    file, invalid, missed = opened(captures()[name].data), 0, []
    for kind, field, at, value in fields(file.valid, prefixes):
        for wrong in changes(value):
            data = file.record(kind, at, **{field: wrong}).data
            offsets = [f.offset for f in profspec.check(data, "open64", file.valid.variant.name)]
            invalid += bool(offsets)
            if offsets and at + file.field(kind, field).offset not in offsets:
                missed.append((field, at, value, wrong))
    assert invalid > 10
    return missed


@each_file
def test_a_count_that_is_too_large_is_marked(name):
    assert unmarked(name, ("num", "len"), lambda n: (n + 1, n + 9, 0x7FFFFFFF)) == []


@each_file
def test_an_offset_outside_the_file_is_marked(name):
    assert unmarked(name, ("ofs",), lambda _: [0x7FFFFFFF]) == []


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        (lambda file: file.pu(1, num_branches=0x7FFFFFFF), "pus[1].num_branches"),
        (lambda file: file.pu(1, num_invokes=40), "pus[1].num_invokes"),
        (lambda file: file.pu(1, ofs_invokes=0x7FFFFFFF), "pus[1].ofs_invokes"),
        (lambda file: file.pu(1, ofs_data=0x7FFFFFFF), "pus[1].ofs_data"),
        (lambda file: file.header(num_pus=0x7FFFFFFF), "header.num_pus"),
        (lambda file: file.header(len_strings=0x7FFFFFFF), "header.len_strings"),
        (lambda file: file.header(ofs_strings=0x7FFFFFFF), "header.ofs_strings"),
        (lambda file: file.header(ofs_profile=0x7FFFFFFF), "header.ofs_profile"),
    ],
)
def test_explain_marks_no_other_field_where_the_damage_is_plain(damage, path):
    data = damage(opened(captures()["opencc-tour-m64-O0-ph0-n12"].data)).data
    marked, last = set(), None
    for item in with_findings(explain(registry.find_format("open64"), data, None, {})):
        if isinstance(item, profspec.Finding):
            assert item.message.startswith(f"{path} is ")
            marked.add(last.path)
        else:
            last = item
    assert marked == {path}


def test_a_string_table_that_is_too_short_is_marked():
    file = opened(captures()["opencc-tour-m64-O0-ph0-n12"].data)
    first, *_ = profspec.check(file.header(len_strings=20).data)
    assert (first.rule, first.offset) == ("O64-NAME-BOUNDS", 40)
