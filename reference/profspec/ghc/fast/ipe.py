"""Reading and writing the entries of `ghc-ipe` by column. The node is left to the plain engine."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, repeat
from operator import attrgetter

from profspec.formats import Options
from profspec.ghc import ipe
from profspec.ghc.codec.image import Image, read_image
from profspec.ghc.codec.ipe_reader import (
    LAYOUTS,
    TEXTS,
    InlineNodeReader,
    NodeReader,
    record_types,
    spelt_number,
)
from profspec.ghc.document import Ipe, Provenance
from profspec.ghc.fast import bulk
from profspec.ghc.fast.bulk import UnusualError
from profspec.ghc.fast.engine import FAST
from profspec.ghc.variants import Target
from profspec.values.scalars import Address, Name

_SPARE_STRINGS = 100
"""How many strings a table may have beyond what its entries could use."""


def decode(data: bytes, variant: str | None, options: Options) -> Ipe:
    return node_reader(read_image(data, "ghc-ipe", variant)).read()


def node_reader(image: Image) -> NodeReader:
    is_inline = LAYOUTS[image.content] == "9.6"
    return (FastInlineNodeReader if is_inline else FastNodeReader)(image, FAST)


def encode(document: Ipe, target: Target) -> bytes:
    try:
        tables = _tables(document, target)
    except UnusualError:
        tables = ipe.tables_of(document, target, FAST)
    return ipe.image_of(document, target, tables)


class FastNodeReader(NodeReader):
    def entries(self, infos: bytes, table: bytes, strings: bytes) -> list[Provenance]:
        with suppress(UnusualError):
            return self._by_column(infos, table, strings)
        return super().entries(infos, table, strings)

    def _by_column(self, infos: bytes, table: bytes, strings: bytes) -> list[Provenance]:
        column = partial(bulk.unpack_column, self.entry_type, table)
        kinds: Iterable[int] = column("closure_type")
        offsets = [column(f"ofs_{name}") for name in TEXTS]
        count = len(table) // self.entry_type.size
        if self.layout != "9.12":
            *texts, digits = self._texts(strings, [*offsets, kinds], count)
            kinds = _numbers(digits)
        else:
            texts = self._texts(strings, offsets, count)
        addresses = map(Address, bulk.unpack_words(self.target, infos))
        return [
            Provenance(
                info=info,
                table_name=table_name,
                closure_type=kind,
                type=type,
                label=label,
                file=file,
                span=span,
            )
            for info, kind, table_name, type, label, file, span in zip(
                addresses, kinds, *texts, strict=True
            )
        ]

    def _texts(
        self, strings: bytes, columns: Sequence[Iterable[int]], count: int
    ) -> list[list[Name]]:
        """The string at each offset. The compiler never points into the middle of one."""
        if strings.count(0) > count * len(columns) + _SPARE_STRINGS:
            raise UnusualError
        names = list(map(Name, strings.split(b"\0")[:-1]))
        texts = _looked_up(columns, names)
        if not self.budget.has_room(chain(*texts), names):
            raise UnusualError
        return texts


class FastInlineNodeReader(FastNodeReader, InlineNodeReader):
    def column(self, entries: bytes, name: str) -> Iterable[int]:
        return bulk.unpack_column(self.entry_type, entries, name)


def _looked_up(columns: Sequence[Iterable[int]], names: list[Name]) -> list[list[Name]]:
    by_start = dict(zip(bulk.string_starts(names), names, strict=False))
    try:
        return [list(map(by_start.__getitem__, column)) for column in columns]
    except KeyError:
        raise UnusualError from None


def _numbers(digits: list[Name]) -> list[int]:
    known = {text: number for text in set(digits) if (number := spelt_number(text)) is not None}
    try:
        return list(map(known.__getitem__, digits))
    except KeyError:
        raise UnusualError from None


def _tables(document: Ipe, target: Target) -> ipe.Tables:
    entries = document.entries
    kinds = [each.closure_type for each in entries]
    texts = {f"ofs_{name}": map(attrgetter(name), entries) for name in TEXTS}
    if document.layout != "9.12":
        # The digits follow the table's name among the strings.
        first = {"ofs_table_name": texts["ofs_table_name"]}
        texts = first | {"closure_type": map(b"%d".__mod__, kinds)} | texts
    rows = zip(*texts.values(), strict=True)
    own = [document.module] if document.layout == "9.6" else [document.module, document.unit]
    strings, offsets = bulk.pack_strings([*own, *chain.from_iterable(rows)])
    columns = {
        name: islice(offsets, at, None, len(texts)) for at, name in enumerate(texts, len(own))
    }
    infos, (_, type) = [each.info for each in entries], record_types(document.layout, target)
    numbers: dict[str, Iterable[int]] = {"info": infos, "closure_type": kinds}
    numbers["ofs_module"] = repeat(offsets[0])
    return ipe.Tables(
        infos=bulk.pack_words(target, infos),
        entries=bulk.pack_columns(type, {**numbers, **columns}),
        strings=strings,
        ofs_module=offsets[0],
        ofs_unit=offsets[len(own) - 1],
    )
