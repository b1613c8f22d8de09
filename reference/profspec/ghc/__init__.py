"""The ghc area."""
