"""What `profspec cachesim` does, apart from its arguments so that help starts fast."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import Caches
from profspec.cachegrind.model.configure import configure
from profspec.cachegrind.model.simulator import Access, Counters, Simulator
from profspec.cachegrind.tools.simulation import Simulation, run
from profspec.cachegrind.tools.sweeps import Sweep, expand
from profspec.cachegrind.views import accesses, summary, sweeps
from profspec.cli.cachegrind.request import (
    Request,
    check,
    protect_objects,
    reading,
    say_as_json,
    say_heading,
    warn_of_notes,
)
from profspec.cli.console import say, say_all, warn
from profspec.compression import Source
from profspec.documents import to_text
from profspec.files import display_name, is_stream, open_output, write_output


def perform(request: Request) -> None:
    check(request)
    base = configure(request.options)
    sweep = expand(request.sweep, base)
    if request.plot:
        from profspec.cli.cachegrind.curve import check_plot

        check_plot(request.plot)
    for note in sweep.notes:
        warn(f"profspec: note: {note}")
    if request.pack:
        _pack(request, request.pack)
        if is_stream(request.pack):
            return
        # The text may have come from a pipe, and the packed file is quicker anyway.
        request = request._replace(trace=request.pack, format=None)
    if request.curve:
        from profspec.cli.cachegrind import curve

        curve.perform(request, request.curve, base)
    else:
        _simulate(request, base, sweep)


def _pack(request: Request, path: Path) -> None:
    from profspec.cachegrind.tools.packing import pack

    with reading(request) as (source, reader), open_output(path) as sink:
        pack(source, reader, sink, request.engine)
        protect_objects(reader, path)
    if is_stream(path):
        warn_of_notes(request, reader)
    elif not is_stream(request.trace):
        # As gzip does. The trace's time tells which objects were built after it.
        status = request.trace.stat()
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _simulate(request: Request, base: Caches, sweep: Sweep) -> None:
    hierarchies = sweep.hierarchies or [base]
    with reading(request) as (source, reader):
        if request.out_file:
            counted = [_write_profile(request, request.out_file, source, reader, base)]
        elif request.accesses:
            simulator = Simulator(base)
            deque(_printed(source, reader, simulator, request.as_json), maxlen=0)
            counted = [simulator.counters()]
        else:
            counted = run(source, reader, hierarchies, request.engine)
    if request.as_json or request.as_csv or request.sweep or str(request.out_file) == "-":
        warn_of_notes(request, reader)
    if str(request.out_file) != "-":
        pairs = zip(hierarchies, counted, strict=True)
        _print(request, reader, [Simulation(caches=c, counters=n) for c, n in pairs], sweep.notes)


def _write_profile(
    request: Request, path: Path, source: Source, reader: TraceReader, caches: Caches
) -> Counters:
    from profspec.cachegrind.attribution.profile import Attribution
    from profspec.cachegrind.codec.out.writer import encode
    from profspec.cachegrind.tools.instructions import by_instruction, on_the_model

    attribution = Attribution(request.executable, request.trace)
    if request.accesses:
        printed = _printed(source, reader, Simulator(caches), request.as_json)
        attribution.follow(on_the_model(printed, reader, caches))
    else:
        attribution.follow(by_instruction(source, reader, caches, request.engine))
    protect_objects(reader, path)
    profile = attribution.profile(caches, reader)
    write_output(path, encode(profile))
    for note in attribution.notes:
        warn(f"{display_name(request.trace)}: note: {note}")
    return Counters(**{event: int(count) for event, count in profile.summary.items()})


def _print(
    request: Request, reader: TraceReader, results: list[Simulation], skipped: list[str]
) -> None:
    if request.as_json:
        rows = [_as_json(each) for each in results]
        say_as_json(request, reader, {"sweep": rows} if request.sweep else rows[0], skipped)
    elif request.as_csv:
        say_all(sweeps.as_csv(results))
    elif request.sweep:
        say_all(sweeps.as_table(results))
    else:
        (result,) = results
        if request.accesses:
            say("")
        say_heading(request, reader)
        say_all([*summary.describe_caches(result.caches), "", *summary.summary(result.counters)])


def _as_json(result: Simulation) -> dict[str, object]:
    rates = {
        name: misses / (of or 1) for name, (misses, of) in summary.rates(result.counters).items()
    }
    return {"caches": result.caches, "counters": result.counters, "miss_rates": rates}


def _printed(
    source: Source, reader: TraceReader, simulator: Simulator, as_json: bool
) -> Iterator[Access]:
    """Each access, once what it does to the simulator has been printed."""
    for access in reader.accesses(source):
        touches = simulator.access(*access)
        if as_json:
            value = {"line": reader.line} | accesses.access_as_json(simulator, access, touches)
            sys.stdout.buffer.write(to_text(value) + b"\n")
        else:
            outcome = accesses.describe_access(simulator, access, touches)
            say(f"{reader.line:6}  {accesses.record_text(access):16}  {outcome}")
        yield access
