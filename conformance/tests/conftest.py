import pytest


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """Work in an empty folder, with adapters that buffer their output as they would for a user."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture
def short_grace(monkeypatch):
    """For an adapter that will never exit by itself, so that the runner's wait for that is idle."""
    monkeypatch.setattr("profspec_conformance.transport.process._EXIT_SECONDS", 0.05)
