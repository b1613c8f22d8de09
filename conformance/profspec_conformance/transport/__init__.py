"""Getting a question to the user's program and its reply back, however the program misbehaves.

There are two ways, both behind `implementation.Implementation`: a `conversation` in JSON lines with
one process, or a `one_shot` command for each question. Nothing here knows the right answer.
"""
