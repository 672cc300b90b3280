"""The commands with which a player follows their other game."""

import re
from collections.abc import Mapping

from engine.batch import Order
from engine.console.command import Command, CommandTable, Group
from engine.console.handlers import advice, leaving
from engine.console.input.arguments import COUNT, NOTHING, OPTIONAL_CELL, Arguments, cells_to
from engine.console.input.cells import Typed, bad_arguments, example_cell, read_blocks
from engine.console.input.words import whole_number
from engine.console.reply import Refusal, Reply
from engine.console.solving.answer import answer
from engine.console.solving.session import Solving
from engine.grid import Grid
from engine.moves import REVEAL, Action
from engine.view import DIGITS, View
from engine.wording.phrases import counted, place


def read_numbers(typed: Typed, grid: Grid) -> dict[int, str]:
    """`3 4 = 2`, or a number for each cell of a range: `3 4-6 = 2 1 1`."""
    digits = "".join(typed.words[2:])
    if not re.fullmatch(f"[{DIGITS}]+", digits):
        raise bad_arguments(f"give a cell and its number, 0 to 8, as in {example_cell(grid)} = 2")
    (block,) = read_blocks(Typed("=", typed.words[:2]), grid)
    if len(digits) not in (1, len(block.cells)):
        given = f"{counted(len(digits), 'number')} for {counted(len(block.cells), 'cell')}"
        raise bad_arguments(f"that is {given}. Give one for each.")
    return dict(zip(block.cells, digits * len(block.cells), strict=False))


def read_total(typed: Typed, grid: Grid) -> int:
    try:
        return whole_number(" ".join(typed.words))
    except ValueError:
        raise bad_arguments("give the number of mines on the whole board: mines 10") from None


def enter(session: Solving, glyphs: Mapping[int, str]) -> Reply:
    view = session.view()
    cells = "".join(glyphs.get(at, glyph) for at, glyph in enumerate(view.cells))
    session.go_on_to(View(view.rows, view.cols, view.mines, cells))
    return answer(session)


def flag(session: Solving, orders: list[Order]) -> Reply:
    shown = session.view().cells
    glyphs: dict[int, str] = {}
    for action, cells, is_range in orders:
        if action not in (Action.TOGGLE_FLAG, Action.SET_FLAG):
            example = f"{session.grid.name(cells[0])} = 2"
            fix = f"Open it in your game, then type the number that you find, as in {example}"
            raise Refusal("unknown_command", f"only your game knows what is in that cell. {fix}")
        for cell in cells:
            if shown[cell] not in DIGITS:
                takes_off = action is Action.TOGGLE_FLAG and glyphs.get(cell, shown[cell]) == "F"
                glyphs[cell] = "." if takes_off else "F"
            elif not is_range:
                raise bad_arguments(f"{place(session.grid, cell)} is open, so it takes no flag.")
    return enter(session, glyphs)


def set_total(session: Solving, mines: int) -> Reply:
    view = session.view()
    session.go_on_to(View(view.rows, view.cols, mines, view.cells))
    return answer(session)


def undo(session: Solving, lines: int | None) -> Reply:
    if len(session.history) == 1:
        return Reply(["There is nothing to undo."])
    session.history = session.history[: max(1, len(session.history) - (lines or 1))]
    return answer(session)


def show(session: Solving, cell: int | None) -> Reply:
    session.focus = session.focus if cell is None else cell
    return Reply(figure=session.board)


def _others() -> list[Command]:
    from engine.console.handlers import export, help

    return [*advice.COMMANDS, *export.COMMANDS, *help.COMMANDS]


NUMBERS = Arguments("ROW COL N", read_numbers, names_cells=True)

# fmt: off
SOLVE_COMMANDS = CommandTable([
    Command("=", NUMBERS, enter, Group.BASICS, "enter a number", "3 4 = 2",
            "Says that row 3, column 4 showed a 2 when you opened it in your game. A range takes "
            "a number for each cell, or one for all: 3 4-6 = 2 1 1, or 1-2 1-5 = 0."),
    Command("flag f", cells_to(Action.TOGGLE_FLAG), flag, Group.BASICS, "flag on or off", "f 3 4",
            "Flags row 3, column 4, or takes its flag off. No advice rests on your flags."),
    Command("reveal r", cells_to(REVEAL), flag, Group.MOVES, "do it in your game", "r 3 4",
            "Nothing can be opened here. Open the cell in your game, then enter its number."),
    Command("mines", Arguments("N", read_total), set_total, Group.BASICS, "give the total",
            "mines 10", "Says how many mines the whole board has, flagged or not. Odds need it."),
    Command("undo u", COUNT, undo, Group.BASICS, "take entries back", "undo 2",
            "Takes back what the last two lines entered. Alone, it takes back one line."),
    Command("show", OPTIONAL_CELL, show, Group.MOVES, "draw the board", "show 3 4",
            "Draws the board again. On one too large for the screen, shows the part round 3 4."),
    Command("quit q exit", NOTHING, leaving.leave, Group.BASICS, "leave", "quit", "Leaves."),
], _others)
# fmt: on
