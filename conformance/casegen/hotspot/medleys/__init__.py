"""Seeded random cases, which combine features that nobody thought to combine.

Values come from small alphabets, so that repeats, ties and near misses are frequent. Each case is
drawn from its own name. A change to an alphabet changes the cases that use it, whose names are
permanent, so add a new family instead. The answers come from `model/`.

`profiles`, `storing`, `spelling` and `text` draw and store things. The other modules add cases.
"""
