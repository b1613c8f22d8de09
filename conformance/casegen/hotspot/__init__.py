"""Makes the HotSpot cases: `python -m casegen.hotspot`, from the folder conformance/."""
