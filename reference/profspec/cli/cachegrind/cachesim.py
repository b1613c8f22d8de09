"""What `profspec cachesim` does, apart from its arguments so that help starts fast."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.document import Caches
from profspec.cachegrind.model.configure import configure
from profspec.cachegrind.model.simulator import Counters, Simulator
from profspec.cachegrind.tools.identify import identify
from profspec.cachegrind.tools.simulation import Engine, Simulation, default_engine, run
from profspec.cachegrind.tools.start import choose_reader, no_trace, peek
from profspec.cachegrind.tools.sweeps import expand
from profspec.cachegrind.views import accesses, summary, sweeps
from profspec.cli.cachegrind.progress import open_with_progress
from profspec.cli.console import blaming, say, warn
from profspec.compression import Source
from profspec.documents import to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.files import display_name, open_input, write_output


class Request(NamedTuple):
    trace: Path
    options: list[str]
    sweep: list[str]
    format: str | None
    engine: Engine | None
    as_json: bool
    as_csv: bool
    accesses: bool
    out_file: Path | None


def perform(request: Request) -> None:
    _check(request)
    base = configure(request.options)
    hierarchies = expand(request.sweep, base) or [base]
    # The lines of --accesses would scroll a progress bar away.
    open_trace = open_input if request.accesses else open_with_progress
    with blaming(request.trace), open_trace(request.trace) as opened:
        head, source = peek(opened)
        source, reader = choose_reader(source, request.format)
        reader.allows_cut = True
        _refuse_other_formats(head)
        if request.accesses:
            counted = [_print_accesses(source, reader, base, request.as_json)]
        else:
            counted = run(source, reader, hierarchies, request.engine)
    notes = reader.notes()
    if request.as_json or request.as_csv or request.sweep or str(request.out_file) == "-":
        for note in notes:
            warn(f"{display_name(request.trace)}: note: {note}")
    if request.out_file:
        from profspec.cachegrind.codec.out.writer import encode, profile_of_run

        command = reader.command or os.fsencode(display_name(request.trace))
        write_output(request.out_file, encode(profile_of_run(base, counted[0], command, notes)))
    if str(request.out_file) != "-":
        pairs = zip(hierarchies, counted, strict=True)
        _print(request, reader, [Simulation(caches=c, counters=n) for c, n in pairs])


def _refuse_other_formats(head: bytes) -> None:
    """Name a file of another area, which would otherwise be read as a log full of output."""
    other = None
    if not identify(head):
        from profspec.recognition import identity_of

        with suppress(InvalidInputError):
            other = identity_of(head).format
    if other:
        raise no_trace(f"{other}; `profspec show` reads it")


def _check(request: Request) -> None:
    is_sweep, out_file = bool(request.sweep), request.out_file
    prints = request.as_json or request.as_csv or request.accesses
    clashes = {
        "--json and --csv": request.as_json and request.as_csv,
        "--accesses and --csv": request.accesses and request.as_csv,
        "--accesses and --engine c": request.accesses and request.engine == "c",
        "--accesses and --sweep": request.accesses and is_sweep,
        "--cachegrind-out-file and --sweep": out_file is not None and is_sweep,
        "--cachegrind-out-file - and other output": str(out_file) == "-" and prints,
    }
    for options, is_clash in clashes.items():
        if is_clash:
            raise UsageError(f"{options} cannot be used together")


def _print(request: Request, reader: LineReader, results: list[Simulation]) -> None:
    engine = "python" if request.accesses else request.engine or default_engine()
    if request.as_json:
        rows = [_as_json(each) for each in results]
        value = {"format": reader.format, "engine": engine, "notes": reader.notes()} | (
            {"sweep": rows} if request.sweep else rows[0]
        )
        sys.stdout.buffer.write(to_text(value, indent=0 if request.accesses else 2) + b"\n")
    elif request.as_csv:
        _say_all(sweeps.as_csv(results))
    elif request.sweep:
        _say_all(sweeps.as_table(results))
    else:
        (result,) = results
        records = f"{reader.num_records:,} {reader.format} records"
        note = "" if default_engine() == "c" else " (the C engine was not built)"
        if request.accesses:
            say("")
        say(f"{display_name(request.trace)}: {records}, {engine} engine{note}")
        _say_all(f"note: {each}" for each in reader.notes())
        _say_all([*summary.describe_caches(result.caches), "", *summary.summary(result.counters)])


def _as_json(result: Simulation) -> dict[str, object]:
    rates = {
        name: misses / (of or 1) for name, (misses, of) in summary.rates(result.counters).items()
    }
    return {"caches": result.caches, "counters": result.counters, "miss_rates": rates}


def _print_accesses(source: Source, reader: LineReader, caches: Caches, as_json: bool) -> Counters:
    simulator = Simulator(caches)
    for access in reader.accesses(source):
        touches = simulator.access(*access)
        if as_json:
            value = {"line": reader.line} | accesses.access_as_json(simulator, access, touches)
            sys.stdout.buffer.write(to_text(value) + b"\n")
        else:
            outcome = accesses.describe_access(simulator, access, touches)
            say(f"{reader.line:6}  {accesses.record_text(access):16}  {outcome}")
    return simulator.counters()


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
