"""Makes the HotSpot cases: `python -m producers.hotspot`, from the folder conformance/."""
