"""What `profspec cachesim` does, apart from its arguments so that other commands start fast."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from profspec import api
from profspec.cachegrind import sweeps, views
from profspec.cachegrind.configure import configure
from profspec.cachegrind.geometry import Caches
from profspec.cachegrind.identify import identify
from profspec.cachegrind.lines import LineReader
from profspec.cachegrind.model import Counters, Simulator, Touch, is_miss
from profspec.cachegrind.simulation import Engine, Simulation, default_engine, run
from profspec.cachegrind.sources import choose_reader, no_trace, open_trace, peek
from profspec.cli.cachegrind.progress import reading
from profspec.cli.console import blaming, say, warn
from profspec.compression import Source
from profspec.documents import to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.files import display_name, write_output
from profspec.values.scalars import Json


@dataclass(frozen=True)
class Request:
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
    hierarchies = sweeps.expand(request.sweep, base) or [base]
    with (
        blaming(request.trace),
        reading(request.trace, is_wanted=not request.accesses) as watch,
        open_trace(request.trace, watch) as opened,
    ):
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
        from profspec.cachegrind.out_writer import encode, profile_of_run

        command = reader.command or os.fsencode(display_name(request.trace))
        write_output(request.out_file, encode(profile_of_run(base, counted[0], command, notes)))
    if str(request.out_file) != "-":
        pairs = zip(hierarchies, counted, strict=True)
        _print(request, reader, [Simulation(caches=c, counters=n) for c, n in pairs])


def _refuse_other_formats(head: bytes) -> None:
    other = None
    if not identify(head):
        with suppress(InvalidInputError):
            other = api.identify(head).format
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
        _say_all([*views.describe_caches(result.caches), "", *views.summary(result.counters)])


def _as_json(result: Simulation) -> dict[str, object]:
    rates = {
        name: misses / (of or 1) for name, (misses, of) in views.rates(result.counters).items()
    }
    return {"caches": result.caches, "counters": result.counters, "miss_rates": rates}


def _print_accesses(source: Source, reader: LineReader, caches: Caches, as_json: bool) -> Counters:
    simulator = Simulator(caches)
    for access in reader.accesses(source):
        touches = simulator.access(*access)
        if as_json:
            levels = [
                _level_as_json(name, own, simulator.caches[name].line_size)
                for name, own in views.by_level(touches).items()
            ]
            record = {"kind": access.kind, "address": hex(access.address), "size": access.size}
            sys.stdout.buffer.write(
                to_text({"line": reader.line, **record, "levels": levels}) + b"\n"
            )
        else:
            outcome = views.describe_access(simulator, access, touches)
            say(f"{reader.line:6}  {views.record_text(access):16}  {outcome}")
    return simulator.counters()


def _level_as_json(name: str, touches: list[Touch], line_size: int) -> Json:
    lines = [
        {
            "address": hex(touch.block * line_size),
            "set": touch.set,
            "hit": touch.is_hit,
            "evicted": None if touch.evicted is None else hex(touch.evicted * line_size),
        }
        for touch in touches
    ]
    return {"cache": name, "hit": not is_miss(touches), "lines": lines}


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
