"""The conformance runner: judges an implementation through the adapter protocol."""
