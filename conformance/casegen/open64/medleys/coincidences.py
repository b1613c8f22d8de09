"""What chance would never draw: a placeholder's number in a field that is used, and the like."""

from casegen.builder import Cases
from casegen.open64.documents import document, one_unit
from casegen.open64.files import built_and_opened, moved
from casegen.open64.sweeps.claims import read, refused
from casegen.open64.sweeps.places import SWITCHES, family_of, full_record

PLACEHOLDERS = {"edge": 222, "icall": 333, "cg_value": 444, "stride": 555, "cache": 666}
"""The offset that real writers give a table where the family or the variant lacks it."""


def add(cases: Cases) -> None:
    for table, offset in PLACEHOLDERS.items():
        variant, sites = ("loongson", 444) if table == "cache" else ("nokey", 1)
        meaning = one_unit(variant, family_of(table), **{table: [full_record(table)] * sites})
        file = built_and_opened(meaning)
        least = file.valid.header.ofs_profile + offset
        start, field = max(file.size, least), file.valid.kinds[table].offset_field
        file = moved(file.raw(file.size, bytes(start - file.size)), table, 0, start)
        data = file.pu(0, ofs_data=start - least, **{field: offset}).data
        about = f"The {table} table really is at {offset}, which is also a placeholder."
        read(cases, "O64-TABLE-BASE", f"{table} placeholder", about, data, meaning)

    meaning = document("key", "whirl", [{"size": 54321, "checksum": 11111}])
    about = "The size is the CG family's placeholder, and the garbage ends as the CG magic does."
    data = built_and_opened(meaning).raw(5, b"56789abcde\0").data
    read(cases, "O64-GARBAGE", "like-cg", about, data, meaning)

    file = built_and_opened(meaning := document("key", "whirl", [{"name": ""}] * 2))
    parent = read(cases, "O64-NAME-BYTES", "nameless", "No PU has a name.", file.data, meaning)
    about = "Two empty names start at 0, where other formats keep one for all."
    refused(cases, parent, "O64-NAME-OVERLAP", "nameless", about, data=file.pu(1, ofs_name=0).data)
    about = "The only PU's name would be the empty one, but the string table has no byte."
    data = file.header(num_pus=1, len_strings=0).data
    refused(cases, parent, "O64-NAME-BOUNDS", "nameless", about, data=data)

    for table in SWITCHES:
        file = built_and_opened(meaning := one_unit("key", "whirl", **{table: [{"targets": [0]}]}))
        about = "The only site has only its default, and never ran."
        parent = read(cases, "O64-SWITCH-LENGTH", f"{table} lone", about, file.data, meaning)
        about = "Both arrays are at one offset, as the type `exact` is a length of 1 too."
        data = moved(file, f"{table}_lengths", 0, file.span(table).start).data
        refused(
            cases, parent, "O64-OVERLAP", f"{table} one-offset", about, data=data, parts=[table]
        )
