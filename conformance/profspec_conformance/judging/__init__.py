"""Deciding which cases to ask, whether each reply is right, and which failures were expected."""
