"""`expect`: a line that is refused unless it is true, so that a script can check itself."""

from contextlib import suppress
from typing import NamedTuple

from ..console.arguments import Arguments, read_cell
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group, not_allowed
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..play.history import Help
from ..solver.odds import analyse
from ..terms import First, Refusal
from ..view import AFTER_LOSS, DIGITS, UNOPENED
from ..wording.phrases import counted, place
from ..wording.text import did_you_mean, whole_number

STATES = ("won", "lost", "playing")
PROOFS = {
    "safe": "is provably safe",
    "mine": "is provably a mine",
    "unproven": "is not proven either way",
}
KINDS = (*STATES, "flags", "safe", "mine")
GLYPHS = {glyph.lower(): glyph for glyph in DIGITS + UNOPENED + AFTER_LOSS}
FORMS = "won, lost, playing, flags 2, safe 3 4, mine 3 4, or a cell and its glyph: 3 4 F"


class Claim(NamedTuple):
    kind: str  # one of KINDS, "glyph" or "unproven"
    cell: int = 0
    flags: int = 0
    glyph: str = ""


def read_claim(typed: Typed, grid: Grid) -> Claim:
    first_word = typed.words[0] if typed.words else ""
    rest = typed.words[1:]
    if first_word in STATES and not rest:
        return Claim(first_word)
    if first_word == "flags":
        with suppress(ValueError):
            return Claim(first_word, flags=whole_number(" ".join(rest)))
    if first_word in ("safe", "mine"):
        return Claim(first_word, cell=read_cell(Typed(f"expect {first_word}", rest), grid))
    if first_word not in KINDS and len(typed.words) == 3:  # such as 3 4 F
        row, col, glyph = typed.words
        if glyph in GLYPHS:
            cell = read_cell(Typed("expect", [row, col]), grid)
            return Claim("glyph", cell=cell, glyph=GLYPHS[glyph])
    raise bad_arguments(f"expect takes {FORMS}.{did_you_mean(first_word, KINDS)}")


def expect(session: Session, claim: Claim) -> Reply:
    truth = _truth(session, claim)
    wanted = _in_words(session.grid, claim)
    if truth != claim:
        actual = _in_words(session.grid, truth)
        raise Refusal("expect_failed", f"expected that {wanted}, but {actual}.")
    return Reply([f"As expected: {wanted}."])


def _truth(session: Session, claim: Claim) -> Claim:
    """The true claim on the same subject."""
    game = session.game
    if claim.kind in STATES:
        return Claim(game.state().name.lower())
    if claim.kind == "flags":
        return Claim("flags", flags=game.flags())
    if claim.kind == "glyph":
        return Claim("glyph", cell=claim.cell, glyph=game.glyph(*game.grid.cell(claim.cell)))
    # Whether a cell is proven is as good as a hint, whichever way the answer goes.
    if session.fair:
        raise not_allowed(f"expect {claim.kind}")
    if session.has_secrets():
        session.note_help(Help.TELLS)
    return Claim(_what_is_proven(session, claim.cell), cell=claim.cell)


def _what_is_proven(session: Session, cell: int) -> str:
    """From what the player sees: a lucky guess at the hidden layout proves nothing."""
    view = session.view()
    is_protected = view.first is not First.ANY  # the first reveal is to come, and cannot lose
    if view.cells[cell] in DIGITS or is_protected:
        return "safe"
    if session.game.exploded:  # every mine is on show
        return "mine" if view.cells[cell] in "X*" else "safe"
    chance = analyse(view).chance(cell)
    if chance == 0:
        return "safe"
    if chance == 1:
        return "mine"
    return "unproven"


def _in_words(grid: Grid, claim: Claim) -> str:
    if claim.kind in STATES:
        return f"the game is {claim.kind}"
    if claim.kind == "flags":
        return f"the board has {counted(claim.flags, 'flag')}"
    if claim.kind == "glyph":
        return f"{place(grid, claim.cell)} shows {claim.glyph}"
    return f"{place(grid, claim.cell)} {PROOFS[claim.kind]}"


COMMANDS = [
    Command(
        name="expect",
        arguments=Arguments("CLAIM", read_claim, choices=KINDS),
        handler=expect,
        group=Group.SCRIPTS,
        summary="check a claim",
        example="expect playing",
        details="Is refused unless the claim is true, so that a script can check itself. It takes "
        f"{FORMS}. A cell is safe or a mine only if the numbers prove it.",
        fair=True,
    ),
]
