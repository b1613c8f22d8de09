"""The plain engine: from bytes to a document and back, through the generated classes."""
