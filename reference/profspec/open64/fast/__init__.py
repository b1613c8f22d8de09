"""Reading, writing, checking and merging on numpy arrays, with the plain engine's answers."""
