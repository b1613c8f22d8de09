"""The command line: parse arguments, call the library, print.

A command is a function. Its docstring is its help, and its signature states its arguments, with the
marks of `parameters.py`. `main.py` lists each by name, so only the one that is run is imported.
"""
