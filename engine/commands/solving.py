"""The prompt of `mines solve`: a position from another game, its answer, and its commands."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.batch import Order
from engine.commands import advice, moves
from engine.commands import advice as odds
from engine.console.arguments import (
    COUNT,
    NOTHING,
    OPTIONAL_CELL,
    Arguments,
    Typed,
    bad_arguments,
    cells_to,
    example_cell,
    read_blocks,
)
from engine.console.command import Command, CommandTable, Group
from engine.console.files import impossible
from engine.console.reply import Reply, Role, summary
from engine.console.session import BaseSession
from engine.grid import Grid
from engine.moves import REVEAL, Action
from engine.screen.boards import Style, board_figure, overlaid
from engine.screen.figure import Figure
from engine.solver import advice as solver
from engine.solver.advice import certainties
from engine.solver.clues import Impossible
from engine.solver.endgame import win_chance
from engine.solver.odds import Odds, Proven
from engine.solver.player import Guess
from engine.solver.prove import conflict
from engine.terms import Refusal
from engine.text import whole_number
from engine.view import DIGITS, View
from engine.wording.advice import NO_TOTAL, advice_fields, conflict_in_words
from engine.wording.phrases import counted, place, places_listed, plural, positions
from engine.wording.proof import ALPHABET

# ---- The position. Unlike a game, it has no layout behind it.


class ProvenSign(NamedTuple):
    """How a proven cell is drawn."""

    sign: str
    role: str  # in the palette
    meaning: str


SAFE, MINE, WRONG_FLAG = VERDICTS = (
    ProvenSign("o", "safe", "safe"),
    ProvenSign("*", "*", "mine"),
    ProvenSign("!", "!", "wrong flag"),
)


class Solved(NamedTuple):
    view: View
    known: Odds | Proven


class SolveSession(BaseSession):
    def __init__(self, view: View, commands: CommandTable, style: Style) -> None:
        super().__init__(commands, style)
        self.grid = view.grid
        self.can_reveal = not self.interactive  # offer no `r 3 4` to someone who would type it
        self.history: tuple[Solved, ...] = ()  # the position as read, then after each change
        self.go_on_to(view)

    def go_on_to(self, view: View) -> None:
        """Raises a Refusal that names the conflict if no layout fits this position."""
        try:
            self.history += (Solved(view, certainties(view)),)
        except Impossible:
            raise impossible(f"no layout fits {conflict_in_words(view, conflict(view))}") from None

    def view(self) -> View:
        return self.history[-1].view

    def known(self) -> Odds | Proven:
        return self.history[-1].known

    def board(self) -> Figure:
        return self.with_verdicts(board_figure(self.view(), {}, self.focus, [], self.style))

    def with_verdicts(self, figure: Figure) -> Figure:
        """This figure of the position with every proven cell marked, and a status line."""
        view, known = self.history[-1]
        verdicts = {at: WRONG_FLAG if view.cells[at] == "F" else SAFE for at in known.safe}
        verdicts |= {at: MINE for at in known.mines if view.cells[at] != "F"}
        (panel,) = figure.panels
        # The words of a proof need its letters, so a lettered cell gets only the colour.
        signs = {
            at: (panel.texts[at] if panel.texts[at] in ALPHABET else sign, role)
            for at, (sign, role, _) in verdicts.items()
        }
        panel = overlaid(panel, signs)
        key = [f"{sign} = {meaning}" for sign, _, meaning in VERDICTS if sign in panel.texts]
        return figure._replace(panels=[panel], notes=[" | ".join([*_size_and_count(view), *key])])


def _size_and_count(view: View) -> tuple[str, str]:
    if view.mines is None:
        return f"{view.rows}x{view.cols}", "no total"
    left = counted(view.mines - view.cells.count("F"), "mine")
    return f"{view.rows}x{view.cols}/{view.mines}", f"{left} left"


# ---- The answer: the game's own `hint`, with all else that is certain

MOST_NAMED = 6  # the board shows the rest


def answer(session: SolveSession, before: Sequence[str] = ()) -> Reply:
    """For a screen: one board, on which colour shows what a lettered cell is proven to be."""
    move = solver.hint(session.view())
    hint, next_step = advice.hint_reply(session, session.view(), move), _next_step(move)
    figure = session.with_verdicts(hint.picture()) if hint.picture else session.board()
    session.focus = figure.focus
    said = [*before, *hint.text, *_certain(session), *_caveats(session, move), *next_step]
    if brief := hint.words(Role.SUMMARY):
        brief[1:1] = [*next_step, *before]
    return Reply(lambda: figure, *said, *summary(brief), more=hint.more)


def answer_in_parts(session: SolveSession, before: Sequence[str]) -> list[Reply]:
    """For a pipe, which has room and no colour: what is certain, and then the move."""
    move = solver.hint(session.view())
    hint = advice.hint_reply(session, session.view(), move)
    certain = Reply(session.board, *before, *_certain(session), "")
    return [certain, hint, Reply(*_caveats(session, move))]


def _next_step(move: solver.Advice | None) -> list[str]:
    if not move or move.verdict == "mine":
        return []
    cell = move.view.grid.name(move.cell)
    return [f"Open it in your game, then type the number that you find: {cell} = N"]


def _certain(session: SolveSession) -> list[str]:
    view, known = session.view(), session.known()
    unflagged = [at for at in known.mines if view.cells[at] != "F"]
    said = [
        f"{plural(len(cells), kind)}: {places_listed(view.grid, sorted(cells), MOST_NAMED)}."
        for kind, cells in (("Safe cell", known.safe), ("Sure mine", unflagged))
        if cells
    ]
    return [" ".join(said)] if said else []


def _caveats(session: SolveSession, move: solver.Advice | None) -> list[str]:
    view, said = session.view(), []
    if not session.known().exact:
        said.append("The position is too large to count, so more may be certain than is marked.")
    if view.mines is None and view.hidden():
        fix = "type mines N" if session.interactive else "add --mines N"
        # A hint that has nothing to show has said by itself what is missing.
        said.append(f"{NO_TOTAL}: {fix}." if move else f"To give it, {fix}.")
    return said


def answer_fields(session: SolveSession) -> dict[str, Any]:
    view, known = session.view(), session.known()
    move = solver.hint(view)
    return {
        "rows": view.rows,
        "cols": view.cols,
        "mines": view.mines,
        "board": view.to_rows(),
        "safe": positions(view.grid, sorted(known.safe)),
        "sure_mines": positions(view.grid, sorted(known.mines)),
        "wrong_flags": positions(view.grid, solver.wrong_flags(view)),
        "probabilities": odds.chance_rows(view, known) if isinstance(known, Odds) else None,
        "advice": move and advice_fields(move),
        "win_chance": _win_chance(session, move),
        "exact": known.exact,
    }


def _win_chance(session: SolveSession, move: solver.Advice | None) -> float | None:
    if move and isinstance(move.basis, Guess) and move.basis.win_chance is not None:
        return move.basis.win_chance  # choosing the guess has searched the end game already
    known = session.known()
    return win_chance(session.view(), known) if isinstance(known, Odds) else None


# ---- The commands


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


def enter(session: SolveSession, glyphs: Mapping[int, str]) -> Reply:
    view = session.view()
    cells = "".join(glyphs.get(at, glyph) for at, glyph in enumerate(view.cells))
    session.go_on_to(View(view.rows, view.cols, view.mines, cells))
    return answer(session)


def flag(session: SolveSession, orders: list[Order]) -> Reply:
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


def set_total(session: SolveSession, mines: int) -> Reply:
    view = session.view()
    session.go_on_to(View(view.rows, view.cols, mines, view.cells))
    return answer(session)


def undo(session: SolveSession, lines: int | None) -> Reply:
    if len(session.history) == 1:
        return Reply("There is nothing to undo.")
    session.history = session.history[: max(1, len(session.history) - (lines or 1))]
    return answer(session)


def show(session: SolveSession, cell: int | None) -> Reply:
    session.focus = session.focus if cell is None else cell
    return Reply(session.board)


def _others() -> list[Command]:
    from engine.commands import export, help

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
    Command("quit q exit", NOTHING, moves.leave, Group.BASICS, "leave", "quit", "Leaves."),
], _others)
# fmt: on
