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
FORMS = "won, lost, playing, flags 2, safe 3 4, mine 3 4, or a cell and its glyph: 3 4 F"


class Claim(NamedTuple):
    kind: str  # one of KINDS, or "glyph"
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
    game, name = session.game, place(session.grid, claim.number)
    if claim.kind in STATES:
        wanted, actual = f"the game is {claim.kind}", f"the game is {game.state().name.lower()}"
    elif claim.kind == "flags":
        wanted, actual = (
            f"the board has {counted(n, 'flag')}" for n in (claim.number, game.flags())
        )
    elif claim.kind == "glyph":
        wanted, actual = (f"{name} shows {g}" for g in (claim.glyph, game.glyph(claim.number)))
    else:
        session.note_help()  # the answer is as good as a hint, whichever way it goes
        wanted = f"{name} is provably {'safe' if claim.kind == 'safe' else 'a mine'}"
        actual = f"{name} is {_what_is_proven(session, claim.number)}"
    if actual != wanted:
        raise Refusal("expect_failed", f"expected that {wanted}, but {actual}.")
    return Reply([f"As expected: {wanted}."])


def _what_is_proven(session: Session, cell: int) -> str:
    """From what the player sees: a lucky guess at the hidden layout proves nothing."""
    view = session.view()
    if view.cells[cell] in DIGITS or session.first_rule() is not First.ANY:
        chance = 0.0
    elif session.game.exploded:  # every mine is on show
        chance = float(view.cells[cell] in "X*")
    else:
        chance = analyse(view).chance(cell)
    return {0.0: "provably safe", 1.0: "provably a mine"}.get(chance, "not proven either way")


# fmt: off
COMMANDS = [
    Command("expect", Arguments("CLAIM", read_claim, KINDS), expect, Group.SCRIPTS,
            "check a claim", "expect playing",
            f"Is refused unless the claim is true, so that a script can check itself. It takes "
            f"{FORMS}. A cell is safe or a mine only if the numbers prove it."),
]
# fmt: on
