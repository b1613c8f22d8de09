"""The single records: a cost centre, a stack, and a closure header or update frame."""

from collections.abc import Collection
from typing import Any, TypeVar, get_args

from msgspec.structs import asdict, replace

from profspec.documents import Document, from_json, refuse
from profspec.errors import UsageError
from profspec.ghc import words
from profspec.ghc.document import CostCentreRecord, Header, StackRecord
from profspec.ghc.faults import refuse_bytes
from profspec.ghc.variants import COMPILED_CAF, Codec, Target, target_named
from profspec.values.scalars import UInt64
from profspec.values.wording import brief

D = TypeVar("D", bound=Document)


def decode_cost_centre(data: bytes, target: Target) -> CostCentreRecord:
    _require_size(data, target.cost_centre_sizes, "a cost centre", target)
    record = _read(CostCentreRecord, target.cost_centre, data, target)
    return replace(record, **_caf_views(target, record.is_caf_word or 0))


def encode_cost_centre(record: CostCentreRecord, target: Target) -> bytes:
    word: int | None = record.is_caf_word
    if word is None:
        word = COMPILED_CAF if record.is_caf or record.runtime_sees_caf else 0
    data = target.cost_centre.write(asdict(record) | {"is_caf_word": word})
    views = _caf_views(target, word)
    if record.variant not in (None, target.name):
        # What the runtime sees is a fact about the target, and not data that converting loses.
        del views["runtime_sees_caf"]
    _require_agreement(record, views, f"is_caf_word {word} on {target.name}")
    return data


def decode_stack(data: bytes, target: Target) -> StackRecord:
    _require_size(data, [target.stack.size], "a stack", target)
    return _read(StackRecord, target.stack, data, target)


def encode_stack(record: StackRecord, target: Target) -> bytes:
    return target.stack.write(asdict(record))


def decode_header(data: bytes, target: Target, profile: object = None) -> Header:
    """`profile` is the kind of heap profile that was on, if the word is to be interpreted."""
    sizes = [target.header.size, target.update_frame.size]
    _require_size(data, sizes, "a header or an update frame", target)
    if len(data) == target.update_frame.size:
        return _read(Header, target.update_frame, data, target)
    header = _read(Header, target.header, data, target)
    return replace(header, **word_views(target, _word_of(header, target), profile))


def word_views(target: Target, word: int, profile: object) -> dict[str, Any]:
    """The document's key that interprets the word under a kind of heap profile, if any."""
    if profile is not None and profile not in get_args(words.HeapProfile):
        choices = ", ".join(get_args(words.HeapProfile))
        raise UsageError(f"--heap-profile is {brief(profile)}; choose from {choices}")
    return {name: view for name, view in _all_views(target, word).items() if name == profile}


def encode_header(header: Header, target: Target) -> bytes:
    if header.updatee is not None:
        nothing = dict.fromkeys(["word", *get_args(words.HeapProfile)])
        _require_agreement(header, nothing, "an update frame, whose third word is garbage")
        return target.update_frame.write(asdict(header))
    if (
        header.biography
        and target_named(header.variant or target.name).word_size != target.word_size
    ):
        # The eras are the data, and they lie elsewhere in a word of another width.
        header = replace(header, word=None)
    word = _word_of(header, target)
    data = target.header.write(asdict(header) | {"word": word})
    _require_agreement(header, _all_views(target, word), f"the word {word:#x} on {target.name}")
    return data


def _word_of(header: Header, target: Target) -> int:
    if header.word is not None:
        return header.word
    if life := header.biography:
        if max(life.created, life.last_used) >> words.ldv_shift(target):
            message = f"an era is 2^{words.ldv_shift(target)} or more, too large for {target.name}"
            raise refuse("$.biography", message, "GHC-WRITE-RANGE")
        return words.from_biography(target, life)
    if header.retainer:
        return header.retainer.set | header.retainer.mark
    return header.era or 0


def _caf_views(target: Target, word: int) -> dict[str, Any]:
    return {"is_caf": target.is_caf(word), "runtime_sees_caf": target.runtime_sees_caf(word)}


def _all_views(target: Target, word: int) -> dict[str, Any]:
    return {
        "biography": words.as_biography(target, word),
        "retainer": words.as_retainer(word),
        "era": UInt64(word),
    }


def _require_agreement(document: object, views: dict[str, Any], source: str) -> None:
    for name, derived in views.items():
        if getattr(document, name) not in (None, derived):
            message = f"this disagrees with {source}; correct one, or leave one out"
            raise refuse(f"$.{name}", message, "GHC-WRITE-AGREE")


def _require_size(data: bytes, sizes: Collection[int], what: str, target: Target) -> None:
    if len(data) not in sizes:
        expected = " or ".join(map(str, sizes))
        message = f"the input has {len(data)} bytes, but {what} on {target.name} has {expected}"
        raise refuse_bytes("GHC-RECORD-SIZE", message, min(len(data), max(sizes)))


def _read(kind: type[D], codec: Codec, data: bytes, target: Target) -> D:
    numbers = {name: str(number) for name, number in codec.read(data).items()}
    return from_json({"variant": target.name, **numbers}, kind)
