"""Write the cases. In conformance/: `python -m producers [AREA...]`, by default for every area."""

import sys

from producers.builder import build
from profspec.registry import AREA_NAMES

for area in sys.argv[1:] or AREA_NAMES:
    build(area).save()
