"""The fast engine, which reads or writes a whole record with `struct`.

A record's layout depends on widths that the layout tables do not cover. So `tracing` watches the
generated reader read one made-up record of each kind, and `reading` and `writing` repeat what it
did. `engine` offers the two in place of the generated classes.
"""
