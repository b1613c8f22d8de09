"""The profiling word: its three readings, and each way in which GHC sets it.

It is the third word of a closure's header, and what it holds depends on the kind of heap profile.
Under `-hb` it holds two *eras* (numbers of heap censuses): of the closure's birth, and of its last
use. GHC calls that LDV, for lag, drag and void. Under `-hr` it points at a set of retainers. Under
`-he` it holds `user_era`, a counter that the program controls.

A function that may store nothing takes the word as it was, and returns it as it is afterwards.
"""

from typing import Literal

from profspec.ghc.document import Biography, Retainer
from profspec.ghc.variants import Target
from profspec.values.scalars import Address

HeapProfile = Literal["biography", "retainer", "era"]
"""+RTS -hb, -hr and -he."""


def ldv_shift(target: Target) -> int:
    """How many bits each of the two eras has."""
    return {8: 30, 4: 15}[target.word_size]


def as_biography(target: Target, word: int) -> Biography:
    rest, last_used = divmod(word, 1 << ldv_shift(target))
    state, created = divmod(rest, 1 << ldv_shift(target))
    return Biography(created=created, is_used=bool(state & 1), last_used=last_used)


def from_biography(target: Target, life: Biography) -> int:
    return (life.is_used << ldv_shift(target) | life.created) << ldv_shift(target) | life.last_used


def as_retainer(word: int) -> Retainer:
    return Retainer(set=Address(word & ~1), mark=bool(word & 1))


def ldv_record_create(target: Target, era: int) -> int:
    """`ldvRecordCreate`, up to GHC 9.8: born in `era` and not yet used."""
    return era << ldv_shift(target) & target.word_mask


def dynamic_word(target: Target, era: int, user_era: int = 0) -> int:
    """The word of `dynProfHdr`. Its code has no branch: if both counters are set, it ORs them."""
    return ldv_record_create(target, era) | user_era


def prof_header_create(target: Target, word: int, era: int, user_era: int) -> int:
    """`profHeaderCreate`, from GHC 9.10."""
    return ldv_record_create(target, era) if era else user_era or word


def runtime_create(
    target: Target, word: int, era: int, user_era: int, profile: HeapProfile | None
) -> int:
    """What the runtime's C code stores from GHC 9.10. The kind of heap profile alone decides."""
    stored = {"biography": ldv_record_create(target, era), "retainer": 0, "era": user_era}
    return stored[profile] if profile else word


def ldv_enter(target: Target, word: int, era: int) -> int:
    """`ldvEnter`: keep the era of birth, and mark the closure as used in `era`."""
    if era == 0:
        return word
    born = as_biography(target, word).created
    return from_biography(target, Biography(created=born, is_used=True)) | era
