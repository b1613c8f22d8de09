"""The formats of one record: a cost centre, a stack, and a closure header or update frame.

A document gives some words twice: as a number, and as *readings* of it, such as `is_caf` or the
eras in a profiling word. A writer takes either, and refuses a document in which they disagree.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, get_args

from msgspec.structs import asdict, replace

from profspec.documents import Document, from_json, refuse
from profspec.errors import UsageError
from profspec.formats import Options, Reading
from profspec.ghc.codec.engine import PLAIN
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.document import CostCentreRecord, Header, StackRecord
from profspec.ghc.model import profiling_word
from profspec.ghc.variants import COMPILED_CAF, RecordType, Target, target_named
from profspec.values.scalars import UInt64
from profspec.values.wording import brief

D = TypeVar("D", bound=Document)


def decode_cost_centre(data: bytes, variant: str | None, options: Options) -> CostCentreRecord:
    target = target_named(variant)
    _require_size(data, target.cost_centre_sizes, "a cost centre", target)
    record = _read(CostCentreRecord, target.cost_centre, data, target)
    return replace(record, **_caf_readings(target, record.is_caf_word or 0))


def encode_cost_centre(record: CostCentreRecord, target: Target) -> bytes:
    word: int | None = record.is_caf_word
    if word is None:
        word = COMPILED_CAF if record.is_caf or record.runtime_sees_caf else 0
    data = PLAIN.write(target.cost_centre, asdict(record) | {"is_caf_word": word})
    readings = _caf_readings(target, word)
    if record.variant not in (None, target.name):
        # What the runtime sees depends on the byte order, so converting may rightly change it.
        del readings["runtime_sees_caf"]
    _require_agreement(record, readings, f"is_caf_word {word} on {target.name}")
    return data


def decode_stack(data: bytes, variant: str | None, options: Options) -> StackRecord:
    target = target_named(variant)
    _require_size(data, [target.stack.size], "a stack", target)
    return _read(StackRecord, target.stack, data, target)


def encode_stack(record: StackRecord, target: Target) -> bytes:
    return PLAIN.write(target.stack, asdict(record))


def decode_header(data: bytes, variant: str | None, options: Options) -> Header:
    target = target_named(variant)
    sizes = [target.header.size, target.update_frame.size]
    _require_size(data, sizes, "a header or an update frame", target)
    if len(data) == target.update_frame.size:
        return _read(Header, target.update_frame, data, target)
    header = _read(Header, target.header, data, target)
    word, profile = _word_of(header, target), options.get("heap_profile")
    return replace(header, **word_reading(target, word, profile))


def word_reading(target: Target, word: int, profile: object) -> dict[str, Any]:
    """The word as this kind of heap profile reads it, under its key. Empty without a profile."""
    if profile is not None and profile not in get_args(profiling_word.HeapProfile):
        choices = ", ".join(get_args(profiling_word.HeapProfile))
        raise UsageError(f"--heap-profile is {brief(profile)}; choose from {choices}")
    return {} if profile is None else {str(profile): _word_readings(target, word)[str(profile)]}


def encode_header(header: Header, target: Target) -> bytes:
    if header.updatee is not None:
        nothing = dict.fromkeys(["word", *get_args(profiling_word.HeapProfile)])
        _require_agreement(header, nothing, "an update frame, whose third word is garbage")
        return PLAIN.write(target.update_frame, asdict(header))
    source = target_named(header.variant or target.name)
    if header.biography and source.word_size != target.word_size:
        # Words of two widths hold the eras in different bits, so the word is made anew from them.
        header = replace(header, word=None)
    word = _word_of(header, target)
    data = PLAIN.write(target.header, asdict(header) | {"word": word})
    _require_agreement(header, _word_readings(target, word), f"the word {word:#x} on {target.name}")
    return data


BY_FORMAT: dict[str, tuple[type[Any], Reading[Any], Callable[[Any, Target], bytes]]] = {
    "ghc-cost-centre": (CostCentreRecord, decode_cost_centre, encode_cost_centre),
    "ghc-stack": (StackRecord, decode_stack, encode_stack),
    "ghc-header": (Header, decode_header, encode_header),
}


def _word_of(header: Header, target: Target) -> int:
    if header.word is not None:
        return header.word
    if life := header.biography:
        bits = profiling_word.ldv_shift(target)
        if max(life.created, life.last_used) >> bits:
            message = f"an era is 2^{bits} or more, too large for {target.name}"
            raise refuse("$.biography", message, "GHC-WRITE-RANGE")
        return profiling_word.from_biography(target, life)
    if header.retainer:
        return header.retainer.set | header.retainer.mark
    return header.era or 0


def _caf_readings(target: Target, word: int) -> dict[str, Any]:
    return {"is_caf": target.is_caf(word), "runtime_sees_caf": target.runtime_sees_caf(word)}


def _word_readings(target: Target, word: int) -> dict[str, Any]:
    return {
        "biography": profiling_word.as_biography(target, word),
        "retainer": profiling_word.as_retainer(word),
        "era": UInt64(word),
    }


def _require_agreement(document: object, readings: dict[str, Any], source: str) -> None:
    for name, derived in readings.items():
        if getattr(document, name) not in (None, derived):
            message = f"this disagrees with {source}; correct one, or leave one out"
            raise refuse(f"$.{name}", message, "GHC-WRITE-AGREE")


def _require_size(data: bytes, sizes: Collection[int], what: str, target: Target) -> None:
    if len(data) not in sizes:
        expected = " or ".join(map(str, sizes))
        message = f"the input has {len(data)} bytes, but {what} on {target.name} has {expected}"
        raise refuse_bytes("GHC-RECORD-SIZE", message, min(len(data), max(sizes)))


def _read(kind: type[D], record: RecordType, data: bytes, target: Target) -> D:
    numbers = {name: str(number) for name, number in PLAIN.read(record, data).items()}
    return from_json({"variant": target.name, **numbers}, kind)
