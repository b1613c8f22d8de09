"""Cheap looks at a file's head, so that a file of another area loads no reader of this one."""

import re

UTF_16 = rb"\xff\xfe|\xfe\xff|\0?(?:[ -~]\0){8}"
"""How text in UTF-16 begins: with a byte-order mark, or with a zero beside each character."""
_REPLAY_LINE = (
    rb"(?:\A|[\r\n])(?:\xef\xbb\xbf)?[ \t]*+"
    rb"(?:ciMethodData[ \t]|JvmtiExport \w+ \d|ciInstanceKlass \S|# \d+ ciObject found)"
)
_BARE_VERSION = rb"version \d\r?\n"


def starts_like_replay(head: bytes) -> bool:
    # A file that was saved as UTF-16 is claimed too, so that the reader can say what is wrong.
    if re.match(UTF_16, head):
        head = head.lstrip(b"\xff\xfe").replace(b"\0", b"")
    return b"\0" not in head[:256] and bool(
        re.search(_REPLAY_LINE, head) or re.fullmatch(_BARE_VERSION, head)
    )


def starts_like_object(head: bytes) -> bool:
    """An object has no signature, but its header gives its size, and no object is very large."""
    from profspec.schema import layouts

    for table in layouts.load("hotspot_method_data").variants.values():
        header = table.types["object_header"]
        if header.size < table.integer(head, header.fields["len_object"]) < 2**24:
            return True
    return False
