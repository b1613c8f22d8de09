"""ELF files, `ar` archives and core dumps in general.

Nothing here knows a symbol or a record of GHC's. All that it takes from this area is the four
targets, the limits, and the ids of the rules under which it refuses a file.
"""
