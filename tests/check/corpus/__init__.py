"""Programs as students might write them, right and wrong."""

from pathlib import Path

FOLDER = Path(__file__).parent
RIGHT = "recursive", "queue", "stack", "sweeping", "storing"


def program(name, *edits):
    """A right program's text, with each (old, new) edit made to it."""
    text = (FOLDER / f"{name}.txt").read_text("utf-8")
    for old, new in edits:
        assert text.count(old) == 1, (name, old)
        text = text.replace(old, new)
    return text
