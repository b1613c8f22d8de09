"""A run's report, and the forms in which it is shown."""
