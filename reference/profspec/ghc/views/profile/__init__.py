"""`show`, `diff` and `ghc fold` for a `-pj` report. Start at `costs.py`."""
