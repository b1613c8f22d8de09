"""The `profspec-conformance` command: parse arguments, call the other folders, print."""

PROGRAM = "profspec-conformance"
