"""What people read: `show`, `explain`, and documents as `diff` compares them."""
