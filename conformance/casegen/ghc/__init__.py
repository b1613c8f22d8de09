"""The GHC cases.

`captured` takes its answers from real compilers and runtimes. The others pack their bytes by hand,
from the specification and never by the reference's writers: `packing` makes records, `elf_files`
and `module` make files, and `program` makes a whole executable with its core.
"""

from casegen.ghc import (
    captured,
    cores,
    defaults,
    files,
    images,
    models,
    odd_cores,
    odd_files,
    provenance,
    records,
)

MANIFESTS = {
    "captured": captured.add,
    "records": records.add,
    "defaults": defaults.add,
    "images": images.add,
    "provenance": provenance.add,
    "files": files.add,
    "odd_files": odd_files.add,
    "cores": cores.add,
    "odd_cores": odd_cores.add,
    "models": models.add,
}
