"""The function that explains each format."""

from profspec.ghc.views.explain import images, objects, single_records

BY_FORMAT = {
    "ghc-object": objects.objects,
    "ghc-memory": images.snapshots,
    "ghc-cost-centre": single_records.cost_centres,
    "ghc-stack": single_records.stacks,
    "ghc-header": single_records.headers,
    "ghc-ipe": images.ipe_nodes,
}
