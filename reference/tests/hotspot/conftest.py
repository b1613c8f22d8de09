import sys

import pytest

from profspec.cli.main import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `profspec` in this process, and gives its status, output and errors."""

    def run(*words, data=b""):
        monkeypatch.setattr(sys, "argv", ["profspec", *map(str, words)])
        (tmp_path / "stdin").write_bytes(data)
        with (tmp_path / "stdin").open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            with pytest.raises(SystemExit) as stopped:
                main()
        return stopped.value.code, *capsys.readouterr()

    return run
