"""Running a program's command in this process, which saves the time of starting one."""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest


def invoke(app, words, input=None):
    """Its `exit_code`, `stdout` and `stderr`. A UsageError is raised, and not printed."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with tempfile.TemporaryFile("w+") as stdin:
        stdin.buffer.write(input.encode() if isinstance(input, str) else input or b"")
        stdin.seek(0)
        with (
            patch("sys.stdin", stdin),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ended,
        ):
            app(list(map(str, words)))
    stdout, stderr = (each.buffer.getvalue().decode() for each in (out, err))
    return SimpleNamespace(exit_code=ended.value.code, stdout=stdout, stderr=stderr)
