"""Running simulations: choosing a reader and an engine, sweeps, curves and packing."""
