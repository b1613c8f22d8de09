"""Running simulations: choosing an engine, and sweeping many geometries."""
