"""Guessing which JVM wrote some data, and telling the user what was guessed.

`replay_files` and `objects` put that in front of the two readers in `codec`.
"""
