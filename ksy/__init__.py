"""The Kaitai schemas, shipped for users of other languages."""
