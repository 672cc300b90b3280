"""A position from another game: the answer that `mines solve` gives, or a board to play it on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..commands import advice
from ..commands.loading import impossible
from ..commands.odds import chances_of
from ..console.command import CommandTable
from ..console.reply import Reply
from ..console.session import BaseSession
from ..formats.results import Position
from ..grid import ALL_EDGES, rows_of
from ..screen.boards import Style, board_figure, marked_figure, overlaid
from ..screen.figure import Figure, Key
from ..solver import advice as solver
from ..solver.advice import certainties
from ..solver.clues import Impossible
from ..solver.endgame import win_chance
from ..solver.nearby_clues import clue_at
from ..solver.odds import Odds, Proven
from ..solver.player import Guess
from ..solver.prove import conflict
from ..view import View
from ..wording import advice as wording
from ..wording.phrases import counted, listed, places_listed, plural, positions
from ..wording.proof import ALPHABET

# ---- The position. Unlike a game, it has no layout behind it.


# The sign of a proven cell, with what the key calls it, and with its role in the palette.
VERDICTS = {"o": "safe", "*": "mine", "!": "wrong flag"}
ROLES = {"o": "safe", "*": "*", "!": "!"}


class Solved(NamedTuple):
    pasted: Position
    view: View
    known: Odds | Proven | None  # None while the position needs mending
    trouble: str = ""  # what is wrong with it then
    marked: Sequence[int] = ()  # and where


def solved(pasted: Position) -> Solved:
    view = pasted.for_the_solver()
    if rows := [view.grid.own_rows[i] for i in sorted(pasted.ragged)]:
        named = f"{plural(len(rows), 'row')} {listed([view.grid.labels.rows[i] for i in rows])}"
        cells = [view.grid.index(i, j) for i in rows for j in view.grid.own_cols]
        return Solved(pasted, view, None, f"{named} could not be read for certain", cells)
    try:
        return Solved(pasted, view, certainties(view))
    except Impossible:
        cause = conflict(view)
        clues = wording.conflict_in_words(view, cause)
        trouble = f"no layout fits {clues}"
        if len(cause.clues) == 1 and not cause.uses_total:
            room = counted(len(clue_at(view, cause.clues[0])[1]), "unopened cell")
            trouble = f"{clues} touches {room}"
        return Solved(pasted, view, None, trouble, cause.clues)


class SolveSession(BaseSession):
    def __init__(self, pasted: Position, commands: CommandTable, style: Style) -> None:
        super().__init__(commands, style)
        self.go_to((solved(pasted),))

    def can_reveal(self) -> bool:
        return not self.interactive

    def go_to(self, history: tuple[Solved, ...]) -> None:
        """`history` holds the position as it was read, and then after each change."""
        self.history, self.now, self.grid = history, history[-1], history[-1].view.grid
        self.focus = min(self.focus, self.grid.size - 1)

    def known(self) -> Odds | Proven:
        """Raises a Refusal while the position needs mending, since no advice could be trusted."""
        if self.now.known is None:
            raise impossible(self.now.trouble, self.about_edges())
        return self.now.known

    def view(self) -> View:
        self.known()
        return self.now.view

    def about_edges(self) -> str:
        """People paste the corner that they are stuck on, and its edges are then no walls."""
        pasted, view, known, *_ = self.now
        if pasted.open_edges or pasted.ragged or view.mines is not None:
            return ""
        fix = "type part, or start with --part" if self.interactive else "add --part"
        if known is None:
            return f"If it is only part of a board, {fix}."
        in_part = solved(pasted._replace(open_edges=ALL_EDGES)).known
        if in_part is None or len(in_part.safe + in_part.mines) < len(known.safe + known.mines):
            return f"Some of this holds only if the edges are walls: for part of a board, {fix}."
        return ""

    def board(self) -> Figure:
        _, view, known, _, marked = self.now
        if known is not None:
            return self.with_verdicts(board_figure(view, {}, self.focus, [], self.style))
        key = Key("the trouble" * bool(marked))
        return marked_figure(view, self.style, key, marked, notes=[" | ".join(self._status())])

    def with_verdicts(self, figure: Figure) -> Figure:
        """This figure of the position with every proven cell marked, and a status line."""
        view, known = self.view(), self.known()
        verdicts = {at: "!" if view.cells[at] == "F" else "o" for at in known.safe}
        verdicts |= {at: "*" for at in known.mines if view.cells[at] != "F"}
        (panel,) = figure.panels
        # The words of a proof need its letters, so a lettered cell gets only the colour.
        signs = {
            at: (panel.texts[at] if panel.texts[at] in ALPHABET else sign, ROLES[sign])
            for at, sign in verdicts.items()
        }
        panel = overlaid(panel, signs)
        key = [f"{sign} = {meaning}" for sign, meaning in VERDICTS.items() if sign in panel.texts]
        return figure._replace(panels=[panel], notes=[" | ".join([*self._status(), *key])])

    def _status(self) -> tuple[str, str]:
        view, open_edges = self.now.pasted.view, self.now.pasted.open_edges
        if open_edges or view.mines is None:
            return f"{view.rows}x{view.cols}", "no total" + ", part of a board" * bool(open_edges)
        left = counted(view.mines - view.cells.count("F"), "mine")
        return f"{view.rows}x{view.cols}/{view.mines}", f"{left} left"


# ---- The answer: the game's own `hint`, with all else that is certain

MOST_NAMED = 6  # the board shows the rest


def answer(session: SolveSession, how_read: Sequence[str] = ()) -> Reply:
    """For a screen: one board, on which colour shows what a lettered cell is proven to be."""
    if session.now.known is None:
        return Reply([_how_to_mend(session), *how_read], session.board)
    move = solver.hint(session.view())
    hint = advice.hint_reply(session, session.view(), move)
    figure = session.with_verdicts(hint.picture()) if hint.picture else session.board()
    session.focus = figure.focus
    proof, *flags = hint.text
    # What must not be missed stands in the first paragraph, which a screen never cuts.
    lead = " ".join(filter(None, [proof, _next_step(move), session.about_edges(), *how_read]))
    said = [lead, *flags, *_certain(session), *_caveats(session, move)]
    return Reply(said, lambda: figure, more=hint.more)


def _how_to_mend(session: SolveSession) -> str:
    pasted, view, _, trouble, marked = session.now
    cell = marked[0] if marked else view.grid.index(view.grid.own_rows[0], view.grid.own_cols[0])
    row, glyph = view.grid.name(cell).split()[0], view.cells[cell]
    shown = pasted.view.to_rows()[view.grid.position(cell, 0)[0]][:40]
    fix = f"Mend a cell, as in {view.grid.name(cell)} = {glyph}, or a whole row"
    fix += f", as in {row} = {shown}" if len(shown) == pasted.view.cols else ": ROW = CELLS"
    total = "Type mines N to change the total." * (view.mines is not None and not pasted.ragged)
    said = [f"The position is kept, but {trouble}.", session.about_edges(), total, fix]
    return " ".join(filter(None, said))


def answer_in_parts(session: SolveSession, before: Sequence[str]) -> list[Reply]:
    """For a pipe, which has room and no colour: what is certain, and then the move."""
    move = solver.hint(session.view())
    hint = advice.hint_reply(session, session.view(), move)
    certain = Reply([*before, *_certain(session), ""], session.board)
    return [
        certain,
        hint,
        Reply([*_caveats(session, move), *filter(None, [session.about_edges()])]),
    ]


def _next_step(move: solver.Advice | None) -> str:
    if not move or move.verdict == "mine":
        return ""
    return f"Open it in your game, then type its number: {move.view.grid.name(move.cell)} = N."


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
    if view.grid.open_edges and session.now.pasted.view.mines is not None:
        said.append("The total was not used, since this is only part of the board.")
    if view.mines is None and view.hidden() and not view.grid.open_edges:
        fix = "type mines N" if session.interactive else "add --mines N"
        # A hint that has nothing to show has said by itself what is missing.
        said.append(f"{wording.why_no_odds(view)}: {fix}." if move else f"To give it, {fix}.")
    return said


def answer_fields(session: SolveSession) -> dict[str, Any]:
    view, known, (pasted, _, labels, *_) = session.view(), session.known(), session.now.pasted
    move = solver.hint(view)
    return {
        "rows": pasted.rows,
        "cols": pasted.cols,
        "mines": view.mines,
        "board": pasted.to_rows(),
        "labels": labels and labels._asdict(),
        "safe": positions(view.grid, sorted(known.safe)),
        "sure_mines": positions(view.grid, sorted(known.mines)),
        "wrong_flags": positions(view.grid, solver.wrong_flags(view)),
        "probabilities": rows_of(chances_of(view, known), view.cols)
        if isinstance(known, Odds)
        else None,
        "advice": move and wording.advice_fields(move),
        "win_chance": _win_chance(session, move),
        "exact": known.exact,
    }


def _win_chance(session: SolveSession, move: solver.Advice | None) -> float | None:
    if move and isinstance(move.basis, Guess) and move.basis.win_chance is not None:
        return move.basis.win_chance  # choosing the guess has searched the end game already
    known = session.known()
    return win_chance(session.view(), known) if isinstance(known, Odds) else None
