"""The JDK from the `hs_err` file beside a replay file."""

import json
import lzma

import pytest

from casegen.hotspot.captured import CAPTURED

REPORT = """\
#  Internal Error (compileBroker.cpp:2161), pid=7, tid=21
# JRE version: OpenJDK Runtime Environment (17.0.15+6) (build 17.0.15+6)
Current CompileTask:
C2:    318   34    b  4       Shapes::casts (62 bytes)

Stack: [0x00007fdd2c452000,0x00007fdd2c552000]
00010000-7fffffffffff rw-p 00000000 00:00 0
"""


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "replay_pid7.log"
    path.write_bytes(lzma.decompress((CAPTURED / "jdk17-crash-Shapes.casts.log.xz").read_bytes()))
    return path


def put_beside(replay, report):
    replay.with_name("hs_err_pid7.log").write_bytes(report.encode())


@pytest.mark.parametrize(
    "report",
    [REPORT, "\ufeff" + REPORT.replace("\n", "\r\n"), REPORT.partition("Current")[0]],
    ids=["whole", "from windows", "only its top"],
)
def test_every_reading_command_uses_it_and_says_so(command, replay, report):
    assert json.loads(command("dump", replay)[1])["variant"] is None
    put_beside(replay, report)
    for words in (["dump"], ["show"], ["check"], ["identify"], ["diff", replay]):
        status, output, error = command(*words, replay)
        assert status == 0
        assert "the JDK is 17.0.15+6, as hs_err_pid7.log says" in output + error
        assert "says which" not in output + error
    assert json.loads(command("dump", replay)[1])["variant"] == "jdk17"
    assert command("identify", replay)[1].startswith("hotspot-replay jdk17\n")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("pid=7", "pid=71", "did not have the id 7"),
        ("::casts", "::calls", "was compiling another method"),
        (" Shapes::", " ShapesToo::", "was compiling another method"),
        ("Current CompileTask:", "", "did not crash in a compiler"),
        ("-7fffffffffff", "-00020000", "had its memory at other addresses"),
        ("(17.0.15+6)", "(21.0.5+11)", "its JDK 21.0.5+11 does not write such a file"),
        ("JRE version", "", "it names no JDK"),
    ],
)
def test_one_of_another_process_is_not_used(command, replay, old, new, why):
    put_beside(replay, REPORT.replace(old, new))
    status, output, error = command("dump", replay)
    assert (status, json.loads(output)["variant"]) == (0, None)
    assert "hs_err_pid7.log is not used" in error
    assert why in error


@pytest.mark.parametrize("told", [["--jdk", 11], ["--variant", "jdk11"]])
def test_the_user_has_the_last_word(command, replay, told):
    put_beside(replay, REPORT)
    _, output, error = command("dump", replay, *told)
    assert (json.loads(output)["variant"], error) == ("jdk11", "")
