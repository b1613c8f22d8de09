"""Plain values that every format uses, and ways to compare, word and draw them."""
