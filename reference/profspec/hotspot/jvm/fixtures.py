"""A JVM's raw objects as a folder of `hotspot-mdo` files, with the names that they point to."""

import re
from collections.abc import Iterator

from profspec.documents import to_text
from profspec.hotspot.codec.records.addresses import pointers_in
from profspec.hotspot.jvm.profiles import Profiles
from profspec.hotspot.variants import preset

NAMES = "names.json"
_NOT_PORTABLE = re.compile(r"[^A-Za-z0-9._-]+")
_LONGEST_NAME = 150


def files_of(profiles: Profiles) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. The number in a name is the method's index in the document."""
    methods = profiles.document.methods
    digits = len(str(len(methods)))
    for index, (method, data) in enumerate(zip(methods, profiles.objects, strict=True)):
        name = _NOT_PORTABLE.sub("_", f"{method.holder}.{method.name}".replace("/", "."))
        yield f"{index:0{digits}}-{name[-_LONGEST_NAME:]}.mdo", data
    pointers = (each for method in methods for each in pointers_in(method))
    names = {each.address: each.name for each in pointers if each.address and each.name}
    yield NAMES, to_text({hex(at): names[at] for at in sorted(names)}, indent=2) + b"\n"


def reading_options(profiles: Profiles) -> str | None:
    """What a command has to be told to read the objects. None if no variant has their header."""
    if (variant := profiles.object_variant) is None:
        return None
    real, usual = profiles.document.layout, preset(variant).for_document
    unusual = (key for key in real.__struct_fields__ if getattr(real, key) != getattr(usual, key))
    options = (f"--{key.replace('_', '-')} {getattr(real, key)}" for key in unusual)
    return " ".join([f"--variant {variant}", *options])
