"""Normative meaning, on documents and with no bytes: merging runs, and filling value tables."""
