"""Open64 feedback files."""
