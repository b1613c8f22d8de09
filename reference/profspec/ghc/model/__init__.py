"""What the data means, with no bytes: the profiling word, symbols, and the tree as values."""
