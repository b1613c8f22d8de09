"""Kaitai output and layout tables. Never edited: `tox -e generate -- --write` makes them."""
