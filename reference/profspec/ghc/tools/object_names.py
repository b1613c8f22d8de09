"""Guessing from its name that an archive's member is code in a form that cannot be read.

The specification has a reader pass over a Mach-O or COFF object, as it would over any other file.
But a user who asks for an archive's cost centres should not be given only some of them, so the
commands and the library refuse such an archive.
"""

import re

from profspec.ghc.codec.elf.archive import Member
from profspec.ghc.codec.object.members import is_other_code

_OBJECT_NAME = re.compile(r"[._]o$|\.obj$")


def seems_other_code(member: Member) -> bool:
    return is_other_code(member) or bool(_OBJECT_NAME.search(member.name))
