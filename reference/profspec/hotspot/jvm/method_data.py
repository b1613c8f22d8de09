"""One MethodData object in a JVM's memory, with its header read at the JVM's own offsets."""

from typing import NamedTuple

from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.header import header_field, len_header
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.check import check_release, checked_areas, first_fault
from profspec.hotspot.codec.records.history import LEN_COUNTERS, history_from, read_counters
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.jvm.build import Build
from profspec.hotspot.jvm.reading import Reader, require
from profspec.hotspot.jvm.tables import Listed, Tables
from profspec.hotspot.releases import history_keys
from profspec.hotspot.variants import LARGEST_PROFILE


class Header(NamedTuple):
    """The offset of each field, and the header's size."""

    len_object: int
    counters: int
    trap_history: int
    len_main: int
    size: int

    @classmethod
    def of_variant(cls, variant: str) -> "Header":
        offsets = (header_field(name, variant).offset for name in cls._fields[:-1])
        return cls._make([*offsets, len_header(variant)])


class Stored(NamedTuple):
    data: bytes
    areas: Areas
    counters: doc.Counters
    trap_history: dict[str, int]


class MethodDataReader:
    def __init__(self, reader: Reader, tables: Tables, build: Build) -> None:
        self._reader, self._build = reader, build
        self._ofs_method = tables.offsets["MethodData::_method"]
        self._keys = history_keys((build.release,), build.is_jvmci)
        self.header = header = _header(tables.offsets, tables.sizes, build)
        require(header.counters + LEN_COUNTERS <= header.size)

    def read(self, address: int, method: int) -> Stored:
        """Raises UnsoundError unless the object is this method's, and its records are valid."""
        reader, header, layout = self._reader, self.header, self._build.layout
        size = reader.number(address + header.len_object, 4)
        len_main = reader.number(address + header.len_main, 4)
        require(header.size + len_main <= size <= LARGEST_PROFILE)
        require(len_main % layout.len_cell == 0)
        # A page that was kept since long ago could point to a class that is gone.
        reader.view.forget(address, size)
        data = reader.data(address, size)
        require(reader.word(address + self._ofs_method) == method)
        areas = checked_areas(data[header.size :], layout, len_main, False, FAST)
        require(not first_fault([*areas.findings, *check_release(areas, self._build.release)]))
        counters = read_counters(data[header.counters :][:LEN_COUNTERS], layout)
        history = data[header.trap_history :][: len(self._keys)]
        return Stored(data, areas, counters, history_from(history, self._keys))


def _header(offsets: Listed, sizes: Listed, build: Build) -> Header:
    if build.jdk >= 27:
        # Its tables give only the object's size. That counts the first cell.
        header = Header.of_variant("jdk27")
        if sizes["MethodData"] != header.size + build.layout.len_cell:
            raise UsageError(
                f"JDK {build.jdk} does not describe its MethodData, and this build's has "
                f"{sizes['MethodData']} bytes; only one of {header.size + 8} is known"
            )
        return header

    def counter(name: str) -> int:
        return offsets.first(f"MethodData::{name}", f"MethodData::_compiler_counters.{name}")

    return Header(
        len_object=offsets["MethodData::_size"],
        counters=counter("_nof_decompiles"),
        trap_history=counter("_trap_hist._array[0]"),
        len_main=offsets["MethodData::_data_size"],
        size=offsets["MethodData::_data[0]"],
    )
