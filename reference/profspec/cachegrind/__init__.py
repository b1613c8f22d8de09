"""The cachegrind area."""
