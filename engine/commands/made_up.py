"""Playing a position that does not say where its mines are: they are dealt to fit its clues."""

from contextlib import suppress

from engine.console.files import impossible
from engine.formats.reading import PartialBoard
from engine.grid import places
from engine.placement import Dice
from engine.solver.advice import wrong_flags
from engine.solver.clues import Impossible
from engine.solver.prove import conflict
from engine.solver.random_layout import draw_layout
from engine.terms import FLAG, HIDDEN, OPEN, Board, Layout, Origin, Refusal
from engine.view import DIGITS
from engine.wording.advice import conflict_in_words, wrong_flags_in_words
from engine.wording.phrases import command_line, places_listed


def board_for(puzzle: PartialBoard, seed: int, name: str) -> tuple[Board, list[str]]:
    """The board, and what to tell the player of it."""
    view = puzzle.view
    layout = _deal(puzzle, seed)
    masks = {"F": FLAG} | dict.fromkeys(DIGITS, OPEN)
    mask = bytes(masks.get(glyph, HIDDEN) for glyph in view.cells)
    made_up = len(puzzle.known_mines) < view.total()
    origin = Origin.MADE_UP if made_up else Origin.GIVEN
    notes = []
    if made_up:
        notes.append(
            "It does not locate its mines, so they were dealt at random to fit its clues. "
            f"For advice that makes nothing up: {command_line(['mines', 'solve', name])}"
        )
    if astray := [at for at in places(mask, FLAG) if not layout[at]]:
        provably = wrong_flags_in_words(view, wrong_flags(view))
        named = places_listed(view.grid, astray)
        notes.append(provably or f"Its flags cannot all be right: no mine was dealt to {named}.")
    return Board(view.rows, view.cols, layout, mask, origin=origin), notes


def _deal(puzzle: PartialBoard, seed: int) -> Layout:
    """A layout that fits the puzzle, with a mine under each flag as far as that can be."""
    view, known = puzzle
    flags = {at for at, glyph in enumerate(view.cells) if glyph == "F"}
    try:
        with suppress(Impossible):
            return draw_layout(view, Dice(seed), known | flags)
        with suppress(Impossible):
            return draw_layout(view, Dice(seed), known | flags.difference(wrong_flags(view)))
        return draw_layout(view, Dice(seed), known)
    except Impossible:
        cause = conflict_in_words(view, conflict(view)) or "its clues and the mines that it marks"
        raise impossible(f"no layout fits {cause}") from None
    except ValueError as error:
        raise Refusal("bad_file", f"cannot deal the position: {error}") from None
