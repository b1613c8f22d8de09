"""A run's `report`, the `wording` that all its forms share, and a module for each form."""
