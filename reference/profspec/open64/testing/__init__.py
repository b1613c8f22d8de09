"""Files to test a reader with: seeded fixtures, valid and broken, and hypothesis strategies."""
