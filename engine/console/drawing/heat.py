"""The figure of the odds: a heat map."""

from collections import Counter
from collections.abc import Callable, Sequence

from engine.console.drawing.figure import LAST, Figure, Panel
from engine.view import View

KEY = "Chance of a mine: 0% is safe and 100 a sure mine. Lone digits are open cells."
LETTERS = "abcdefghijknpqrtuvwxyz"  # none that looks like a digit, S or M


def heat_figure(view: View, chances: Sequence[float | None], focus: int, point: bool) -> Figure:
    """`chances` has None for each open cell. With `point`, the focus is marked."""
    # Most cells of a large board share one chance, so each is put into words only once.
    tally = Counter(chance for chance in chances if chance is not None)

    def cells(describe: Callable[[float], str]) -> list[str]:
        words = {chance: describe(chance) for chance in tally}
        return [view.cells[at] if p is None else words[p] for at, p in enumerate(chances)]

    roles, marks = cells(heat), {focus: LAST} if point else {}
    symbol, key = lettering(tally)
    narrow = Figure([Panel(view.grid, cells(symbol), roles, marks)], [key], focus)
    wide = Panel(view.grid, cells(percent), roles, marks, width=3)
    return Figure([wide], [KEY], focus, narrow=narrow)


def lettering(tally: Counter[float]) -> tuple[Callable[[float], str], str]:
    """One character for each chance, and the key, for a board too wide for percentages.

    The commonest chance is a dot. The others take letters, from the safest up.
    """
    unsure = sorted(chance for chance in tally if 0 < chance < 1)
    label = percent if len(set(map(percent, unsure))) <= len(LETTERS) else band
    common = [label(max(unsure, key=lambda chance: tally[chance]))] if unsure else []
    others = [text for text in dict.fromkeys(map(label, unsure)) if text not in common]
    symbols = {**dict.fromkeys(common, "."), **dict(zip(others, LETTERS, strict=False))}
    key = " ".join(f"{letter}={text}" for text, letter in symbols.items())

    def symbol(chance: float) -> str:
        return symbols[label(chance)] if 0 < chance < 1 else "M" if chance else "S"

    return symbol, f"Chance of a mine: S=safe M=mine {key}"


def band(chance: float) -> str:
    top = 5 * (int(20 * chance) + 1)
    return {5: "<5%", 100: ">95%"}.get(top, f"{top - 5}-{top}%")


def percent(chance: float) -> str:
    """Three characters at most, and 0 or 100 only for a certainty."""
    if chance in (0, 1):
        return "100" if chance else "0%"
    rounded = round(100 * chance)
    return {0: "<1%", 100: ">99"}.get(rounded, f"{rounded}%")


def heat(chance: float) -> str:
    """The cell's role in the palette."""
    if chance in (0, 1):
        return "mine" if chance else "safe"
    return f"heat{sum(chance >= limit for limit in (0.1, 0.2, 0.35, 0.5, 0.7))}"
