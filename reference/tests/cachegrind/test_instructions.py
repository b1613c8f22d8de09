"""Counts by instruction, and what a log made with `-v -v` says of loaded objects."""

from io import BytesIO

import pytest

from profspec.cachegrind.codec.reading import Load, Unload
from profspec.cachegrind.model.configure import AMD64
from profspec.cachegrind.tools.instructions import Stretch, by_instruction
from profspec.cachegrind.tools.start import choose_reader

# The messages are as Valgrind 3.19 writes them.
LOG = b"""\
==7== Command: ./prog 1
--7-- Reading syms from /lib/a (1).so
--7--    svma 0x0000001060, avma 0x0004001060
--7-- summarise_context(loc_start = 0x10): cannot summarise(why=1):
0x30a: [0]={ 56(r3) { u  u  u  c-56 u  u  u  u  u  u  u  u  u  u  u  u  c-8 u  u  u  }
 S 00009000,8
I  04001060,4
 L 00005000,8
 S 00005000,8
I  04001064,4
I  04001060,4
 M 00006000,8
--7-- Discarding syms at 0x4001060-0x4002000 in /lib/a (1).so (have_dinfo 1)
--7-- Reading syms from /lib/b.so
--7--    svma 0x0000002060, avma 0x0004001060
I  04001060,4
 L 00005000,8
==7==
"""
FIRST = [Load(0, b"/lib/a (1).so", 0x1060, 0x4001060)]
SECOND = [Unload(7, b"/lib/a (1).so", 0x4001060), Load(7, b"/lib/b.so", 0x2060, 0x4001060)]
STRETCHES = [
    Stretch(
        FIRST,
        {
            None: (0, 0, 0, 0, 0, 0, 1, 1, 1),
            0x4001060: (2, 1, 1, 2, 2, 2, 1, 0, 0),
            0x4001064: (1, 0, 0, 0, 0, 0, 0, 0, 0),
        },
        {0x4001060: 4, 0x4001064: 4},
    ),
    Stretch(SECOND, {0x4001060: (1, 0, 0, 1, 0, 0, 0, 0, 0)}, {0x4001060: 4}),
]


@pytest.mark.parametrize("engine", [None, "python"])
@pytest.mark.parametrize("log", [LOG, LOG.replace(b"\n", b"\r\n")], ids=["lf", "crlf"])
def test_two_objects_at_one_address_are_told_apart(log, engine):
    source, reader = choose_reader(BytesIO(log), None)
    assert list(by_instruction(source, reader, AMD64, engine)) == STRETCHES
    assert (reader.command, reader.changes, reader.notes()) == (b"./prog 1", FIRST + SECOND, [])


def test_output_that_only_looks_like_unwinding_data_gets_its_note():
    source, reader = choose_reader(BytesIO(LOG.replace(b"summarise_", b"")), None)
    list(reader.accesses(source))
    assert [each.rule for each in reader.warnings()] == ["CG-LACKEY-SKIPPED"]
