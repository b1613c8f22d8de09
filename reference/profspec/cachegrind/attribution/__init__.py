"""From the counters of each instruction to those of each file, function and line.

A log made with `-v -v` says where each *object*, the program or a library, was loaded. An
instruction's address, less that object's *bias*, is its address in the object's file. There the
symbols give its function and DWARF its line.

    profile.py   follows the loads and unloads, and adds up the lines. Start here.
    objects.py   one object: its files, what ran in it, and the place of each instruction
    naming.py    the names and lines that Valgrind would choose
    fit.py       whether a file still holds the code that ran

None of this is normative.
"""
