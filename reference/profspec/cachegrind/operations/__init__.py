"""The adapter protocol's questions about geometries, configuration and simulation."""
