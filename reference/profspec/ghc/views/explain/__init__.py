"""Which bytes are which field, for each format. `fields` makes the spans for all.

Records are found by following pointers, so each format's own reader is run first, as far as it
gets. What it had reached before any fault is then laid out from the layout tables.
"""
