import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test has a current folder of its own, so that no student's accident can do harm."""
    monkeypatch.chdir(tmp_path)
    # Hundreds of workers start. Without bytecode, each would first compile our whole package.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return tmp_path
