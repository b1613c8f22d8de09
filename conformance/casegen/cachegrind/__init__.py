"""Makes the Cachegrind cases: `python -m casegen.cachegrind`, in conformance/."""
