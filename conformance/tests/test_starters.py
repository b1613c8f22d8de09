"""Each starter, downloaded and run exactly as its section of the guide says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs" / "guides" / "start-in-your-language.md"
SECTIONS = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## )", GUIDE.read_text(), re.M | re.S))


def download(language):
    return (GUIDE.parent / re.search(r"\{download\}`.*<(.*)>`", SECTIONS[language])[1]).resolve()


def test_the_guide_offers_every_starter():
    adapters = ROOT / "conformance" / "adapters"
    starters = {adapters / "template.py", *(adapters / "starters").iterdir()}
    assert {download(language) for language in SECTIONS} == starters


@pytest.mark.live
@pytest.mark.parametrize("language", SECTIONS)
def test_a_starter_passes_core(language, tmp_path):
    def shell(command):
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        options = {"cwd": tmp_path, "env": os.environ | path, "capture_output": True, "text": True}
        done = subprocess.run(command, shell=True, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    shutil.copy(download(language), tmp_path)
    *builds, run = re.findall(r"^\$ (.*)", SECTIONS[language], re.M)
    for build in builds:
        assert shell(build).stderr == ""
    assert re.search(r"\b[1-9]\d+ passed, 0 failed", shell(run).stdout)
