"""Differential fuzzing: generated inputs, judged by the reference, shrunk and saved."""
