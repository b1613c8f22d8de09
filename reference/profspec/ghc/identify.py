"""Telling an ELF file, an archive or a memory image, and its target."""

from profspec.formats import Identity


def identify_object(data: bytes) -> Identity:
    from profspec.ghc.objects import elf_members, inside, open_object

    for member in elf_members(data):
        with inside(member):
            elf = open_object(member.data, None)
        kind = {"ET_REL": "object", "ET_EXEC": "executable"}.get(elf.kind, "executable or library")
        what = (
            f"an archive whose first ELF member is {member.name}"
            if member.offset
            else f"an ELF {kind}"
        )
        reasons = [f"it is {what}", f"the ELF header names the machine {elf.header.e_machine}"]
        if b"registerCcList\0" in data or b"CC_LIST\0" in data:
            reasons.append("it names the symbols through which GHC registers cost centres")
        else:
            reasons.append("it names no symbol of GHC's profiler: it is not profiled, or stripped")
        return Identity("ghc-object", elf.target.name, tuple(reasons))
    return Identity("ghc-object", None, ("it is an archive with no members",))


def identify_image(data: bytes) -> Identity:
    from profspec.ghc.image import format_of, read_header

    header = read_header(data)
    reasons = (
        "it starts with the magic of profspec's memory image",
        f"its header says {header.content.name}, for {header.target.name}",
    )
    return Identity(format_of(header), header.target.name, reasons)
