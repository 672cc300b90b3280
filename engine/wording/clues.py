"""Small pieces of English that the explanations are built from."""

from collections.abc import Iterable, Sequence

from engine.view import View

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(n: int) -> str:
    """Small counts are spelled out, so that they are not taken for clues or coordinates."""
    return NUMBERS[n] if 0 <= n < len(NUMBERS) else str(n)


def counted(n: int, thing: str) -> str:
    """Such as "no mines", "one mine" or "12 mines"."""
    return f"{number(n)} {thing}{'' if n == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def cell_names(view: View, cells: Iterable[int], last: str = "and") -> str:
    return listed([view.grid.name(cell) for cell in sorted(cells)], last)


def clue_name(view: View, at: int) -> str:
    return f"the {view.cells[at]} at {view.grid.name(at)}"


def clue_names(view: View, clues: Sequence[int], most: int = 4) -> str:
    """The clues one by one, or if they are more than `most`, how many and where to start."""
    if len(clues) <= most:
        return listed([clue_name(view, at) for at in clues])
    return f"{counted(len(clues), 'number')} (start at {clue_name(view, clues[0])})"


def among(view: View, mines: int, cells: Sequence[int]) -> str:
    """Where so many mines are: "in 4 4 or 4 5" for one, "among 4 4, 4 5 and 4 6" for more."""
    if mines == 1:
        return f"in {cell_names(view, cells, 'or')}"
    return f"among {cell_names(view, cells)}"
