"""Hypothesis strategies for any format, for testing your own reader or writer."""

from hypothesis import strategies as st

from profspec import api, registry
from profspec.documents import to_json
from profspec.values.scalars import Json


def documents(format: str, variant: str | None = None) -> st.SearchStrategy[Json]:
    """Complete documents, as plain JSON values. Any variant, unless one is given."""
    return registry.find_format(format, variant).strategy()(variant).map(to_json)


def files(format: str, variant: str | None = None) -> st.SearchStrategy[tuple[bytes, Json]]:
    """Valid files, each with the document that it was built from."""
    typed = registry.find_format(format, variant).strategy()(variant)
    return typed.map(lambda document: (api.encode(document), to_json(document)))
