"""GHC's profiling records: cost centres, their stacks, closure headers, info-table provenance.

Theory of operation
-------------------

A Haskell program that is built with `-prof` charges its costs to *cost centres*, which are places
in its source. The compiler emits a static record for each. As the program runs, the runtime
combines them into *cost-centre stacks*: the nodes of a call tree, each with its own counters. Every
closure's header points at the stack under which the closure was made. At exit the runtime sums,
prunes and sorts the tree, and prints a report.

GHC has no file format for any of this. The records are C structures that point at each other, and
their layout depends on the *target*. So the six formats are the places where records are found:

- `ghc-cost-centre`, `ghc-stack` and `ghc-header` are the bytes of one record. Pointers stay
  numbers.
- `ghc-object` is an ELF file or an archive. Symbols say where the records are, and relocations say
  where their pointers lead.
- `ghc-memory` and `ghc-ipe` are ranges of a process's memory, in a container of this project's own,
  the *image*. A core dump is read in the same way, once it is laid over its executable.

Data flows one way. The container is opened, and gives the bytes at an address. An *engine* turns
those bytes into one record's numbers. A reader checks that record, and follows its pointers to the
next. The result is a document; for `ghc-memory`, it is first the tree of `runtime`, on which the
report can run.

There are two engines, and the readers and writers are given one. The plain engine uses the classes
generated from ksy/ghc/. The fast one uses `struct`, with formats made from the same schemas. For a
sound image, fast/ also has readers and writers of its own, which need no tree.

What is normative
-----------------

`runtime`, `emitter`, `report` and model/ say what GHC does. codec/, `ipe` and `assembly` say what
the bytes are. `process` and `recover` say what a core holds, and tools/detached.py is the search
that the specification recommends for a core from the middle of a report. The rest serves people and
tests. `provenance`, for one, finds the nodes of `ghc-ipe` in a real file and guesses their layout.

What to read first
------------------

1. `runtime`: the tree, and how it grows.
2. `variants`, then codec/engine.py: the targets, and how one record is read.
3. codec/memory/reader.py: from pointers to a tree. codec/object/ does the like for a file.
4. `emitter` and `report`: what compiled code does to the tree, and what happens at exit.
5. `recover`: all of these, applied to a core dump.
"""
