"""Whole traces: choosing the reader of their lines, checking them and writing them."""
