"""What `recover` and `profspec ghc profile` need beyond reading the tree."""
