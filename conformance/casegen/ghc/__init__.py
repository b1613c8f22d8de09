"""The GHC cases.

`captured` and `newer` take their answers from real compilers and runtimes. The others pack their
bytes by hand, from the specification and never by the reference's writers: `packing` makes records,
and `packers` makes images, files and cores. `sweeps` reaches the cover points of `cover`, and takes
its answers from the documents that it packs, from the real runtime, and from `arithmetic`.
`medleys` does the same with features that it combines at random, and `enumerations` with every
small case of a kind. `binaries` sweeps the files that hold records again, with wide numbers.
"""

from casegen.ghc import (
    binaries,
    captured,
    cores,
    defaults,
    enumerations,
    files,
    images,
    medleys,
    models,
    newer,
    odd_cores,
    odd_files,
    provenance,
    records,
    sweeps,
)

MANIFESTS = {
    "captured": captured.add,
    "newer": newer.add,
    "records": records.add,
    "defaults": defaults.add,
    "images": images.add,
    "provenance": provenance.add,
    "files": files.add,
    "odd_files": odd_files.add,
    "cores": cores.add,
    "odd_cores": odd_cores.add,
    "models": models.add,
    "sweeps": sweeps.add,
    "medleys": medleys.add,
    "enumerations": enumerations.add,
    "binaries": binaries.add,
}
