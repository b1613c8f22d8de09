"""What the protocol asks beyond identify, decode and encode. `table` lists the operations."""
