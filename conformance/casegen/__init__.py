"""Programs that make the committed cases, from captures and documents.

Each area is a package whose `MANIFESTS` gives, for each manifest, the function that adds its cases
to a `builder.Cases`. `python -m casegen` runs them and saves what they made.
"""
