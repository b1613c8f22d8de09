"""From bytes to documents and back. This is the plain engine, and it is normative.

`engine` reads and writes one record. `single_records`, object/, memory/ and `ipe_reader` find the
records of each format, and check them. `image`, `address_space` and elf/ are what they lie in.
"""
