"""The protocol's operations on feedback files: lookup, fill-value, fill-top and merge."""
