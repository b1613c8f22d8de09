"""Real objects, which `profspec hotspot profile` copied out of running JVMs.

`host` runs a JVM to read. `harvest` picks a few of its thousands of objects, and keeps what the
JVM printed of each. `cases` makes cases of those.
"""
