"""Explaining failures: the likeliest rule, the bytes at fault, and smaller inputs that fail."""
