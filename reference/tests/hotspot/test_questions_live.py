"""`show` against what the JDK on this machine prints itself."""

import re
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.live
JAVA = ("java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions")
CRASH = (
    "-XX:+AbortVMOnCompilationFailure",
    "-XX:CompileCommand=MaxNodeLimit,Shop::total,100",
    "-XX:-CreateCoredumpOnCrash",
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    classes = tmp_path_factory.mktemp("classes")
    subprocess.run(["javac", "-d", classes, Path(__file__).parent / "shop/Shop.java"], check=True)

    def run(folder, *flags):
        folder.mkdir(exist_ok=True)
        words = [*JAVA, *flags, "-cp", classes, "Shop"]
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120)
        (replay,) = folder.glob("replay_pid*.log")
        return replay, done.stdout

    return run


def test_the_inline_tree_is_what_the_compiler_prints(command, shop, tmp_path):
    flags = [f"-XX:CompileCommand=option,Shop::total,{x}" for x in ("DumpReplay", "PrintInlining")]
    replay, printed = shop(tmp_path, "-XX:-TieredCompilation", *flags)
    inlined = r"^ {26}( +)@ (\d+) +\S+::(\S+) \(\d+ bytes\) +(?:inline|accessor|force inline)"
    # The JVM prints a call again each time that it parses it.
    expected = list(dict.fromkeys(re.findall(inlined, printed, re.MULTILINE)))
    shown = re.findall(r"^( +)@ (\d+) .*\.([^.]+)\(", command("show", replay)[1], re.MULTILINE)
    assert len(expected) > 5
    assert list(dict.fromkeys(shown)) == expected


def test_a_crash_report_is_used_only_for_its_own_process(command, shop, tmp_path):
    ours, theirs = (shop(tmp_path / name, *CRASH)[0] for name in "ab")
    _, output, error = command("show", ours)
    assert "\nJDK 17\n" in output
    assert "note: the JDK is 17." in error
    # The same crash in a container would have the same id, and differ only in its addresses.
    (own,), (other,) = (each.parent.glob("hs_err*") for each in (ours, theirs))
    pid = re.search(rb"pid=\d+", own.read_bytes())[0]
    own.write_bytes(re.sub(rb"pid=\d+", pid, other.read_bytes()))
    _, output, error = command("show", ours)
    assert "\nJDK 17\n" not in output
    assert "at other addresses" in error
