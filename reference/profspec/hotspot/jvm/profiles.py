"""Every profile in a JVM, as one document."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.jvm.build import build_of
from profspec.hotspot.jvm.classes import Classes, Method
from profspec.hotspot.jvm.code import CodeReader
from profspec.hotspot.jvm.counts import CountReader, Counts
from profspec.hotspot.jvm.library import load_libjvm, require_files
from profspec.hotspot.jvm.method_data import Header, MethodDataReader
from profspec.hotspot.jvm.reading import Reader, UnsoundError, require
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.releases import LATEST_VERSION
from profspec.hotspot.variants import Jvm
from profspec.native.process import ProcessView
from profspec.values.scalars import Name


class Profiles(NamedTuple):
    document: doc.Replay
    objects: list[bytes]
    """The MethodData object of each of the document's methods, as it lay in memory."""
    object_variant: doc.VariantName | None
    """The variant of `hotspot-mdo` that has these objects' header, if any has."""


def read_profiles(view: ProcessView) -> Profiles:
    """Raises UsageError, which says what to do, if this is no JVM or too little of it is there."""
    reader = Reader(view)
    library = load_libjvm(view)
    try:
        profiles = _Walk(reader, Tables(reader, library)).profiles()
    except UnsoundError:
        require_files(view)
        message = f"{view.absence} the JVM's tables or its first class, or they are damaged"
        raise UsageError(message) from None
    require_files(view)
    return profiles


class _Found(NamedTuple):
    klass: int
    method: int
    profile: doc.Method
    data: bytes
    names: dict[int, Name]
    """Each class and method that the profile names, by address."""


class _Walk:
    def __init__(self, reader: Reader, tables: Tables) -> None:
        self._reader, self._ofs_data = reader, tables.offsets["Method::_method_data"]
        self._build = build = build_of(reader, tables)
        self._classes = classes = Classes(reader, tables)
        self._code = CodeReader(reader, tables, classes, build.jdk)
        self._objects = MethodDataReader(reader, tables, build)
        self._counts = CountReader(reader, tables, build, self._objects.header)
        jvm = Jvm((build.release,), build.layout)
        self._records = RecordReader(jvm, lambda _, address: classes.pointed_at(address))
        self._classes_given_up = self._profiles_given_up = 0

    def profiles(self) -> Profiles:
        found = [each for klass in self._classes.walk() for each in self._of_class(klass)]
        # If a class was unloaded meanwhile and another took its address, a name may be wrong.
        self._reader.forget()
        changed = {each.method: each for each in found if not self._still_holds(each)}
        found = [each for each in found if each.method not in changed]
        for each in changed.values():
            self._reader.forget()
            found += self._of_methods(each.klass, [each.method])
        found.sort(key=lambda x: (x.profile.holder, x.profile.name, x.profile.descriptor))
        build = self._build
        document = doc.Replay(
            variant=build.variant,
            candidates=[build.release.name],
            layout=build.layout.for_document,
            version=LATEST_VERSION if build.release.has_version_line else None,
            methods=[each.profile for each in found],
            jvm=replace(
                build.origin,
                classes_given_up=self._classes_given_up + self._classes.given_up,
                profiles_given_up=self._profiles_given_up,
            ),
        )
        fits = self._objects.header == Header.of_variant(build.variant)
        return Profiles(document, [each.data for each in found], build.variant if fits else None)

    def _of_class(self, klass: int) -> list[_Found]:
        def profiled() -> list[int]:
            word, offset = self._reader.word, self._ofs_data
            return [each for each in self._classes.methods_of(klass) if word(each + offset)]

        try:
            methods = self._reader.insisting(profiled)
        except UnsoundError:
            self._classes_given_up += 1
            return []
        return self._of_methods(klass, methods)

    def _of_methods(self, klass: int, methods: list[int]) -> list[_Found]:
        found = []
        for method in methods:
            try:
                found.append(self._reader.insisting(partial(self._read, klass, method)))
            except UnsoundError:
                self._profiles_given_up += 1
        return found

    def _still_holds(self, found: _Found) -> bool:
        return all(self._classes.pointed_at(at) == name for at, name in found.names.items())

    def _read(self, klass: int, address: int) -> _Found:
        method = self._classes.method(address)
        require(method.pool.holder == klass)
        place = self._reader.word(address + self._ofs_data)
        stored, counts = self._objects.read(place, address), self._counts.read(address, place)
        profile = doc.Method(
            holder=Name(method.name.holder),
            name=Name(method.name.name),
            descriptor=Name(method.name.descriptor),
            state=counts.state,
            count=counts.for_line,
            counters=stored.counters,
            trap_history=stored.trap_history,
            **self._records.body(stored.areas),
        )
        # A row's class may be newer than the memory that was kept. A type entry may hold garbage.
        pointers = list(pointers_in(profile))
        require(all(x.name or not x.address for x in pointers if isinstance(x, doc.Row)))
        names = {int(each.address): each.name for each in pointers if each.address and each.name}
        profile = replace(profile, code=self._code_of(method, profile, counts))
        return _Found(klass, address, profile, stored.data, names | {klass: profile.holder})

    def _code_of(self, method: Method, profile: doc.Method, counts: Counts) -> doc.Code:
        marks: list[doc.Site | doc.Mark] = [*profile.records, *profile.traps, *profile.handlers]
        calls = (x.bci for x in profile.records if isinstance(x, doc.Counter | doc.VirtualCall))
        return doc.Code(
            source_file=self._code.source_file(method.pool),
            invocations=counts.invocations,
            backedges=counts.backedges,
            lines=self._code.lines(method, sorted({each.bci for each in marks})),
            callees=self._code.callees(method, calls),
        )
