"""Cachegrind: its cache model, the memory traces that drive it, and its output file.

Theory of operation
-------------------

Cachegrind runs a program and puts each instruction fetch and data access through three simulated
caches: I1 for code, D1 for data, and a last level, LL, for whatever misses those two. Its result
is nine counters. Nothing else enters into them, so the same counters can be had without the
program, from a *trace* that lists its accesses. Valgrind's Lackey writes such a trace, and so do
tools that use Dinero's two formats, din and xdin.

A trace is text, and can be far larger than memory, so it flows through a line at a time:

    bytes -> lines -> records -> the simulator -> nine counters -> a `cachegrind.out` file
                              -> a document, for `dump` and `diff`

A `LineReader` turns each line into a record, or nothing, or an error. It also keeps what only the
whole trace can show, such as that a log has no end, and tells that afterwards as *notes*.

`--pack` saves the records in a small binary form, which codec/packed/ reads in place of the lines.
attribution/ divides the counters among functions and source lines, for the `cachegrind.out` file.

The caches come from elsewhere. A *geometry* is the shape of one cache, and a *hierarchy* (`Caches`)
is three of them. Cachegrind takes each geometry from an option, the processor or a default.

What is normative
-----------------

model/ and codec/ are, but for the packed form, and spec/cachegrind/ states the same rules in prose.
Together they are the plain engine. fast/ gives the same answers from loops in C. The other folders
build on these.

The specification leaves a few lines of a trace open, such as comments and the remains of a record.
The adapter gives no answer to those. The commands and the library read them as tools/lenient.py
says, and guess a trace's format in tools/identify.py.

What to read first
------------------

1. model/simulator.py: the whole cache model, short enough to port.
2. model/geometry.py and model/configure.py: which caches are valid, and which are used.
3. codec/syntax/lines.py, then dinero.py and lackey.py beside it: from lines to records.
4. tools/simulation.py: where a reader meets an engine. api.py offers that to programs.
"""
