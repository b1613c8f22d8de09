"""What a profile means, apart from its bytes: the answers of JVMCI's accessors, and names."""
