"""A file of another kind is named, with what to do next."""

import bz2
import gzip
from unittest.mock import patch

import pytest

import profspec
from profspec import recognition
from profspec.cli.main import app
from tests.command_kit import invoke

FEEDBACK = profspec.generate("open64", 1).data
XDEBUG = b"version: 1\ncreator: xdebug 3.3.1 (PHP 8.3.0)\ncmd: /a.php\npart: 1\n"
HEAP_PROFILE = b'JOB "demo +RTS -hc"\nDATE "Mon Jan  4 10:00 2027"\n'
OTHER_KINDS = {
    "gcov-dump": b"adcg*22B",
    "raw LLVM": b"\x81rforpl\xff\x08",
    "indexed LLVM": b"\xfflprofi\x81",
    "hs_err": b"#\r\n# A fatal error has been detected by the Java Runtime Environment:",
    "another version": FEEDBACK[:16] + b"\3" + FEEDBACK[17:],
    "empty.*ghc profile": b"",
    "Xdebug.*KCachegrind": XDEBUG,
    "callgrind_annotate": b"# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\n",
    "ms_print": b"desc: (none)\ncmd: ./a.out\ntime_unit: i\n#-----------\nsnapshot=0\n",
    "hp2ps": b"\xef\xbb\xbf" + HEAP_PROFILE,
    "cachegrind.out.PID": b"==77== Cachegrind, a cache and branch-prediction profiler\n",
    "what Cachegrind printed": b"hello\n==77== \n==77== I   refs:      1,000\n",
    "--tool=lackey": b"==5== Memcheck, a memory error detector\n",
    r"ends in \.gz": gzip.compress(FEEDBACK),
    r"ends in \.bz2": bz2.compress(FEEDBACK),
    "UTF-16": "Dear diary\n".encode("utf-16"),
    "text that starts 'Dear diary'": b"\nDear diary\r\nToday\n",
    "starts with fe ed": b"\xfe\xed",
}


@pytest.mark.parametrize("words", OTHER_KINDS)
def test_identify_names_it(words):
    with pytest.raises(profspec.InvalidInputError, match=words):
        profspec.identify(OTHER_KINDS[words])


@pytest.mark.parametrize(
    ("command", "content", "words"),
    [
        ("dump --format cachegrind-out", XDEBUG, "Xdebug"),
        ("show --format hotspot-replay", FEEDBACK, "of format open64"),
        ("check --format open64", HEAP_PROFILE, "hp2ps"),
        ("build -o -", FEEDBACK, "of format open64; `profspec dump`"),
        ("ghc emit -o -", HEAP_PROFILE, "hp2ps"),
        ("open64 merge -o -", HEAP_PROFILE, "hp2ps"),
        ("cachesim", HEAP_PROFILE, "hp2ps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_command_that_expects_one_format_names_it(command, content, words, tmp_path, capsys):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        app([*command.split(), str(tmp_path / "file")])
    assert words in "".join(capsys.readouterr())


@pytest.mark.parametrize("size", [None, 100_000])
def test_a_head_is_recognised_once(size, tmp_path):
    (tmp_path / "file").write_bytes(profspec.generate("din", 1, size=size).data)
    recognition.format_of_head.cache_clear()
    with patch.object(recognition, "recognise", wraps=recognition.recognise) as recognise:
        assert invoke(app, ["check", tmp_path / "file"]).exit_code == 0
    assert recognise.call_count == 1
