"""Every mechanical mutant of an area's schemas, compiled as the committed code is."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from mutants.trial import Mutant


def mutants(area: str, pattern: str = "") -> Iterator[Mutant]:
    command = ["node", str(Path(__file__).with_suffix(".mjs")), area, pattern]
    for line in subprocess.check_output(command).splitlines():
        compiled = json.loads(line)
        yield Mutant(compiled["name"], area, compiled["files"])
