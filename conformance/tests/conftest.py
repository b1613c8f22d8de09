import pytest


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """Work in an empty folder, with adapters that buffer their output as they would for a user."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
