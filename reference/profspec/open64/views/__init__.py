"""What people read: `show`, `explain`, and the form in which `diff` compares two runs."""
