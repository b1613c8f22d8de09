"""What people read: summaries of counters, single accesses, and `show`."""
