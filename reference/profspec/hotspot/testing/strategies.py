"""Hypothesis strategies for documents. Each is complete: the dump of its bytes, given its variant.

A layout other than the variant's must be given again, as options, to read the bytes back.
"""

from dataclasses import dataclass
from typing import Any, get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.header import header_history_keys, len_header
from profspec.hotspot.codec.records.positions import with_answers
from profspec.hotspot.codec.replay import writer as replay_writer
from profspec.hotspot.codec.replay.lines import split_lines
from profspec.hotspot.codec.replay.orig_writer import blank_orig
from profspec.hotspot.codec.schema import AFTER_MAIN, WITH_CALL_TYPES, WITH_RECEIVERS, Tag
from profspec.hotspot.releases import Release, release_of
from profspec.hotspot.testing.generate import settling_records
from profspec.hotspot.variants import OBJECT_VARIANTS, VARIANTS, RecordLayout, preset
from profspec.values.scalars import Address, Int64, Name, UInt64

_MAIN_TAGS = sorted(set(Tag) - AFTER_MAIN - {Tag.parameters_type})
_BCIS = st.integers(0, 40) | st.integers(0, 0xFFFF)
_WORDS = st.sampled_from(
    ["a/B", "two words", "T$returns 2 items$1", "[[I", "methods", "7", "\\u0041"]
)
_NAMES = (_WORDS | st.text(min_size=1, max_size=8)).map(lambda text: Name(text.encode()))
_CLASSES = _NAMES | st.just(Name(b"@bci a/B run ()V 13 <appendix> argL0 ;"))
_METHODS = st.sampled_from([b"a/B run ()V", b"a/B two words (Lc d;)[I"]).map(Name)


def layouts() -> st.SearchStrategy[doc.Layout]:
    """Every combination of the layout parameters."""
    return st.builds(
        doc.Layout,
        cell_size=st.sampled_from([8, 4]),
        byte_order=st.sampled_from(["little", "big"]),
        nonprofiled_cells=st.sampled_from([0, 1]),
        type_profile_width=st.integers(0, 8),
        bci_profile_width=st.integers(0, 3),
        method_profile_width=st.integers(0, 3),
    )


@st.composite
def objects(
    draw: st.DrawFn, variant: str | None = None, stated: doc.Layout | None = None
) -> doc.MethodData:
    """Documents of MethodData objects, of any variant unless one is given."""
    name: Any = variant or draw(st.sampled_from(OBJECT_VARIANTS))
    drawer = _Drawer(
        release_of(name), preset(name).adjusted(stated or doc.Layout()), is_replay=False
    )
    keys = header_history_keys(name)
    return doc.MethodData(
        variant=name,
        layout=drawer.layout.for_document,
        opaque="00" * len_header(name),
        **drawer.body(draw, keys, []),
    )


@st.composite
def replays(
    draw: st.DrawFn, variant: str | None = None, stated: doc.Layout | None = None
) -> doc.Replay:
    """Documents of replay files. The first method leaves only one type-profile width that fits."""
    name: Any = variant or draw(st.sampled_from(VARIANTS))
    release, layout = release_of(name), preset(name).adjusted(stated or doc.Layout())
    drawer = _Drawer(release, layout, is_replay=True)
    classes = [
        {"address": Address(0x2000_0000 + 8 * i), "name": Name(b"C%d" % i)} for i in range(8)
    ]
    settling = settling_records(layout, classes)
    methods = [
        doc.Method(
            holder=draw(_CLASSES),
            name=draw(_NAMES),
            descriptor=Name(draw(st.sampled_from([b"()V", b"([JLa b;)La/B;"]))),
            state=draw(st.sampled_from(get_args(doc.State))),
            count=draw(st.integers(-(2**31), 2**31 - 1)),
            opaque=blank_orig(release, layout).hex(),
            **drawer.body(draw, release.reasons[:8], [] if index else settling),
        )
        for index in range(draw(st.integers(1, 3)))
    ]
    document = doc.Replay(
        variant=name,
        candidates=[release.name],
        layout=layout.for_document,
        version=2 if release.has_version_line else None,
        methods=methods,
    )
    lines = split_lines(replay_writer.encode(document) + b"compile a/B run ()V -1 4\n")
    return replace(document, source=list(map(Name, lines)))


def counts(len_cell: int) -> st.SearchStrategy[int]:
    """Mostly small, and otherwise at the edges where a reader cuts or saturates."""
    top = 1 << 8 * len_cell
    edges = [
        edge for edge in (2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 5, top - 1) if edge < top
    ]
    return st.integers(0, 200) | st.sampled_from(edges) | st.integers(0, top - 1)


@dataclass(frozen=True)
class _Drawer:
    """Draws the keys of one method's profile, with only values that this JVM can store."""

    release: Release
    layout: RecordLayout
    is_replay: bool

    @property
    def is_main_only(self) -> bool:
        return self.is_replay and self.release.is_main_only

    def body(self, draw: st.DrawFn, keys: Any, leading: list[doc.Site]) -> dict[str, Any]:
        least = leading[-1].bci + 1 if leading else 0
        bcis = sorted(bci for bci in draw(st.sets(_BCIS, max_size=5)) if bci >= least)
        targets = st.sampled_from([None, *bcis])
        records = leading + [self._site(draw, bci, targets) for bci in bcis]
        counters = dict.fromkeys(doc.Counters.__struct_fields__, st.integers(0, 2**32 - 1))
        history = st.dictionaries(st.sampled_from(keys), st.integers(1, 255), max_size=3)
        body = {
            "counters": draw(st.builds(doc.Counters, **counters)),
            "trap_history": draw(history),
            "records": with_answers(records, self.layout),
        }
        if self.is_main_only:
            return body
        num_handlers = _few(draw) if self.release.has_handlers else []
        return body | {
            "traps": [self._slot(draw) for _ in _few(draw)],
            "free_slots": draw(st.integers(0, 7)),
            "arg_info": [self._count(draw) for _ in _few(draw)],
            "parameters": self._arguments(draw),
            "handlers": [doc.Mark(**self._head(draw, draw(_BCIS), True)) for _ in num_handlers],
        }

    def _head(self, draw: st.DrawFn, bci: int, is_handler: bool = False) -> dict[str, Any]:
        names = [f for f in self.release.flags if is_handler or f != "exception_handler_entered"]
        chosen = draw(st.sets(st.sampled_from(names)))
        storable = self.release.reasons[1 : 9 if self.layout.is_wide else 7]
        reasons = st.sampled_from([*storable, "many"])
        trap = draw(st.none() | st.builds(doc.Trap, reason=reasons, recompiled=st.booleans()))
        return {"bci": bci, "flags": [name for name in names if name in chosen], "trap": trap}

    def _count(self, draw: st.DrawFn) -> UInt64:
        return UInt64(draw(counts(self.layout.len_cell)))

    def _site(self, draw: st.DrawFn, bci: int, targets: st.SearchStrategy[Any]) -> doc.Site:
        # In a replay line, tag 1 would end the main area.
        tag = draw(st.sampled_from(_MAIN_TAGS if self.is_replay else [*_MAIN_TAGS, Tag.bit]))
        fields, count = self._head(draw, bci), self._count(draw)
        if tag == Tag.bit:
            return doc.Bit(**fields)
        if tag == Tag.jump:
            return doc.Jump(**fields, taken=count, target=draw(targets))
        if tag == Tag.branch:
            not_taken = self._count(draw)
            return doc.Branch(**fields, taken=count, not_taken=not_taken, target=draw(targets))
        if tag == Tag.multi_branch:
            cases = [doc.Arm(count=self._count(draw), target=draw(targets)) for _ in _few(draw)]
            default = doc.Arm(count=count, target=draw(targets))
            return doc.MultiBranch(**fields, default=default, cases=cases)
        if tag == Tag.ret:
            used = range(draw(st.integers(0, self.layout.bci_profile_width)))
            returns = [doc.Return(bci=draw(_BCIS), count=self._count(draw)) for _ in used]
            return doc.Ret(**fields, count=count, returns=returns)
        return self._call(draw, tag, fields, count)

    def _call(self, draw: st.DrawFn, tag: int, fields: dict[str, Any], count: UInt64) -> doc.Site:
        layout = self.layout
        if tag in WITH_CALL_TYPES:
            fields["arguments"] = self._arguments(draw)
            if not fields["arguments"] or draw(st.booleans()):
                fields["returned"] = doc.TypeEntry(**self._entry(draw))
        if tag not in WITH_RECEIVERS:
            return (doc.Counter if tag == Tag.counter else doc.CallType)(**fields, count=count)
        fields["receivers"] = self._rows(draw, layout.type_profile_width, _CLASSES)
        fields["nonprofiled_count"] = self._count(draw) if layout.has_nonprofiled_cell else None
        if tag == Tag.receiver_type:
            half = 1 << 8 * layout.len_cell - 1
            return doc.ReceiverType(**fields, count=Int64((count + half) % (2 * half) - half))
        names = st.none() if self.is_main_only else _METHODS
        methods = self._rows(draw, layout.method_profile_width, names)
        kind = doc.VirtualCall if tag == Tag.virtual_call else doc.VirtualCallType
        return kind(**fields, count=count, methods=methods)

    def _pointer(
        self, draw: st.DrawFn, names: st.SearchStrategy[Any], may_be_null: bool
    ) -> dict[str, Any]:
        addresses = st.integers(1, 3) | st.integers(1, (1 << 8 * self.layout.len_cell - 2) - 1)
        address = 4 * draw(addresses | st.just(0) if may_be_null else addresses)
        name = draw(names) if address and self.is_replay else None
        return {"address": Address(address), "name": name}

    def _rows(self, draw: st.DrawFn, width: int, names: st.SearchStrategy[Any]) -> list[doc.Row]:
        used = draw(st.integers(0, width))
        return [
            doc.Row(**self._pointer(draw, names, index < used - 1), count=self._count(draw))
            for index in range(used)
        ]

    def _entry(self, draw: st.DrawFn) -> dict[str, Any]:
        status = {"null_seen": draw(st.booleans()), "unknown": draw(st.booleans())}
        return self._pointer(draw, _CLASSES | st.none(), may_be_null=True) | status

    def _arguments(self, draw: st.DrawFn) -> list[doc.Argument]:
        return [
            doc.Argument(slot=draw(st.integers(0, 255)), **self._entry(draw)) for _ in _few(draw)
        ]

    def _slot(self, draw: st.DrawFn) -> doc.Slot:
        head = self._head(draw, draw(_BCIS))
        if draw(st.booleans()):
            return doc.BitSlot(**head)
        method = doc.Pointer(**self._pointer(draw, _METHODS, may_be_null=False))
        return doc.SpeculativeSlot(**head, method=method)


def _few(draw: st.DrawFn) -> range:
    return range(draw(st.integers(0, 2)))
