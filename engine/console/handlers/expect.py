"""`expect`: a line that is refused unless it is true, so that a script can check itself."""

from typing import NamedTuple

from engine.console.command import Command, Group
from engine.console.input.arguments import Arguments, read_cell
from engine.console.input.cells import Typed, bad_arguments
from engine.console.input.words import did_you_mean, is_number
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.solver.odds.chances import analyse
from engine.terms import First
from engine.view import AFTER_LOSS, DIGITS, UNOPENED
from engine.wording.phrases import counted, place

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
    return Reply([f"As expected: {wanted}."])


def _truth(session: Session, claim: Claim) -> Claim:
    """The true claim on the same subject."""
    game = session.game
    if claim.kind in STATES:
        return Claim(game.state().name.lower())
    if claim.kind == "flags":
        return Claim("flags", game.flags())
    if claim.kind == "glyph":
        return Claim("glyph", claim.number, game.glyph(claim.number))
    session.note_help()  # the answer is as good as a hint, whichever way it goes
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


# fmt: off
COMMANDS = [
    Command("expect", Arguments("CLAIM", read_claim, KINDS), expect, Group.SCRIPTS,
            "check a claim", "expect playing",
            f"Is refused unless the claim is true, so that a script can check itself. It takes "
            f"{FORMS}. A cell is safe or a mine only if the numbers prove it."),
]
# fmt: on
