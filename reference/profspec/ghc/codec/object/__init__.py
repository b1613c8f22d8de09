"""The format `ghc-object`, in three steps.

`members` opens each ELF file of the input. `finder` tells which of its symbols are profiling
records. `reader` reads those, and follows their pointers.
"""
