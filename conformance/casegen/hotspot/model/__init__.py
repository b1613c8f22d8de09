"""What the specification says that a document means. It shares no code with the reference."""
