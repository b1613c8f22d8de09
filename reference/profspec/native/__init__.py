"""Native programs on Linux: their ELF files, their memory and their debug files. It knows no area.

`Core.open(path)` and `LiveProcess(pid)` both give a `ProcessView`. Start at `process.py`.

    with LiveProcess(pid) as view:                  # or: with Core.open(path) as view:
        file = view.file_named("libjvm.so")         # or view.executable; None if not mapped
        library = view.load(file)                   # .elf and .bias; never another build
        address = library.address(b"gHotSpotVMStructs")
        data = view.peek(address, 8)                # short where memory is missing
        pointer = view.machine.number(data)
        view.forget()                               # the next reads see a running process afresh
        debug = find_debug_file(library.elf, file.path, root=view.root)

If `load` finds no file for a core, `view.supply(file, path)` takes the user's copy. After a short
read, a core's `missing_files` may say why. With the executable in hand, use
`view.program_bias(elf)`, `has_build_id_of` and `laid_over`, which read no other file.

`line_tables.py` reads source lines from DWARF, and `demangling.py` makes names readable.

A damaged file raises InvalidInputError, under `errors.NO_RULE` unless a subclass of `ElfFile`
names a rule. All else is a UsageError, whose one line says what to do.
"""
