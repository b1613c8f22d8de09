"""Checking and merging on numpy arrays. Tests hold the answers equal to the plain engine's."""
