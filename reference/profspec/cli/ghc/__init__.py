"""The `profspec ghc` commands."""
