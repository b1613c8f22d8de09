"""The format `ghc-memory`: the tree of cost-centre stacks, in a memory image."""
