"""Telling a `-pj` report from other JSON, without parsing it."""

import json
import re

from profspec.formats import HEAD, WHOLE_FILE, Identity, Sliceable

# GHC starts with `program`. A tool that sorts the keys starts with `arguments`.
_START = re.compile(r'\s*\{\s*"(program|arguments)"\s*:')
_MARK = re.compile(r'"rts_arguments"\s*:')


def as_text(data: bytes) -> str:
    """A byte that is not UTF-8 becomes a lone surrogate."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "surrogateescape" if "8" in encoding else "replace")


def bytes_to_identify(head: bytes) -> int:
    text = as_text(head)
    return WHOLE_FILE if _START.match(text) and not _MARK.search(text) else 0


def identify(data: Sliceable) -> Identity | None:
    text = as_text(data[: bytes_to_identify(data[:HEAD]) or HEAD])
    if not (_START.match(text) and _MARK.search(text)):
        return None
    return Identity("ghc-profile", None, ("it is JSON with the keys of GHC's +RTS -pj report",))
