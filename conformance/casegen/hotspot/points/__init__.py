"""Cases that are generated toward cover points. A module that lists some has `points()`."""
