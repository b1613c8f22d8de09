"""The `profspec cachesim` command's arguments. `cachesim.py` does the work."""

from pathlib import Path
from typing import Annotated, Literal

from profspec.cli.parameters import Argument, Option


def _cache(*names: str, help: str) -> Option:
    return Option(*names, metavar="S,A,L", help=help, section="Caches")


def _output(*names: str, help: str, metavar: str | None = None) -> Option:
    return Option(*names, metavar=metavar, help=help, section="Output")


def cachesim(
    trace: Annotated[
        Path,
        Argument(metavar="TRACE", help="A trace: text, compressed or packed; or - for stdin."),
    ],
    i1: Annotated[
        list[str] | None,
        _cache("--I1", help="Instruction cache: size, ways, line size. By default 65536,2,64."),
    ] = None,
    d1: Annotated[
        list[str] | None, _cache("--D1", help="Data cache. By default 65536,2,64.")
    ] = None,
    ll: Annotated[
        list[str] | None, _cache("--LL", "--L2", help="Last-level cache. By default 262144,8,64.")
    ] = None,
    sweep: Annotated[
        list[str] | None,
        Option(
            metavar="CACHES",
            help="Add rows to a sweep, one for each combination, as in 'D1=16384/32768,4/8,64'.",
            section="Caches",
        ),
    ] = None,
    curve: Annotated[
        Literal["I1", "D1", "LL"] | None,
        Option(help="This level's misses in 100 or more geometries, at once.", section="Caches"),
    ] = None,
    format: Annotated[
        Literal["lackey", "din", "xdin", "packed"] | None,
        Option(help="By default, told from the first lines."),
    ] = None,
    engine: Annotated[
        Literal["c", "python"] | None, Option(help="By default c, if it was built.")
    ] = None,
    as_json: Annotated[bool, _output("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, _output("--csv", help="Print CSV, a row for each geometry.")] = False,
    accesses: Annotated[
        bool, _output("--accesses", help="Print what each access hits, misses and evicts.")
    ] = False,
    output: Annotated[
        Path | None,
        _output(
            "--cachegrind-out-file",
            "-o",
            metavar="FILE",
            help="Write counts by function and line, for `profspec show` or cg_annotate.",
        ),
    ] = None,
    executable: Annotated[
        Path | None,
        _output(metavar="FILE", help="For -o: the program, if the log lacks it or it has moved."),
    ] = None,
    output_plot: Annotated[
        Path | None,
        _output("--plot", metavar="FILE", help="Draw the curve, as .png, .svg or .pdf."),
    ] = None,
    output_packed: Annotated[
        Path | None,
        _output("--pack", metavar="FILE", help="Save the trace in a small form that reads fast."),
    ] = None,
) -> None:
    """Run a memory trace through Cachegrind's caches, and print its nine counters.

    Example: profspec cachesim prog.lackey --D1=32768,8,64 --LL=8388608,16,64
    """
    from profspec.cli.cachegrind.cachesim import perform
    from profspec.cli.cachegrind.request import Request

    given = {"--I1": i1, "--D1": d1, "--LL": ll}
    options = [f"{name}={value}" for name, values in given.items() for value in values or ()]
    request = Request(
        trace=trace,
        options=options,
        sweep=sweep or [],
        curve=curve,
        format=format,
        engine=engine,
        as_json=as_json,
        as_csv=as_csv,
        accesses=accesses,
        out_file=output,
        executable=executable,
        plot=output_plot,
        pack=output_packed,
    )
    perform(request)
