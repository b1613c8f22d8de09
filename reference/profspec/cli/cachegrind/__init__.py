"""`profspec cachesim`."""
