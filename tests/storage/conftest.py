import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def wait(monkeypatch):
    """Stops the games' clocks. Calling it lets that many seconds go by."""
    waits = []
    monkeypatch.setattr("mines.play.history.monotonic", lambda: sum(waits))
    return waits.append
