"""HotSpot's profile of a Java method: as a MethodData object, and as a line of a replay file.

**The data.** While the JVM interprets a method, it counts what happens at some bytecodes: which
way a branch went, which classes received a call. Each such bytecode has a *record*: a header with
a *tag*, then *cells* of a pointer's size. A method's records lie end to end in five *areas*.
`hotspot-mdo` is those records behind the object's header, as in memory. `hotspot-replay` is the
text that a compiler thread leaves, with one line for each method that spells its cells in hex.

**The data does not describe itself.** A record's size depends on the build and on JVM flags, and
the meaning of its bits on the release. Neither format states any of that, so every reader and
writer here is handed a `variants.Jvm`, which does.

**The way of the data** is the same in both formats, and runs one way:

    bytes -> cells -> records -> areas -> findings -> document

Only the first step differs: `codec.mdo` takes off the object's header, and `codec.replay` parses
lines. `codec.records` does the rest, through the reader that Kaitai generates, and adds to each
record the answers that JVMCI would give (`model.accessors`). Writing runs the other way.

**Guessing** is one step in front of that, for the commands and the library. Someone who holds a
replay file rarely knows which JVM wrote it, so `tools.detect_layout` tries each, and hands the
reader the one that fits. `tools.line_guesses` guesses where a name with spaces ends. The adapter
uses neither: it has to be told the JVM, like any other implementation.

**Normative** are `model` and `codec`, with ksy/hotspot/, and the handler in `operations`. The
commands and the library run that same code, but with `fast` in place of the generated classes.

**Read first** `document.py` and `variants.py`. Then, in `codec/records/`, `walk.py`, `areas.py`,
`check.py` and `reader.py`; then `codec/mdo/reader.py`, the shorter format, and
`codec/replay/reader.py`. `tools/replay_files.py` shows how the guess and the reader meet.
"""
