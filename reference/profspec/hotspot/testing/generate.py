"""Realistic profiles from a seed. The expected document is the one that the bytes are made from."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from profspec.errors import UsageError
from profspec.formats import Fixture, Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo import writer as object_writer
from profspec.hotspot.codec.mdo.header import len_header
from profspec.hotspot.codec.records.positions import sizer, with_answers
from profspec.hotspot.codec.replay import writer as replay_writer
from profspec.hotspot.codec.replay.lines import split_lines
from profspec.hotspot.codec.replay.orig_writer import blank_orig
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.model.names import split_method
from profspec.hotspot.options import stated_layout, stated_names, stated_release
from profspec.hotspot.releases import release_of
from profspec.hotspot.testing.dice import Dice
from profspec.hotspot.testing.sites import REASONS, SiteInventor
from profspec.hotspot.variants import Jvm, RecordLayout, preset
from profspec.values.scalars import Address, Name, UInt64
from profspec.values.seeded import Seeded

DEFAULT_VARIANT = "jdk21"
"""Only one release writes files like this variant's, so they dump as expected with no option."""
LARGEST_OBJECT = 500_000
"""In bytes. A larger profile would need bcis past 65535."""
_CLASSES = (
    "java/lang/String", "java/lang/Integer", "java/lang/Long", "java/util/ArrayList",
    "java/util/HashMap", "java/util/HashMap$Node", "java/util/TreeMap", "[Ljava/lang/Object;",
    "[I", "shop/Order", "shop/Order$Line", "shop/Invoice",
)  # fmt: skip
_METHODS = ("get", "put", "apply", "hashCode", "equals", "total", "next", "visit")
_DESCRIPTORS = ("()I", "(Ljava/lang/Object;)Z", "(ILjava/lang/String;)Ljava/lang/Object;", "(J)V")
_EXPORTS = (
    "can_access_local_variables",
    "can_hotswap_or_post_breakpoint",
    "can_post_on_exceptions",
)
_TEXT_PER_BYTE = 1.1
"""About how long a replay line is for each byte of its cells."""


class Inventor:
    """Makes up profiles in one layout."""

    def __init__(
        self, random: Seeded, variant: str | None, options: Options, is_replay: bool
    ) -> None:
        self.random, self.is_replay = Dice(random), is_replay
        release = stated_release(variant, options)
        usual = release.variant if release else DEFAULT_VARIANT
        self.variant = cast(doc.VariantName, variant or usual)
        self.release = release or release_of(self.variant)
        self.layout: RecordLayout = preset(self.variant).adjusted(stated_layout(options))
        self.is_main_only = is_replay and self.release.is_main_only
        given = stated_names(options)
        limit = 1 << 8 * self.layout.len_cell
        usable = {at: name for at, name in given.items() if 0 < at < limit and at % 4 == 0}
        base = 0x7F3A_1000_0000 % limit
        made = {base + 0x2A8 * i: Name(name.encode()) for i, name in enumerate(_CLASSES)}
        classes: dict[int, Name | None] = {
            at: name for at, name in usable.items() if not split_method(name)
        }
        classes |= {at: name if is_replay else given.get(at) for at, name in made.items()}
        self.classes: list[dict[str, Any]] = [
            {"address": Address(at), "name": name} for at, name in classes.items()
        ]
        run = Name(b"shop/Order total ()I") if is_replay and not self.is_main_only else None
        callee = base - 0x100
        self.callee: dict[str, Any] = {"address": Address(callee), "name": run or given.get(callee)}
        self._blank_orig = blank_orig(self.release, self.layout).hex()
        self._sites = SiteInventor(
            self.random, Jvm((self.release,), self.layout), self.classes, self.callee, is_replay
        )

    def object(self, size: int | None, leading: Sequence[doc.Site] = ()) -> doc.MethodData:
        if size is not None and size > LARGEST_OBJECT:
            raise UsageError(f"one method's profile can be made up to {LARGEST_OBJECT} bytes")
        header = len_header(self.variant)
        body = self._body(700 if size is None else size - header - 100, leading)
        layout = self.layout.for_document
        return doc.MethodData(variant=self.variant, layout=layout, opaque="00" * header, **body)

    def replay(self, size: int | None, leading: Sequence[doc.Site] = ()) -> doc.Replay:
        """The first method fits only this layout. The second begins with the records `leading`."""
        methods = [self._method(0, 200, settling_records(self.layout, self.classes))]
        left = (6000 if size is None else size) - 900
        while left > 0 or (leading and len(methods) < 2):
            wanted = min(self.random.between(20, 1500), max(left, 0))
            methods.append(self._method(len(methods), wanted, leading if len(methods) == 1 else ()))
            left -= int(wanted * _TEXT_PER_BYTE) + len(methods[-1].opaque or "") + 200
        return doc.Replay(
            variant=self.variant,
            candidates=[self.release.name],
            layout=self.layout.for_document,
            version=2 if self.release.has_version_line else None,
            jvmti_exports=dict.fromkeys(_EXPORTS, 0),
            methods=methods,
        )

    def _method(self, number: int, size: int, leading: Sequence[doc.Site]) -> doc.Method:
        random = self.random
        return doc.Method(
            holder=Name(f"shop/Service{number // len(_METHODS)}".encode()),
            name=Name(_METHODS[number % len(_METHODS)].encode()),
            descriptor=Name(random.choice(_DESCRIPTORS).encode()),
            state="immature" if random.one_in(8) else "mature",
            count=random.between(200, 200_000),
            opaque=self._blank_orig,
            **self._body(size, leading),
        )

    def _body(self, size: int, leading: Sequence[doc.Site]) -> dict[str, Any]:
        random, records = self.random, list(leading)
        size_of = sizer(self.layout)
        size -= sum(map(size_of, records))
        bci = records[-1].bci if records else -1
        while size > 0 and bci < 0xFFF0:
            bci += 1 + random.below(4 if size > 20_000 else 12)
            records.append(site := self._sites.site(bci))
            size -= size_of(site)
        self._sites.aim(records, len(leading))
        traps = random.skewed(7)
        body: dict[str, Any] = {
            "counters": doc.Counters(decompiles=random.below(4)),
            "trap_history": {random.choice(REASONS[:-1]): traps} if traps else {},
            "records": with_answers(records, self.layout),
        }
        return body if self.is_main_only else body | self._other_areas(bci)

    def _other_areas(self, last_bci: int) -> dict[str, Any]:
        random = self.random
        traps: list[doc.Slot] = []
        if random.one_in(2):
            traps.append(doc.BitSlot(bci=last_bci + 1, trap=doc.Trap(reason="null_check")))
        if random.one_in(3):
            trap = doc.Trap(reason="class_check", recompiled=True)
            method = doc.Pointer(**self.callee)
            traps.append(doc.SpeculativeSlot(bci=max(last_bci, 0), trap=trap, method=method))
        entered: list[doc.Flag] = ["exception_handler_entered"] if random.one_in(2) else []
        has_handler = self.release.has_handlers and random.one_in(2)
        return {
            "traps": traps,
            "free_slots": random.between(4, 8),
            "arg_info": [UInt64(0)] * random.between(1, 4),
            "parameters": [doc.Argument(slot=0, **self._sites.entry())] * random.below(2),
            "handlers": [doc.Mark(bci=last_bci + 2, flags=entered)] if has_handler else [],
        }


def settling_records(layout: RecordLayout, classes: Sequence[dict[str, Any]]) -> list[doc.Site]:
    """Records that fit no other layout: under any other, a count is read as a tag, and is none."""
    width = layout.type_profile_width
    rows = [doc.Row(**each, count=UInt64(4095 - 256 * i)) for i, each in enumerate(classes[:width])]
    nonprofiled = UInt64(0) if layout.has_nonprofiled_cell else None
    return [
        doc.VirtualCall(bci=1, count=UInt64(255), nonprofiled_count=nonprofiled, receivers=rows),
        doc.Counter(bci=6, count=UInt64(4095)),
    ]


def generate_object(
    random: Seeded, variant: str | None, size: int | None, options: Options
) -> Fixture:
    document = Inventor(random, variant, options, is_replay=False).object(size)
    return Fixture(object_writer.encode(document, engine=FAST), document)


def generate_replay(
    random: Seeded, variant: str | None, size: int | None, options: Options
) -> Fixture:
    document = Inventor(random, variant, options, is_replay=True).replay(size)
    data = replay_text(document)
    return Fixture(data, replace(document, source=list(map(Name, split_lines(data)))))


def replay_text(document: doc.Replay) -> bytes:
    """With the `compile` line that ends every real file."""
    first = document.methods[0]
    last_line = b"compile %b %b %b -1 4\n" % (first.holder, first.name, first.descriptor)
    return replay_writer.encode(document, engine=FAST) + last_line
