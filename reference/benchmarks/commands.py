"""Every general command and library function on every format, against Python's own `json`.

The unit is the CPU time that `json` takes to load and print the file's document. Formats come from
the registry and commands from the program, so a new one is timed without being added here.
"""

import argparse
import inspect
import json
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import profspec
from benchmarks import samples
from benchmarks.measure import PROFSPEC, Cost, cpu_seconds, process_cost
from benchmarks.samples import Sample
from profspec import registry
from profspec.cli.main import app
from profspec.cli.parameters import Argument, parameters_of
from profspec.cli.program import Group
from profspec.documents import to_text
from profspec.errors import InvalidInputError, UsageError

_JSON = "import json, sys; print(json.dumps(json.load(open(sys.argv[1], 'rb'))))"
_SIZES = {"small": None, "large": 5_000_000, "tenfold": 50_000_000}
_LARGE_TEXT = 2**23
"""For a smaller document, peak memory is mostly the interpreter's own."""
_TIMEABLE_TEXT = 2**14
"""For a smaller one, a call is too short to time."""
Row = dict[str, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="append", choices=registry.formats())
    parser.add_argument("--input", action="append", choices=[*_SIZES, "captured"])
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    for kind in options.input or ["small", "captured", "large"]:
        tables: dict[str, list[Row]] = {"commands": [], "peak memory": [], "library": []}
        for format in map(registry.find_format, options.format or registry.formats()):
            if kind == "captured":
                found = samples.captured(format)
            else:
                found = samples.generated(format, options.seed, _SIZES[kind])
            for sample in found:
                for table, row in _rows(sample, options.repeats):
                    heading = {"format": sample.format, "kB": f"{len(sample.data) / 1000:,.1f}"}
                    tables[table].append(heading | row)
        for title, rows in tables.items():
            _print_table(f"{kind}: {title}", rows)


def _rows(sample: Sample, repeats: int) -> Iterator[tuple[str, Row]]:
    document = profspec.decode(sample.data, sample.format, sample.variant)
    text, names = to_text(document, indent=2), sample.names
    with tempfile.TemporaryDirectory() as folder:
        files = {"file": sample.data, "right": sample.other, "document": text}
        paths = {name: str(Path(folder, name)) for name in (*files, "output")}
        for name, content in files.items():
            Path(paths[name]).write_bytes(content)
        unit = process_cost([sys.executable, "-c", _JSON, paths["document"]], repeats)
        given = paths | {"left": paths["file"], "files": paths["file"], "format": sample.format}
        optional = names | {"size": str(len(sample.data))}
        costs = {name: process_cost(words, repeats) for name, words in _commands(given, optional)}
    assert unit
    yield "commands", _ratios(costs, lambda cost: cost.seconds / unit.seconds)
    if len(text) > _LARGE_TEXT:
        yield "peak memory", _ratios(costs, lambda cost: cost.peak_bytes / len(text))
    if len(text) > _TIMEABLE_TEXT:
        values = {"data": sample.data, "document": document, "text": text}
        yield "library", _library_row(values, names, repeats)


def _commands(
    given: Mapping[str, str], optional: Mapping[str, str]
) -> Iterator[tuple[str, list[str]]]:
    """Each top-level command that needs only these arguments, with its words."""
    for name, command in app.walk():
        if name.count(" ") != 1 or isinstance(command, Group):
            continue
        words, parameters = [PROFSPEC, name.split()[1]], list(parameters_of(command))
        required = [each for each in parameters if each.default is inspect.Parameter.empty]
        if not required or any(each.name not in given for each in required):
            continue
        for each in parameters:
            if value := given[each.name] if each in required else optional.get(each.name):
                words += [value] if isinstance(each.mark, Argument) else [each.flags[0], value]
        yield words[1], words


def _library_row(values: Mapping[str, Any], names: Mapping[str, str], repeats: int) -> Row:
    """Each public function that needs only one of these values."""
    unit, row = cpu_seconds(lambda: json.dumps(json.loads(values["text"])), repeats), {}
    for name in profspec.__all__:
        if not inspect.isfunction(function := getattr(profspec, name)):
            continue
        first, *others = inspect.signature(function).parameters
        if first in values:
            arguments = {first: values[first]} | {k: v for k, v in names.items() if k in others}
            row[name] = _call_ratio(function, arguments, unit, repeats)
    return row


def _call_ratio(
    function: Callable[..., Any], arguments: Mapping[str, Any], unit: float, repeats: int
) -> str:
    def call() -> object:
        result = function(**arguments)
        return list(result) if isinstance(result, Iterator) else result

    try:
        return f"{cpu_seconds(call, repeats) / unit:.1f}"
    except (InvalidInputError, UsageError):
        return "-"


def _ratios(costs: Mapping[str, Cost | None], ratio: Callable[[Cost], float]) -> Row:
    return {name: f"{ratio(cost):.1f}" if cost else "-" for name, cost in costs.items()}


def _print_table(title: str, rows: list[Row]) -> None:
    if rows:
        rule = ["---"] + ["--:"] * (len(rows[0]) - 1)
        lines = [list(rows[0]), rule, *(list(row.values()) for row in rows)]
        print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


if __name__ == "__main__":
    main()
