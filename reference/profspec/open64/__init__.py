"""Open64 feedback files: what a program built with `opencc -fb-create` counted as it ran.

The data. A file has a header, an array of *PU headers* (a program unit is a function) and a string
table with the PUs' names. Each PU header gives the offset and length of that PU's *tables*: one of
branches, one of loops, one of calls, and so on. A table has a record for each *site* in the
function, and most records are a few *frequencies*, which are counts that say how certain they
are. There are two *families* of file, each with its own tables: WHIRL, from the compiler's middle
end, and CG, from its code generator. A *variant* is a branch of the compiler with a byte order,
and decides the widths of the fields.

The flow. Everything in a file is found through offsets and counts, and any of them may be damaged.
So a reader first tells the variant, then checks that each *region* (the bytes of one table) lies in
the file and by itself, then checks the records, and only then builds the document. A writer fills
in what a document leaves out, places the tables as the runtimes do, and writes them.

What is normative. `model/` and `codec/` are the plain engine, which the adapter answers from.
`check.py`, `merge.py` and `fast/` give the same answers far sooner, on numpy arrays. They word no
error themselves: they find what is suspect, and the plain code reports it.

Read in this order:

1. `document.py`: what a file means.
2. `ksy/open64/open64_feedback.ksy`: its bytes. `variants.py` takes the list of tables from there.
3. `codec/check.py`, then `codec/reader.py` and `codec/writer.py`.
4. `model/merging.py` and `model/value_tables.py`: the operations.
5. `area.py`: how the general commands reach all this.
"""

from typing import Literal

# `area.py` needs these facts in every command, so they stand where they cost no import.
Family = Literal["whirl", "cg"]
VariantName = Literal[
    "key", "nokey", "sl", "loongson", "key-be", "nokey-be", "sl-be", "loongson-be"
]
MAGIC: dict[Family, bytes] = {"whirl": b"\x7fINS\0", "cg": b"0123456789abcde\0"}
