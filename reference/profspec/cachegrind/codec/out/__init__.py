"""The `cachegrind.out` file, which holds counters by line of source."""
