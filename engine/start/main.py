"""Starting a game: from the command line to the loop in repl.py."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date

from ..classroom.learning import PracticeRequest, lesson, practice
from ..classroom.script import Script, paced
from ..classroom.shelf import script_text
from ..classroom.slides import first_slide
from ..commands.games import start_daily
from ..commands.loading import BoardFile, load_game
from ..commands.puzzle import PuzzleRequest, puzzle
from ..commands.resume import resume_latest
from ..console.channels import is_interactive, output_for_person
from ..console.command import not_allowed
from ..console.hosts import has_person, is_git_bash
from ..console.lines import piped_lines, typed_lines
from ..console.options import chosen_rules, named_signs
from ..console.outputs import Json, Output, Transcript, write_lines
from ..console.reply import Reply
from ..console.session import Session, new_seed
from ..play.autosave import Autosave
from ..play.game import Game
from ..repl import OK, play
from ..screen.boards import Style
from ..storage.kept import unfinished
from ..storage.signals import signals_held_back
from ..terms import Rules, Win
from .options import read_options
from .table import GAME_COMMANDS

GOALS = {
    Win.OPEN: "Open every cell that hides no mine.",
    Win.FLAG: "To win, flag every mine.",
    Win.BOTH: "Flag every mine and open the rest.",
}


def main(argv: Sequence[str]) -> int:
    options = read_options(argv)
    session = open_session(options, is_interactive(options))
    # A slow first screen gets a progress line, unless that would be written over a pasted board.
    asks_for_paste = options.board == "-"
    with session.progress.shown(session.interactive and not asks_for_paste):
        first_screen = first_screen_for(session, options)
    if session.interactive:
        return _play_with_person(session, first_screen)
    return _play_with_script(session, first_screen, options)


def open_session(options: Namespace, interactive: bool) -> Session:
    style = Style(
        interactive=interactive,
        classic=options.theme == "classic",
        timed=options.times or interactive,
        hides_seed=options.fair,
    )
    seed = new_seed(options.fair) if options.seed is None else options.seed
    game = Game.under(chosen_rules(options, Rules()), options.size, seed)
    game.history.is_chosen = options.seed is not None
    session = Session(game, GAME_COMMANDS, style, options.seed)
    session.fair = options.fair
    session.strict = options.strict
    is_handout = options.lesson is not None and not options.json  # a lesson written out as text
    session.sees_slides = interactive or is_handout
    if interactive:
        session.autosave = Autosave()
    return session


def _play_with_person(session: Session, first_screen: Reply) -> int:
    with output_for_person(session) as output, _saving_on_exit(session):
        first_screen.notes = [*first_screen.notes, *session.keep()]
        output.show(first_screen)
        if session.finished:
            return OK
        return play(session, typed_lines(session), output)


@contextmanager
def _saving_on_exit(session: Session) -> Iterator[None]:
    """Write the autosave once more, however play ends."""
    try:
        yield
    except KeyboardInterrupt:
        print()  # to end the line of the prompt
        raise
    finally:
        with signals_held_back():
            notes = session.keep_for_good()
        with suppress(OSError):  # after a hang-up there is nobody to tell
            write_lines(notes)


def _play_with_script(session: Session, first_screen: Reply, options: Namespace) -> int:
    if first_screen.notes:  # a script's output is no place for warnings
        print("mines:", *first_screen.notes, file=sys.stderr)
    output: Output
    if options.json:
        output = Json(session, options.with_board)
    else:
        output = Transcript(session, options.quiet)
    output.show(first_screen)
    if session.finished:
        return OK
    # In `mines lesson NAME > FILE` the keyboard is still our input, but nobody can see when to
    # press Enter. So no line is waited for, and the lesson runs on by itself.
    reads_keyboard = sys.stdin.isatty() or is_git_bash(sys.stdin)
    is_typing_blind = reads_keyboard and not has_person()
    lines = [] if session.presentation and is_typing_blind else piped_lines()
    return play(session, paced(lines, session), output)


# ---- The first screen


def first_screen_for(session: Session, options: Namespace) -> Reply:
    """Raises a Refusal if the board or the script cannot be read."""
    if options.lesson is not None or options.practice is not None:
        reply = _start_learning(session, options)
    elif options.puzzle:
        # If no size was typed, `options.size` is easy. But a puzzle has a default size of its own.
        size = options.size if options.words else None
        reply = puzzle(session, PuzzleRequest(size, options.kind, options.seed))
    else:
        reply = _start_game(session, options)
    if not reply.cmd:  # a slide of a demo or lesson may have named its own command
        reply.cmd = "start"
    return reply


def _start_learning(session: Session, options: Namespace) -> Reply:
    if options.lesson is not None:
        reply = lesson(session, options.lesson, options.delay)
    else:
        reply = practice(session, PracticeRequest(options.practice, options.seed))
    if session.presentation is None:  # it only listed the lessons, or there is nothing to practise
        session.finished = True
    return reply


def _start_game(session: Session, options: Namespace) -> Reply:
    said = _choose_game(session, options)
    if session.fair:
        _check_fair(session)
    if options.demo is not None:
        script = Script(script_text(options.demo), options.delay)
        session.set_game_aside()
        return first_slide(session, script, said)
    if session.interactive and not options.resume:
        said += _welcome(session)
    return Reply(said, session.board, data=session.start_fields())


def _check_fair(session: Session) -> None:
    """The game itself is checked, and not only the options, since a save brings its own rules."""
    if session.game.win is Win.FLAG:
        # Flags never explode, so a player could move them about until the game said "won".
        # `not_allowed` finishes the sentence.
        raise not_allowed("a game that flags alone can win, since they can be tried at no risk,")
    if session.game.autoflag:
        raise not_allowed("a game with automatic flags")
    if session.is_puzzle():
        raise not_allowed("a puzzle")
    if session.daily():  # anyone can work the board out from its date
        raise not_allowed("a daily board")


def _choose_game(session: Session, options: Namespace) -> list[str]:
    """Put another game in the session, if the options ask for one. Returns what to say of it."""
    if options.board is not None:
        return load_game(session, BoardFile(options.board, named_signs(options)), at_start=True)
    if options.daily:
        return start_daily(session, options.date or date.today())
    if options.resume:
        return resume_latest(session)
    return []


def _welcome(session: Session) -> list[str]:
    cell = session.grid.example_cell()
    row, col = cell.split()
    lines = [
        f"{GOALS[session.game.win]} A number counts the mines that touch it.",
        f"r {cell} reveals row {row}, column {col}.  f {cell} flags.  c {cell} chords.",
    ]
    if session.fair:
        lines.append("For all else, type help.")
    elif unfinished.has_any() and not session.daily():
        lines.append("You have an unfinished game: type resume. For all else, type help.")
    else:
        lines.append("New to it? Type lesson. Prefer thinking to typing? puzzle. All else: help.")
    return lines
