"""A run's `report`, what all its forms share (`groups`, `standing`, `wording`), and each form."""
