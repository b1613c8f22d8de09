"""The text of a `+RTS -pj` report.

A report nests once for each level of its tree, which can be thousands deep. JSON libraries recurse,
so the nesting is written and read by hand, and a library does the rest.
"""
