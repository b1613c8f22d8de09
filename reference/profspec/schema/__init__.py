"""What is derived from ksy/: layout tables, the bytes of each field, and the glue to Kaitai."""
