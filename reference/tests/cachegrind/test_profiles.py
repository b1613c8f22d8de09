"""`cachegrind.out` files of old versions and other tools, and ones with very long names."""

import re
import tracemalloc

import pytest

import profspec
from profspec.cachegrind.codec.out.reader import read
from profspec.cachegrind.views.show import show_profile

NINE = "Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw"
CACHES = "".join(
    f"desc: {level} cache:         {size} B, 64 B, 8-way associative\n"
    for level, size in (("I1", 32768), ("D1", 32768), ("LL", 2097152))
)


def profile(head=CACHES, events=NINE, counts="1000 4 3 200 20 10 100 8 6"):
    return f"{head}cmd: a\nevents: {events}\nfl=a.c\nfn=f\n9 {counts}\nsummary: {counts}\n"


def shown(text):
    return "\n".join(show_profile(read(text.encode()), {}))


def long_names(length, lines):
    body = "".join(f"{line} 1\n" for line in range(lines))
    return f"cmd: a\nevents: Ir\nfl={'a' * length}\nfn=f\n{body}summary: {lines}\n"


def test_l2_is_shown_as_ll():
    old = profile(CACHES.replace("LL", "L2"), NINE.replace("Lm", "2m"))
    assert shown(old).replace("2m", "Lm") == shown(profile())
    assert re.search(r"LL misses: +19 ", shown(old))


@pytest.mark.parametrize(
    "text",
    [profile("desc: Files compared:   a; b\n"), profile(counts="100 0 0 10 -50 0 0 0 0")],
    ids=["described", "negative"],
)
def test_a_difference_has_no_rates(text):
    assert "D1  misses:" in shown(text)
    assert "%" not in shown(text)


def test_only_a_profile_with_no_cache_counters_is_said_to_have_none():
    assert "no cache counters" in shown(profile(events="Ir Bc", counts="5 1"))
    assert "no cache counters" not in shown(profile(events="Ir D1mr", counts="5 1"))


def test_memory_follows_the_file_and_not_name_length_times_lines():
    text = long_names(50_000, 5_000)
    tracemalloc.start()
    try:
        assert profspec.encode(profspec.decode(text.encode())) == text.encode()
        assert len(shown(text)) < 1000
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_document_of_absurd_size_is_refused_but_its_file_is_shown_and_checked():
    text = long_names(150_000, 15_000)
    with pytest.raises(profspec.UsageError, match="limit of 1 GiB"):
        profspec.decode(text.encode())
    assert list(profspec.check(text.encode())) == []
    assert "15,000" in shown(text)
