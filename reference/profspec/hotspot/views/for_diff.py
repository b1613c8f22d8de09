"""Documents as `diff` compares them: without what differs by chance between two runs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from profspec.documents import Record, to_text
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.codec.records.history import LEN_COUNTERS
from profspec.hotspot.codec.replay.lines import PROFILE, kind_of, trimmed
from profspec.hotspot.codec.replay.orig import LONG_FROM
from profspec.values.scalars import Int64, Json, Name, Scalar

LAYOUT_KEYS = ("layout", "position", "size", "free_slots", "opaque")
_IN_A_PROFILE = {"records": ["bci"], "traps": ["bci"], "returns": ["bci"], "receivers": ["name"]}
OBJECT_IDENTITIES = _IN_A_PROFILE | {"methods": ["name"]}
REPLAY_IDENTITIES = _IN_A_PROFILE | {
    "methods": ["holder", "name", "descriptor"],
    "other_lines": ["subject"],
    "undecided_counters": ["subject"],
}
P = TypeVar("P", bound=doc.Pointer)
B = TypeVar("B", doc.MethodData, doc.Method)
_ADDRESS = re.compile(rb"(?<=[+/.@])0x[0-9a-fA-F]{8,16}\b")
_OLD_SUFFIX = re.compile(rb"((?:\$\$Lambda\$\d+|Form\$\w{1,40}|InjectedInvoker)/)\d+\b")
"""Up to JDK 14, a class that the JVM spun has a hash code after its name."""
_FIELD = re.compile(rb"(?:\S++\s*+){0,3}")
_UP_TO_A_NUMBER = re.compile(rb"(?:(?!-?\d++(?!\S))\S++\s*+)*+")
_UNNAMED = Name(b"(unnamed)")
_IN_OTHER_KEYS = (PROFILE, b"version", b"JvmtiExport")


class _Words(bytes, Scalar):
    """The end of a line. Most equal the other file's, so it is split only if it does not."""

    __slots__ = ()

    def to_json(self) -> Json:
        # A string constant stays one word.
        names, quote, text = self.partition(b'"')
        return list(map(Name, names.split() + ([quote + text] if quote else [])))


class OtherLine(Record, frozen=True, kw_only=True):
    """A line that holds no profile: what it is about, and what it says of that."""

    subject: Name
    words: _Words


def of_object(document: doc.MethodData) -> doc.MethodData:
    return _Pointers({}, keeps_unnamed=True).body(document)


def of_replay(document: doc.Replay) -> dict[str, object]:
    # JDK 8 gives no name to a class in a type entry. A class has one address in the whole file,
    # so a receiver row elsewhere may supply the name.
    pointers = (each for method in document.methods for each in pointers_in(method))
    named = _Pointers({p.address: p.name for p in pointers if p.address and p.name}, False)
    methods = [_method(named.body(each)) for each in document.methods]
    return {
        "jvmti_exports": document.jvmti_exports,
        "methods": list(_twins_in_order(methods)),
        "undecided_counters": _undecided_counters(methods),
        "other_lines": sorted(_other_lines(document.source), key=attrgetter("subject", "words")),
    }


def without_addresses(name: bytes) -> Name:
    # Looking for a literal is far quicker than the patterns, and few names have these.
    if b"0x" in name:
        name = _ADDRESS.sub(b"*", name)
    if b"$" in name or b"Invoker" in name:
        name = _OLD_SUFFIX.sub(rb"\1*", name)
    return Name(name)


class _Pointers:
    """Gives each pointer by its name. A bare object's pointer may have only its address."""

    def __init__(self, names: Mapping[Any, Name], keeps_unnamed: bool) -> None:
        self._names = {address: without_addresses(name) for address, name in names.items()}
        self._keeps_unnamed = keeps_unnamed
        self._without_addresses = cache(without_addresses)

    def body(self, body: B) -> B:
        traps = [
            replace(slot, method=self._pointer(slot.method))
            if isinstance(slot, doc.SpeculativeSlot)
            else slot
            for slot in body.traps
        ]
        return replace(
            body,
            records=[self._site(record) for record in body.records],
            traps=sorted(traps, key=lambda slot: (slot.bci, to_text(slot))),
            parameters=list(map(self._pointer, body.parameters)),
        )

    def _site(self, site: doc.Site) -> doc.Site:
        site = replace(site, profile=None)
        if len(site.flags) > 1:
            site = replace(site, flags=sorted(site.flags, key=str))
        if type(site) in doc.WITH_POINTERS:
            return self._with_pointers(site)
        if type(site) is doc.Ret:
            used = (row for row in site.returns if row != doc.Return())
            return replace(site, returns=sorted(used, key=to_text))
        return site

    def _with_pointers(self, site: doc.Site) -> doc.Site:
        if isinstance(site, (doc.CallType, doc.VirtualCallType)):
            arguments = list(map(self._pointer, site.arguments))
            returned = site.returned and self._pointer(site.returned)
            site = replace(site, arguments=arguments, returned=returned)
        if isinstance(site, doc.VirtualCall) and site.methods:
            site = replace(site, methods=self._rows(site.methods))
        if isinstance(site, (doc.VirtualCall, doc.ReceiverType)):
            missed = site.nonprofiled_count or None
            site = replace(site, receivers=self._rows(site.receivers), nonprofiled_count=missed)
            if missed and type(site) is doc.ReceiverType and not site.count:
                # From JDK 22, `count` holds what `nonprofiled_count` did. Give both that form.
                site = replace(site, count=Int64(missed), nonprofiled_count=None)
        return site

    def _rows(self, rows: list[doc.Row]) -> list[doc.Row]:
        used = [self._pointer(row) for row in rows if row.address or row.name or row.count]
        return sorted(used, key=attrgetter("count"), reverse=True) if len(used) > 1 else used

    def _pointer(self, pointer: P) -> P:
        if getattr(pointer, "unknown", False):
            return replace(pointer, address=None, name=None)
        if pointer.name is not None:
            return replace(pointer, address=None, name=self._without_addresses(pointer.name))
        if not pointer.address:
            return replace(pointer, address=None)
        if self._keeps_unnamed:
            return replace(pointer, address=None, name=Name(hex(pointer.address).encode()))
        return replace(pointer, address=None, name=self._names.get(pointer.address, _UNNAMED))


def _method(method: doc.Method) -> doc.Method:
    return replace(
        method,
        holder=without_addresses(method.holder),
        descriptor=without_addresses(method.descriptor),
        code=UNSET,
        # A line of JDK 8 or jhsdb has no `arg_info`. That should equal the usual one, of zeros.
        arg_info=method.arg_info if any(method.arg_info or ()) else None,
    )


def _twins_in_order(methods: list[doc.Method]) -> Iterator[doc.Method]:
    """Methods of two hidden classes can have one name. Their counts put them in order."""
    for _, group in groupby(sorted(methods, key=_title), _title):
        twins = list(group)
        if len(twins) > 1:
            twins.sort(key=lambda each: (each.count or 0, to_text(replace(each, opaque=None))))
        yield from twins


def _title(method: doc.Method) -> bytes:
    return b" ".join([method.holder, method.name, method.descriptor])


def _undecided_counters(methods: list[doc.Method]) -> list[OtherLine]:
    """If a file may be of JDK 11 or 17, its counters stay in `opaque`, which `diff` ignores."""
    origs = ((each, bytes.fromhex(each.opaque or "")) for each in _twins_in_order(methods))
    return [
        OtherLine(subject=Name(_title(method)), words=_Words(orig[:LEN_COUNTERS].hex().encode()))
        for method, orig in origs
        if method.counters is None and len(orig) < LONG_FROM and any(orig[:LEN_COUNTERS])
    ]


def _other_lines(lines: Sequence[bytes]) -> Iterator[OtherLine]:
    for line in filter(None, map(trimmed, lines)):
        if (kind := kind_of(line)) in _IN_OTHER_KEYS:
            continue
        # A string constant keeps anything in it that looks like an address.
        names, quote, text = line.partition(b'"')
        names = without_addresses(names)
        subject = (_FIELD if kind == b"staticfield" else _UP_TO_A_NUMBER).match(names)
        end = subject.end() if subject else 0
        words, rest = names[:end].split(), names[end:] + quote + text
        if quote and end == len(names) and (kind != b"staticfield" or len(words) < 3):
            words, rest = [*words, rest], b""
        yield OtherLine(subject=Name(b" ".join(words)), words=_Words(rest))
