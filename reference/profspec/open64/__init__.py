"""Open64 feedback files: `reader.decode`, `writer.encode`, `check.check`, `check.read_arrays`."""
