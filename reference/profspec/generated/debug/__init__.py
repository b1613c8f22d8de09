"""The same readers, compiled to record each field's byte range."""
