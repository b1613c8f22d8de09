"""The committed GHC cases are what their producer makes from captures and documents."""

from producers.ghc.build import build


def test_cases_are_current_and_none_is_left_over():
    store = build()
    assert store.stale() == []
    saved = {p.relative_to(store.folder).as_posix() for p in store.folder.rglob("*") if p.is_file()}
    others = saved - store.files.keys()
    assert all(name.startswith("captured/") and name.endswith(".o.xz") for name in others)
