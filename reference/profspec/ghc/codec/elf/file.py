"""An ELF file of one of the four targets, whose faults break GHC's rules."""

from profspec.formats import Sliceable
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.variants import Target, target_named
from profspec.native.elf import ElfFile, Machine

TARGETS = {
    Machine("EM_X86_64", 8, "little"): "x86_64",
    Machine("EM_386", 4, "little"): "i386",
    Machine("EM_ARM", 4, "little"): "armhf",
    Machine("EM_S390", 8, "big"): "s390x",
}


class AnyElf(ElfFile):
    """Of any machine."""

    rule = "GHC-ELF"
    limit_rule = "GHC-LIMIT"

    @staticmethod
    def describe(data: Sliceable) -> str:
        if archive.is_archive(data[: len(archive.MAGIC)]):
            return "is an `ar` archive, which `profspec dump` reads"
        return ElfFile.describe(data)


class Elf(AnyElf):
    def __init__(self, data: Sliceable, archive_size: int = 0) -> None:
        super().__init__(data, archive_size)
        if self.machine not in TARGETS:
            message = f"the file is for {self.machine}, expected {', '.join(TARGETS.values())}"
            raise refuse_bytes("GHC-ELF-TARGET", message, 18)
        self.target: Target = target_named(TARGETS[self.machine])
