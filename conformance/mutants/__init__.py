"""Wrong copies of the reference, to measure what the conformance cases catch."""
