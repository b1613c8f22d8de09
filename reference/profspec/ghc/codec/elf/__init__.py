"""ELF files, `ar` archives, relocations and core dumps, as GHC's rules take them.

Nothing here knows a symbol or a record of GHC's. What other areas need too is in `profspec.native`.
"""
