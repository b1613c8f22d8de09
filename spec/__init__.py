"""The normative text, shipped so that errors and reports can quote its rules."""
