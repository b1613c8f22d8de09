"""Inputs for tests: seeded files, damaged ones, and hypothesis strategies for documents."""
