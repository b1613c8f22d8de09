"""A misreading finds its code by name and syntax, never by text."""

import ast

import pytest

from mutants import edits
from mutants.settings import Edit
from profspec.errors import UsageError

SOURCE = """
LIMIT = 10

def other(size):
    return size > LIMIT

class Reader:
    def read(self, size):
        if (
            size  # A comment changes nothing.
            > LIMIT
        ):
            raise ValueError
        return size
"""


def edited(at, **change):
    module = ast.parse(SOURCE)
    edits.apply(Edit(at=f"m:{at}", **change), module)
    names = {}
    exec(ast.unparse(module), names)
    return names


@pytest.mark.parametrize(
    ("change", "size", "result"),
    [
        ({"old": "size>LIMIT", "new": "False"}, 11, 11),
        ({"old": "if size > LIMIT: raise ValueError", "new": ""}, 11, 11),
        ({"old": "raise ValueError", "new": "size -= 5\nsize *= 2"}, 11, 12),
        ({"new": "size %= 4"}, 11, 3),
    ],
)
def test_only_the_named_function_changes(change, size, result):
    names = edited("Reader.read", **change)
    assert (names["Reader"]().read(size), names["other"](size)) == (result, True)


def test_a_constant():
    assert edited("LIMIT", old="10", new="11")["LIMIT"] == 11


@pytest.mark.parametrize(
    ("at", "old", "words"),
    [
        ("Reader.write", "size", "there is no m:Reader.write"),
        ("Reader.read", "size >= LIMIT", "0 times, not 1"),
        ("Reader.read", "size", "2 times, not 1"),
        ("LIMIT", None, "is no function"),
    ],
)
def test_a_stale_edit_is_refused(at, old, words):
    with pytest.raises(UsageError, match=words):
        edited(at, old=old, new="0")
