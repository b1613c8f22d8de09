"""Made-up input: seeded fixtures, valid or damaged, and hypothesis strategies."""
