"""What came of a line of moves: the cells that it changed, and how the game ended if it did."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..console.reply import Reply
from ..console.session import MOST_MARKED, Session
from ..moves import CHORD
from ..planes import places
from ..play.game import Game
from ..play.history import Help, Step, net_change
from ..play.puzzle import PUZZLE_SIZE
from ..play.score import score_of
from ..terms import BAD_LUCK, FLAG, LEVELS, OPEN, PLAYING, RESIGNED, WON, PuzzleTally, level_name
from ..wording.phrases import counted, listed, minutes, places_listed, plural
from ..wording.verdicts import last_word

ALL_OPEN = "Every safe cell is open. Flag the mines to win."
NO_GUESS = "Tired of luck? new --no-guess deals boards that logic alone clears."
KEY_TO_MINES = "* mine, ! wrong flag."
HELP_HAD = {
    Help.NONE: "no help",
    Help.SOME: "some help",
    Help.TELLS: "some help",
    Help.PLAYS: "the solver playing",
}


def after_steps(session: Session, steps: Sequence[Step], said: Sequence[str] = ()) -> Reply:
    """The reply to the steps just played: what changed, and how the game ended if it did."""
    game = session.game
    touched = net_change(steps, game.mask)
    session.changed_for_xray = touched
    if not steps:
        return Reply(said, session.board, changed=())
    session.highlighted = touched[:MOST_MARKED]
    session.focus = steps[-1].move.cells[-1]
    reply = Reply(said, session.board, changed=cells_to_redraw(game, touched))
    if game.state() is not PLAYING:
        reply.text = [*said, *ending_in_words(session)]
        reply.data["score"] = score_fields(session)
    elif game.unseen() == 0:  # the game goes on, so its rules must want flags too
        reply.text = [*said, ALL_OPEN]
    return reply


def cells_to_redraw(game: Game, touched: Sequence[int]) -> Sequence[int]:
    """The cells whose glyphs change: those touched, and after a loss every mine and flag too."""
    if not game.exploded:
        return touched
    mines = places(game.mine.flat(), 1)
    flags = places(game.mask.flat(), FLAG)
    return sorted({*touched, *mines, *flags})


# ---- The end of a game


def score_fields(session: Session) -> dict[str, Any]:
    """JSON's `score`."""
    game = session.game
    fields = score_of(game, game.history).fields()
    if session.style.timed:
        fields["seconds"] = round(game.history.clock.seconds(), 3)
    if session.fair:  # grading takes the solver, so other games do not wait for it
        fields.update(game.grades())
    elif game.history.resigned:
        fields["loss"] = RESIGNED
    return fields


def ending_in_words(session: Session) -> list[str]:
    history = session.game.history
    if history.puzzle:
        return _puzzle_in_words(session, history.puzzle)
    took = counted(len(history.steps), "move")
    if session.style.timed:
        took += f" and {history.clock.seconds():.1f} s"
    if session.state() is WON:
        said = [f"You won! It took {took}."]
        choices = "new" if session.fair else "review, stats, new"
        what_next = f"Type {choices} or quit."
    else:
        said = _loss_in_words(session, took)
        choices = "new" if session.fair else "undo, review, new, restart"
        key = KEY_TO_MINES if history.resigned else f"X mine hit, {KEY_TO_MINES}"
        what_next = f"{key} Type {choices} or quit."
    if session.daily():
        said.append(_line_to_share(session))
    return [*said, what_next]


def _command_for_puzzle(game: Game, tally: PuzzleTally) -> str:
    """The command line that deals this same puzzle, such as "mines puzzle hard --seed 5"."""
    words = ["mines puzzle"]
    size = game.size()
    if size != PUZZLE_SIZE:
        is_level = size in LEVELS.values()
        words.append(level_name(size) if is_level else f"{size.rows} {size.cols} {size.mines}")
    if tally.kind:
        words.append(f"--kind {tally.kind}")
    words.append(f"--seed {game.seed}")
    return " ".join(words)


def _puzzle_in_words(session: Session, tally: PuzzleTally) -> list[str]:
    """A line to share, and then a line on the kinds of reasoning that the player used."""
    game = session.game
    outcome = "solved" if game.state() is WON else "resigned"
    if session.style.timed:
        word = "in" if game.state() is WON else "after"
        outcome += f" {word} {minutes(game.history.clock.seconds())}"
    slips = counted(tally.slips, "slip")
    hints = counted(tally.hints, "hint")
    to_share = f"{_command_for_puzzle(game, tally)}: {outcome}, {slips}, {hints}"

    kinds = [f"{count} {kind}" for kind, count in Counter(tally.stops).most_common()]
    stops = counted(len(tally.stops), "stop")
    if kinds:
        stops += f": {listed(kinds)}"
    return [f"{to_share}.", f"You got past {stops}. Type puzzle for another, or quit."]


def _line_to_share(session: Session) -> str:
    """It gives nothing of the board away."""
    history = session.game.history
    outcome = "won in" if session.state() is WON else "lost after"
    if session.style.timed:
        took = minutes(history.clock.seconds())
    else:
        took = counted(len(history.steps), "move")
    line = f"mines {session.daily()}: {outcome} {took}, with {HELP_HAD[history.help]}"
    if history.swept:
        line += ", swept"
    return line


def _loss_in_words(session: Session, took: str) -> list[str]:
    """It also highlights the mines that were hit, and gives the tip about --no-guess only once."""
    game = session.game
    if game.history.resigned:
        return [f"You resigned after {took}."]
    hit = _mines_hit(game)
    session.point_at(hit)
    verdict = game.last_verdict()
    said = [f"You lost after {took}: {_what_happened(game, hit)}.", last_word(verdict)]
    is_free_play = session.interactive and not session.presentation and not session.fair
    is_news = not session.knows_of_no_guess and not game.no_guess
    if verdict.loss == BAD_LUCK and is_free_play and is_news:
        session.knows_of_no_guess = True
        said.append(NO_GUESS)
    return said


def _mines_hit(game: Game) -> list[int]:
    layout = game.mine.flat()
    last = game.history.steps[-1]
    return [cell for cell in last.cells if layout[cell] and game.mask_at(cell) == OPEN]


def _what_happened(game: Game, hit: list[int]) -> str:
    mines = f"the {plural(len(hit), 'mine')} at {places_listed(game.grid, hit)}"
    if game.history.steps[-1].move.action is not CHORD:
        return f"you hit {mines}"
    wrong = _flags_to_blame(game, hit[0])
    flags = places_listed(game.grid, wrong)
    if len(wrong) == 1:
        return f"the flag at {flags} was wrong, so the chord hit {mines}"
    return f"the flags at {flags} were wrong, so the chord hit {mines}"


def _flags_to_blame(game: Game, hit: int) -> list[int]:
    """The wrong flags round the number whose chord hit this mine.

    A move may chord several numbers, in order. The fatal one is the first that touches both the
    mine and a wrong flag.
    """
    grid = game.grid
    for centre in game.history.steps[-1].move.cells:
        around = grid.around(centre)
        wrong = [cell for cell in around if game.glyph(*grid.cell(cell)) == "!"]
        if hit in around and wrong:
            return wrong
    raise AssertionError("a chord can only hit a mine through a wrong flag")
