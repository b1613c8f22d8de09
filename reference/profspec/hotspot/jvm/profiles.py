"""Every profile in a JVM, as one document."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.header import header_history_keys
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.jvm.build import build_of
from profspec.hotspot.jvm.classes import Classes, Method
from profspec.hotspot.jvm.code import CodeReader
from profspec.hotspot.jvm.counts import CountReader, Counts
from profspec.hotspot.jvm.library import load_libjvm, require_files
from profspec.hotspot.jvm.method_data import Header, MethodDataReader
from profspec.hotspot.jvm.reading import ATTEMPTS, Reader, UnsoundError, require
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.releases import LATEST_VERSION, history_keys
from profspec.hotspot.variants import Jvm
from profspec.native.process import ProcessView
from profspec.values.scalars import Name


class Profiles(NamedTuple):
    document: doc.Replay
    objects: list[bytes]
    """The MethodData object of each of the document's methods, as it lay in memory."""
    object_variant: doc.ObjectVariantName | None
    """The variant of `hotspot-mdo` that reads these objects, if any does."""


def read_profiles(view: ProcessView) -> Profiles:
    """Raises UsageError, which says what to do, if this is no JVM or too little of it is there."""
    reader = Reader(view)
    library = load_libjvm(view)
    try:
        profiles = _Walk(reader, Tables(reader, library)).profiles()
    except UnsoundError:
        require_files(view)
        message = (
            f"{view.absence} the JVM's tables or its first class: "
            "the JVM is still starting, or they are damaged"
        )
        raise UsageError(message) from None
    require_files(view)
    return profiles


class _Found(NamedTuple):
    profile: doc.Method
    data: bytes
    names: dict[int, Name]
    """Each class and method that the profile names, by address."""
    lacks_name: bool


class _Class(NamedTuple):
    address: int
    name: Name
    found: list[_Found]
    lost_profiles: int = 0
    is_lost: bool = False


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

    def profiles(self) -> Profiles:
        walked = self._classes.walk()
        classes = [self._of_class(klass, name) for klass, name in walked.classes.items()]
        # If a class was unloaded meanwhile and another took its address, a name may be wrong.
        self._reader.forget()
        classes = [x if self._holds(x) else self._of_class(x.address, x.name) for x in classes]
        faulty = self._still_loaded(
            [each for each in classes if each.is_lost or each.lost_profiles]
        )
        found = [each for klass in classes for each in klass.found]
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
                classes_given_up=walked.broken_lists + sum(each.is_lost for each in faulty),
                profiles_given_up=sum(each.lost_profiles for each in faulty),
            ),
        )
        variant = build.object_variant
        fits = self._objects.header == Header.of_variant(variant)
        # JDK 23 has the header of 25, but its history counts other reasons.
        fits &= history_keys((build.release,), build.is_jvmci) == header_history_keys(variant)
        return Profiles(document, [each.data for each in found], variant if fits else None)

    def _of_class(self, address: int, name: Name) -> _Class:
        """What is found at the first attempt that raises no doubt, or else at the last."""
        for _ in range(ATTEMPTS - 1):
            klass = self._attempt(address, name)
            if not (klass.is_lost or klass.lost_profiles or any(x.lacks_name for x in klass.found)):
                return klass
            self._reader.forget()
        return self._attempt(address, name)

    def _attempt(self, klass: int, name: Name) -> _Class:
        word, offset, found = self._reader.word, self._ofs_data, []
        try:
            require(self._classes.name_of(klass) == name)
            profiled = [each for each in self._classes.methods_of(klass) if word(each + offset)]
        except UnsoundError:
            return _Class(klass, name, [], is_lost=True)
        for method in profiled:
            with suppress(UnsoundError):
                found.append(self._read(klass, method))
        return _Class(klass, name, found, lost_profiles=len(profiled) - len(found))

    def _holds(self, klass: _Class) -> bool:
        names = (pair for each in klass.found for pair in each.names.items())
        return all(self._classes.pointed_at(address) == name for address, name in names)

    def _still_loaded(self, classes: list[_Class]) -> list[_Class]:
        """Nothing is missed of a class that was unloaded."""
        if not classes:
            return []
        self._reader.forget()
        now = self._classes.walk()
        return [x for x in classes if now.broken_lists or now.classes.get(x.address) == x.name]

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
        pointers = list(pointers_in(profile))
        unnamed = [each for each in pointers if each.address and not each.name]
        # Threads race to write a type entry, so that alone may hold garbage.
        require(not any(isinstance(each, doc.Row) for each in unnamed))
        lacks_name = not all(isinstance(x, doc.TypeEntry) and x.unknown for x in unnamed)
        names = {int(each.address): each.name for each in pointers if each.address and each.name}
        profile = replace(profile, code=self._code_of(method, profile, counts))
        return _Found(profile, stored.data, names | {klass: profile.holder}, lacks_name)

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
