"""A sceptical reader of advice. It shares no code with the solver, and tries every layout.

It reads the steps as text. Each must follow from the clues that it names and the steps before it.
"""

import re
from itertools import combinations

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNT = rf"(none|{'|'.join(WORDS)}|\d+)"
CELLS = r"(\d+ \d+(?:(?:, | and | or )\d+ \d+)*)"
CLUE = r"[Tt]he (\d) at (\d+ \d+)"
VERDICT = rf"{CELLS} (?:is|are|would be) (a mine|mines|safe)\b"
AMOUNT = (
    rf"(needs?|allows? only|least) {COUNT} (?:more )?(?:mines?|is|are|would be) "
    rf"(?:in|among) {CELLS}"
)
HOLDS = {"n": int.__eq__, "a": int.__le__, "l": int.__ge__}


def unopened(view):
    return [cell for cell, glyph in enumerate(view.cells) if not glyph.isdigit()]


def open_cells(view):
    return [cell for cell, glyph in enumerate(view.cells) if glyph.isdigit()]


def touched(view, clue):
    return [cell for cell in view.grid.around(clue) if not view.cells[cell].isdigit()]


def layouts(view, clues, given):
    """Every way to fill the cells that these clues touch, on top of the given cells."""
    if not clues:
        yield given
        return
    cells = touched(view, clues[0])
    free = [cell for cell in cells if cell not in given]
    need = int(view.cells[clues[0]]) - sum(given.get(cell, 0) for cell in cells)
    for mines in combinations(free, need) if need >= 0 else ():
        yield from layouts(view, clues[1:], given | {cell: cell in mines for cell in free})


def whole_layouts(view, clues, given):
    """Those layouts that the other cells could bring up to the mine total."""
    size = len(unopened(view))
    for layout in layouts(view, clues, given):
        if 0 <= view.mines - sum(layout.values()) <= size - len(layout):
            yield layout


def possible(view, clues, given, total):
    return next((whole_layouts if total else layouts)(view, clues, given), None) is not None


def truth(view, cell):
    """The right verdict."""
    can_be = [possible(view, open_cells(view), {cell: mine}, True) for mine in (False, True)]
    return "guess" if all(can_be) else "safe" if can_be[0] else "mine"


def check_proof(view, advice):
    opposite, clues = {advice.cell: advice.verdict == "safe"}, advice.clues
    assert advice.chance == (advice.verdict == "mine")
    assert not possible(view, clues, opposite, advice.uses_total)
    if advice.uses_total:
        assert possible(view, open_cells(view), opposite, False), "the total is spare"
    else:
        for spare in clues:
            assert possible(view, [at for at in clues if at != spare], opposite, False)


def check_words(view, advice):
    text, name = " ".join(advice.steps), view.grid.name(advice.cell)
    assert text.isascii() and len(text) <= 480 and len(advice.steps) <= 6, text
    ending = f"{name} is safe: r {name}" if advice.verdict == "safe" else f"is a mine: f {name}"
    assert text.endswith(ending), text
    for shown, at in re.findall(CLUE, text):
        assert view.cells[_cell(view, at)] == shown and _cell(view, at) in advice.clues, text
    known = {}
    for step in advice.steps:
        known = _check_step(view, advice, step, known)
    assert advice.cell in known or advice.uses_total, text


def _check_step(view, advice, step, known):
    if supposed := re.fullmatch(rf"Suppose {CELLS} were (a mine|safe)\.", step):
        assert _cell(view, supposed[1]) == advice.cell
        assert (supposed[2] == "safe") == (advice.verdict == "mine")
        return known | {advice.cell: supposed[2] == "a mine"}
    clues = [_cell(view, at) for _, at in re.findall(CLUE, step)]
    all_named = not any("pin down" in other for other in advice.steps)
    if "(start at" in step:
        clues = advice.clues
    if step.startswith("But"):
        assert not possible(view, clues, known, False), step
        return known
    if not clues:  # adding up: the cells that are known must leave what it says they do
        left = re.search(rf"leaves? {COUNT} for (?:only )?{COUNT} other unopened", step)
        if left and all_named:
            assert _count(left[1]) == view.mines - sum(known.values()), step
            assert _count(left[2]) == len(unopened(view)) - len(known), step
        return known
    ways = list(layouts(view, clues, known))
    assert ways or "(start at" in step, step
    if room := re.search(rf"touches only {COUNT} unopened", step):
        assert len(touched(view, clues[0])) == _count(room[1]), step
    if all_named:
        for bound, mines, cells in re.findall(AMOUNT, step):
            for way in ways:
                held = sum(way[cell] for cell in _cells(view, cells))
                assert HOLDS[bound[0]](held, _count(mines)), step
    news = {
        cell: verdict != "safe"
        for cells, verdict in re.findall(VERDICT, step) + re.findall(rf"makes {CELLS} (\w+)", step)
        for cell in _cells(view, cells)
    }
    if "pin down" in step and ways:
        news = {cell: mine for cell, mine in ways[0].items() if all(w[cell] == mine for w in ways)}
    assert all(way[cell] == mine for way in ways for cell, mine in news.items()), step
    return known | news


def _count(word):
    return int(word) if word.isdigit() else 0 if word == "none" else WORDS.index(word)


def _cell(view, name):
    row, col = map(int, name.split())
    return view.grid.index(row - 1, col - 1)


def _cells(view, names):
    return [_cell(view, name) for name in re.findall(r"\d+ \d+", names)]
