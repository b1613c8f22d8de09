"""Reading a `ghc-memory` image."""

from profspec.ghc.document import Snapshot
from profspec.ghc.image import Image, read_image
from profspec.ghc.memory import Link
from profspec.ghc.runtime import Tree
from profspec.ghc.snapshot import to_document
from profspec.ghc.variants import Target
from profspec.ghc.walker import Walker


def walk_image(image: Image, walker: Walker) -> Tree:
    return walker.read(Link(image.start, "header.start"), Link(image.cc_list, "header.cc_list"))


def read_tree(data: bytes, variant: str | None = None) -> tuple[Tree, Target]:
    image = read_image(data, "ghc-memory", variant)
    return walk_image(image, Walker(image.memory)), image.memory.target


def decode(data: bytes, variant: str | None = None) -> Snapshot:
    return to_document(*read_tree(data, variant))
