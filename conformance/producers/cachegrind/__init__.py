"""Makes the Cachegrind cases: `python -m producers.cachegrind`, in conformance/."""
