"""The conformance cases: manifests and the files that they name."""
