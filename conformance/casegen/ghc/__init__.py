"""Makes the GHC cases. From conformance/, `python -m casegen.ghc` rewrites them."""
