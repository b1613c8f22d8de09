"""The normative meaning, with no bytes: which caches are simulated, and how they behave."""
