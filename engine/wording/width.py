"""How many columns text takes on a screen: a Chinese character two, and an added accent none."""

from unicodedata import category, east_asian_width


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def pad(text: str, columns: int) -> str:
    """The text, with spaces after it to fill this many columns."""
    return text + " " * (columns - width(text))
