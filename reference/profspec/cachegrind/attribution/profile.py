"""A trace's counters by file, function and line, as Cachegrind would write them."""

import math
import os
import re
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from profspec.cachegrind.attribution.naming import Place
from profspec.cachegrind.attribution.objects import Counts, Object, UnusableError, add_to
from profspec.cachegrind.codec.reading import Load, TraceReader
from profspec.cachegrind.document import Caches, Count, Profile, SourceLine
from profspec.cachegrind.model.simulator import EVENTS
from profspec.cachegrind.tools.instructions import Stretch
from profspec.errors import UsageError
from profspec.files import display_name, is_stream
from profspec.native.demangling import demangle
from profspec.values.scalars import Name
from profspec.views.terminal import printable

_VALGRIND_ITSELF = re.compile(rb".*/lackey-\w+-\w+")
"""It is among the objects of a log, but never runs in the trace."""


class Attribution:
    """Follows a trace's stretches, then makes its profile.

    `executable` stands for the first object that the log names, or for the program if it names
    none. `path` is the trace's file, if it has one.
    """

    def __init__(self, executable: Path | None, path: Path | None) -> None:
        self.notes: list[str] = []
        """Why some counts have no name, or may have a wrong one. Whole once there is a profile."""
        self._executable = Object(executable) if executable else None
        self._path = path
        self._objects: dict[tuple[bytes, int], Object | None] = {}
        """By a load's path and svma. None if the file is of no use."""
        self._loaded: dict[int, tuple[Object, int]] = {}
        """Each object with its bias, by a load's avma."""
        self._lines = {Place(): (0,) * len(EVENTS)}

    def follow(self, stretches: Iterable[Stretch]) -> None:
        for stretch in stretches:
            for change in stretch.changes:
                self._loaded.pop(change.avma, None)
                if isinstance(change, Load) and (loaded := self._object_of(change)):
                    self._loaded[change.avma] = loaded, change.avma - change.svma
            if self._executable and not self._objects:
                self._place_program(self._executable, stretch)
            self._charge(stretch)

    def profile(self, caches: Caches, reader: TraceReader) -> Profile:
        if reader.command and not self._objects:
            advice = "give Valgrind `-v -v`, or name the program with --executable"
            self.notes.append(f"the log names no objects, so all counts are under ???; {advice}")
        for each in self._objects.values():
            if each and each.counts:
                self._add_lines_of(each)
        lines = self._source_lines()
        command = reader.command or os.fsencode(display_name(self._path) if self._path else "???")
        return Profile(
            format="cachegrind-out",
            caches=caches,
            descriptions=[
                Name(f"Note: {printable(note)}".encode()) for note in reader.notes() + self.notes
            ],
            command=Name(b" ".join(command.splitlines()).strip()),
            events=list(EVENTS),
            lines=lines,
            summary={event: Count(sum(x.counts[event] for x in lines)) for event in EVENTS},
        )

    def _object_of(self, load: Load) -> Object | None:
        key = load.path, load.svma
        if key not in self._objects and not _VALGRIND_ITSELF.fullmatch(load.path):
            given = None if self._objects else self._executable
            self._objects[key] = None
            try:
                opened = given or Object(Path(os.fsdecode(load.path.partition(b"\0")[0])))
                opened.check_text_address(load.svma)
                self._objects[key] = opened
            except UnusableError as error:
                self._give_up(error)
        return self._objects.get(key)

    def _place_program(self, program: Object, stretch: Stretch) -> None:
        self._objects[b"", 0] = program
        try:
            self._loaded[0] = program, program.find_bias(stretch)
        except UnusableError as error:
            self._give_up(error)

    def _charge(self, stretch: Stretch) -> None:
        counts, addresses = dict(stretch.counts), sorted(stretch.sizes)
        # From the top down, lest a file that has grown since take the code of the next object.
        for _, (loaded, bias) in sorted(self._loaded.items(), reverse=True):
            start = bisect_left(addresses, loaded.span.start + bias)
            stop = bisect_left(addresses, loaded.span.stop + bias)
            for address in addresses[start:stop]:
                loaded.charge(address - bias, stretch.sizes[address], counts.pop(address))
            del addresses[start:]
        for unowned in counts.values():
            add_to(self._lines, Place(), unowned)

    def _add_lines_of(self, ran: Object) -> None:
        try:
            places = ran.places()
        except UnusableError as error:
            places = dict.fromkeys(ran.counts, Place())
            self._give_up(error)
        else:
            self.notes += ran.notes
            if ran.modified_at > self._traced_at():
                newer = "is newer than the trace, but was used, as it fits what ran"
                self.notes.append(f"{ran.path} {newer}; if it was rebuilt, trace it again")
        for address, counts in ran.counts.items():
            add_to(self._lines, places[address], counts)

    def _traced_at(self) -> float:
        return self._path.stat().st_mtime if self._path and not is_stream(self._path) else math.inf

    def _source_lines(self) -> list[SourceLine]:
        if len(self._lines) > 1 and not any(self._lines[Place()]):
            del self._lines[Place()]
        try:
            readable = demangle({place.function for place in self._lines})
        except UsageError as error:
            readable = {}
            self.notes.append(f"names are left mangled, as {error}")
        files = {file: _name(file) for file in {place.file for place in self._lines}}
        functions = {x: _name(readable.get(x, x)) for x in {each.function for each in self._lines}}
        # Two symbols can read alike, as a class's constructors do.
        merged: dict[tuple[Name, Name, int], Counts] = {}
        for (file, function, line), counts in self._lines.items():
            add_to(merged, (files[file], functions[function], line), counts)
        return [
            SourceLine(file=file, function=function, line=line, counts=_by_event(counts))
            for (file, function, line), counts in sorted(merged.items())
        ]

    def _give_up(self, error: UnusableError) -> None:
        self.notes.append(f"{error}, so its counts are under ???")


def _name(text: bytes) -> Name:
    """A `cachegrind.out` file can hold no line end in a name, and no blank at its end."""
    return Name(b" ".join(text.splitlines()).rstrip())


def _by_event(counts: Counts) -> dict[str, Count]:
    return dict(zip(EVENTS, map(Count, counts), strict=True))
