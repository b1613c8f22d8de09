"""The protocol's `accessors` operation: what JVMCI answers for some bare cells."""
