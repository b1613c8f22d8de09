"""Makes the GHC cases. From conformance/, `python -m producers.ghc` rewrites them."""
