import pytest


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Writes a file in an empty working directory, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="puzzle.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return name

    return write
