"""Looking at the board as a player may: `show`, `peek` and `expect`."""

from functools import partial
from typing import NamedTuple

from engine.console.arguments import CELL, OPTIONAL_CELL, Arguments, Typed, bad_arguments, read_cell
from engine.console.command import Command, Group, Help, always
from engine.console.reply import Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.history import Game
from engine.screen.boards import marked_figure
from engine.screen.figure import Key
from engine.solver.odds import analyse
from engine.terms import PLAYING, First, Refusal
from engine.text import did_you_mean, is_number
from engine.view import AFTER_LOSS, DIGITS, UNOPENED, View
from engine.whole_board import grid_of
from engine.wording.phrases import counted, place

MEANINGS = {
    ".": "hidden",
    "F": "flagged",
    "?": "question-marked",
    "X": "the mine that was hit",
    "*": "a mine",
    "!": "wrongly flagged",
}


def show(session: Session, cell: int | None) -> Reply:
    if cell is not None:
        session.point_at([cell])
    return Reply(session.board, data=session.game_fields())


def peek(session: Session, cell: int) -> Reply:
    """All of it is said in words too, for a player who listens instead of looking."""
    view = session.game.view()
    around = view.grid.around(cell)
    unopened = [other for other in around if view.cells[other] not in DIGITS]
    key = Key(place(view.grid, cell), "its unopened neighbours" * bool(unopened))
    return Reply(
        lambda: marked_figure(view, session.style, key, [cell], unopened),
        _describe(session.game, view, cell),
        _describe_neighbours(view, around),
        data={
            "cell": _entry(view, cell),
            "neighbours": [_entry(view, other) for other in around],
        },
    )


def _entry(view: View, cell: int) -> list[int | str]:
    return [*view.grid.position(cell), view.cells[cell]]


def _describe(game: Game, view: View, cell: int) -> str:
    (row, col), glyph = view.grid.cell(cell), view.cells[cell]
    where = f"Row {row + 1}, column {col + 1}"
    if glyph not in DIGITS:
        return f"{where} is {MEANINGS[glyph]}."
    around = [view.cells[other] for other in view.grid.around(cell)]
    flags = game.flags_around(row, col)
    others = sum(other not in DIGITS for other in around) - flags
    text = f"{where} shows {glyph}. It touches {counted(flags, 'flag')}"
    text += f" and {counted(others, 'other unopened cell')}."
    can_chord = flags == int(glyph) and others and game.state() is PLAYING
    return text + (f" c {row + 1} {col + 1} would open the rest." if can_chord else "")


def _describe_neighbours(view: View, around: list[int]) -> str:
    name, sentences = partial(place, view.grid), []
    for glyph, meaning in MEANINGS.items():
        if cells := [name(cell) for cell in around if view.cells[cell] == glyph]:
            sentences.append(f"{meaning.capitalize()}: {', '.join(cells)}.")
    if opened := [
        f"{name(at)} shows {view.cells[at]}" for at in around if view.cells[at] in DIGITS
    ]:
        sentences.append(f"Open: {', '.join(opened)}.")
    return " ".join(sentences) or "It has no neighbours."


# ---- `expect`: a line that is refused unless it is true, so that a script can check itself

STATES = ("won", "lost", "playing")
KINDS = (*STATES, "flags", "safe", "mine")
GLYPHS = {glyph.lower(): glyph for glyph in DIGITS + UNOPENED + AFTER_LOSS}
PROOFS = {
    "safe": "is provably safe",
    "mine": "is provably a mine",
    "unproven": "is not proven either way",
}
FORMS = "won, lost, playing, flags 2, safe 3 4, mine 3 4, or a cell and its glyph: 3 4 F"


class Claim(NamedTuple):
    kind: str  # one of KINDS, "glyph" or "unproven"
    number: int = 0  # the cell, or the count of flags
    glyph: str = ""


def read_claim(typed: Typed, grid: Grid) -> Claim:
    kind, *rest = typed.words or [""]
    if kind in STATES and not rest:
        return Claim(kind)
    if kind == "flags" and len(rest) == 1 and is_number(rest[0]) and len(rest[0]) < 9:
        return Claim(kind, int(rest[0]))
    if kind in ("safe", "mine"):
        return Claim(kind, read_cell(Typed(f"expect {kind}", rest), grid))
    if len(rest) == 2 and rest[1] in GLYPHS and kind not in KINDS:
        return Claim("glyph", read_cell(Typed("expect", typed.words[:2]), grid), GLYPHS[rest[1]])
    raise bad_arguments(f"expect takes {FORMS}.{did_you_mean(kind, KINDS)}")


def expect(session: Session, claim: Claim) -> Reply:
    truth = _truth(session, claim)
    wanted, actual = _in_words(session.grid, claim), _in_words(session.grid, truth)
    if truth != claim:
        raise Refusal("expect_failed", f"expected that {wanted}, but {actual}.")
    return Reply(f"As expected: {wanted}.")


def _truth(session: Session, claim: Claim) -> Claim:
    """The true claim on the same subject."""
    game = session.game
    if claim.kind in STATES:
        return Claim(game.state().name.lower())
    if claim.kind == "flags":
        return Claim("flags", game.flags())
    if claim.kind == "glyph":
        return Claim("glyph", claim.number, game.glyph(*grid_of(game).cell(claim.number)))
    session.note_help(Help.TELLS)  # the answer is as good as a hint, whichever way it goes
    return Claim(_what_is_proven(session, claim.number), claim.number)


def _in_words(grid: Grid, claim: Claim) -> str:
    if claim.kind in STATES:
        return f"the game is {claim.kind}"
    if claim.kind == "flags":
        return f"the board has {counted(claim.number, 'flag')}"
    return f"{place(grid, claim.number)} {PROOFS.get(claim.kind, f'shows {claim.glyph}')}"


def _what_is_proven(session: Session, cell: int) -> str:
    """From what the player sees: a lucky guess at the hidden layout proves nothing."""
    view = session.view()
    if view.cells[cell] in DIGITS or session.first_rule() is not First.ANY:
        chance = 0.0
    elif session.game.exploded:  # every mine is on show
        chance = float(view.cells[cell] in "X*")
    else:
        chance = analyse(view).chance(cell)
    return {0.0: "safe", 1.0: "mine"}.get(chance, "unproven")


COMMANDS = [
    Command("peek p", CELL, peek, Group.MOVES,
            "describe a cell", "p 3 4",
            "Highlights the cell's unopened neighbours, and says in words what is around it.",
            fair=always),
    Command("show", OPTIONAL_CELL, show, Group.MOVES,
            "draw the board", "show 3 4",
            "Draws the board again. On one too large for the screen, shows the part round 3 4.",
            fair=always),
    Command("expect", Arguments("CLAIM", read_claim, KINDS), expect, Group.SCRIPTS,
            "check a claim", "expect playing",
            f"Is refused unless the claim is true, so that a script can check itself. It takes "
            f"{FORMS}. A cell is safe or a mine only if the numbers prove it.",
            fair=lambda words: not {"safe", "mine"} & set(words)),
]  # fmt: skip
