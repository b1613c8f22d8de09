"""Write the cases. In conformance/: `python -m casegen [AREA...]`, by default for every area."""

import sys

from casegen.builder import build
from profspec.registry import areas

for area in sys.argv[1:] or areas():
    build(area).save()
