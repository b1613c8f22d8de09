"""What the commands need beyond the specification: mostly to get profiles, and to read them."""
