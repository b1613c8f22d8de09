"""The plain engine: from bytes to a document and back, for a JVM that the caller names."""
