"""The hotspot area."""
