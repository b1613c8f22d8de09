"""What people read: `show`, `explain`, and what `diff` compares."""
