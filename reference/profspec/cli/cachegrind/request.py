"""What `profspec cachesim` was asked for, and what each of its jobs starts and ends with."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from profspec.cachegrind.codec.packed import SIGNATURE
from profspec.cachegrind.codec.reading import Load, TraceReader
from profspec.cachegrind.document import Level
from profspec.cachegrind.tools.identify import guess
from profspec.cachegrind.tools.simulation import Engine, default_engine
from profspec.cachegrind.tools.start import choose_reader, no_trace, peek
from profspec.cli.cachegrind.progress import open_with_progress
from profspec.cli.console import blaming, say, say_all, warn
from profspec.compression import Source
from profspec.documents import to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.files import display_name, is_stream, open_input, protect_inputs


class Request(NamedTuple):
    trace: Path
    options: list[str]
    sweep: list[str]
    curve: Level | None
    format: str | None
    engine: Engine | None
    as_json: bool
    as_csv: bool
    accesses: bool
    out_file: Path | None
    executable: Path | None
    plot: Path | None
    pack: Path | None

    @property
    def engine_used(self) -> Engine:
        return "python" if self.accesses else self.engine or default_engine()


def check(request: Request) -> None:
    is_sweep, is_curve, out_file = bool(request.sweep), bool(request.curve), request.out_file
    prints = request.as_json or request.as_csv or request.accesses
    clashes = {
        "--json and --csv": request.as_json and request.as_csv,
        "--accesses and --csv": request.accesses and request.as_csv,
        "--accesses and --engine c": request.accesses and request.engine == "c",
        "--accesses and --sweep": request.accesses and is_sweep,
        "--accesses and --curve": request.accesses and is_curve,
        "--curve and --sweep": is_curve and is_sweep,
        "--cachegrind-out-file and --sweep": out_file is not None and is_sweep,
        "--cachegrind-out-file and --curve": out_file is not None and is_curve,
        "--cachegrind-out-file - and other output": str(out_file) == "-" and prints,
        "--pack to a stream and other output": (
            request.pack
            and is_stream(request.pack)
            and (prints or is_sweep or is_curve or out_file)
        ),
    }
    for options, is_clash in clashes.items():
        if is_clash:
            raise UsageError(f"{options} cannot be used together")
    if request.plot and not is_curve:
        raise UsageError("--plot draws a curve; add --curve I1, D1 or LL")
    if request.executable and not out_file:
        raise UsageError("--executable names the lines in a cachegrind.out file; add -o FILE")


@contextmanager
def reading(request: Request) -> Iterator[tuple[Source, TraceReader]]:
    """The trace. A fault met meanwhile is reported as this file's."""
    # The lines of --accesses would scroll a progress bar away.
    open_trace = open_input if request.accesses else open_with_progress
    with blaming(request.trace), open_trace(request.trace) as opened:
        head, source = peek(opened)
        source, reader = choose_reader(source, request.format)
        reader.allows_cut = True
        _refuse_other_formats(head)
        yield source, reader


def protect_objects(reader: TraceReader, output: Path) -> None:
    """The traced program and its libraries are inputs too, though only the log names them."""
    names = {each.path.partition(b"\0")[0] for each in reader.changes if isinstance(each, Load)}
    protect_inputs((Path(os.fsdecode(name)) for name in sorted(names)), [output])


def warn_of_notes(request: Request, reader: TraceReader) -> None:
    """For output that is data or a table, and so has no place for them."""
    for note in reader.notes():
        warn(f"{display_name(request.trace)}: note: {note}")


def say_heading(request: Request, reader: TraceReader) -> None:
    records = f"{reader.num_records:,} {reader.format} records"
    note = "" if default_engine() == "c" else " (the C engine was not built)"
    say(f"{display_name(request.trace)}: {records}, {request.engine_used} engine{note}")
    say_all(f"note: {each}" for each in reader.notes())


def say_as_json(
    request: Request, reader: TraceReader, result: Mapping[str, object], notes: Sequence[str] = ()
) -> None:
    run = {"format": reader.format, "engine": request.engine_used}
    value = {**run, "notes": [*notes, *reader.notes()], **result}
    sys.stdout.buffer.write(to_text(value, indent=0 if request.accesses else 2) + b"\n")


def _refuse_other_formats(head: bytes) -> None:
    """Name a file of another area, which would otherwise be read as a log full of output."""
    other = None
    if not head.startswith(SIGNATURE) and not guess(head):
        from profspec.recognition import identity_of

        with suppress(InvalidInputError):
            other = identity_of(head).format
    if other:
        raise no_trace(f"{other}; `profspec show` reads it")
