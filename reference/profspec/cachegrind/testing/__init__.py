"""Inputs for testing other implementations: seeded, damaged, or drawn by hypothesis."""
