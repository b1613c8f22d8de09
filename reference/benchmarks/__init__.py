"""Benchmarks. Each is a module to run; it prints ratios to a peer measured in the same run."""
