"""The normative way from bytes to records and documents, and back."""
