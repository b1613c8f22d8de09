"""Makes the Open64 cases: run `python -m producers.open64` in conformance/."""
