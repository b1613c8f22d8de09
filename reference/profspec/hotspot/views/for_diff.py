"""Documents as `diff` compares them: without what differs by chance between two runs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from profspec.documents import Record, to_text
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.codec.records.history import LEN_COUNTERS
from profspec.hotspot.codec.replay.lines import PROFILE, kind_of, trimmed
from profspec.hotspot.codec.replay.orig import LONG_FROM
from profspec.values.scalars import Int64, Name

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
_UNNAMED = Name(b"(unnamed)")
_IN_OTHER_KEYS = (PROFILE, b"version", b"JvmtiExport")


class OtherLine(Record, frozen=True, kw_only=True):
    """A line that holds no profile: what it is about, and what it says of that."""

    subject: Name
    words: list[Name]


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
        "other_lines": sorted(_other_lines(document.source), key=to_text),
    }


def without_addresses(name: bytes) -> Name:
    return Name(_OLD_SUFFIX.sub(rb"\1*", _ADDRESS.sub(b"*", name)))


class _Pointers:
    """Gives each pointer by its name. A bare object's pointer may have only its address."""

    def __init__(self, names: Mapping[Any, Name], keeps_unnamed: bool) -> None:
        self._names = {address: without_addresses(name) for address, name in names.items()}
        self._keeps_unnamed = keeps_unnamed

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
        fields = asdict(site)
        changes: dict[str, Any] = {"profile": None, "flags": sorted(site.flags, key=str)}
        for key in fields.keys() & {"receivers", "methods"}:
            rows = (row for row in fields[key] if row.address or row.name or row.count)
            changes[key] = sorted(map(self._pointer, rows), key=lambda row: -row.count)
        if "arguments" in fields:
            changes["arguments"] = list(map(self._pointer, fields["arguments"]))
            changes["returned"] = fields["returned"] and self._pointer(fields["returned"])
        if isinstance(site, doc.Ret):
            used = (row for row in site.returns if row != doc.Return())
            changes["returns"] = sorted(used, key=to_text)
        if fields.get("nonprofiled_count") == 0:
            changes["nonprofiled_count"] = None
        elif isinstance(site, doc.ReceiverType) and site.nonprofiled_count and not site.count:
            # From JDK 22, `count` holds what `nonprofiled_count` did. Give both that form.
            changes |= {"count": Int64(site.nonprofiled_count), "nonprofiled_count": None}
        return replace(site, **changes)

    def _pointer(self, pointer: P) -> P:
        if getattr(pointer, "unknown", False):
            return replace(pointer, address=None, name=None)
        if pointer.name is not None:
            return replace(pointer, address=None, name=without_addresses(pointer.name))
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
        OtherLine(subject=Name(_title(method)), words=[Name(orig[:LEN_COUNTERS].hex().encode())])
        for method, orig in origs
        if method.counters is None and len(orig) < LONG_FROM and any(orig[:LEN_COUNTERS])
    ]


def _other_lines(lines: Sequence[bytes]) -> Iterator[OtherLine]:
    for line in filter(None, map(trimmed, lines)):
        if (kind := kind_of(line)) in _IN_OTHER_KEYS:
            continue
        # A string constant stays one word, and keeps anything in it that looks like an address.
        names, quote, text = line.partition(b'"')
        words = without_addresses(names).split() + ([quote + text] if quote else [])
        end = 3 if kind == b"staticfield" else len(list(takewhile(_is_no_number, words)))
        yield OtherLine(subject=Name(b" ".join(words[:end])), words=list(map(Name, words[end:])))


def _is_no_number(word: bytes) -> bool:
    return not word.removeprefix(b"-").isdigit()
