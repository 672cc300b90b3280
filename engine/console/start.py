"""From the options to a session and its first screen."""

from argparse import Namespace

from engine.console.input.arguments import example_cell
from engine.console.reply import Reply
from engine.console.session import Session
from engine.game import Minesweeper
from engine.solver import placement_for

GOALS = {"flag": "To win, flag every mine.", "both": "To win, flag every mine and open the rest."}


def open_session(options: Namespace, at_terminal: bool) -> tuple[Session, Reply]:
    """Raises a Refusal if the board or the script cannot be read.

    Each way of starting imports what it needs, so that a plain game starts quickly.
    """
    rows, cols, mines = options.size
    game = Minesweeper(
        rows,
        cols,
        mines,
        options.seed,
        win=options.win or "open",
        first=options.first or "opening",
        placement=placement_for(options.no_guess),
    )
    classic = options.theme == "classic"
    session = Session(
        game, options.seed, at_terminal=at_terminal, timed=options.times, classic=classic
    )
    if options.lesson == "":
        session.finished = True
        return session, _lesson_list()
    reply = Reply(*_choose_game(session, options), figure=session.board, whole=True)
    reply.add(win=session.game.win, first=session.game.first)
    if options.lesson or options.demo is not None:
        reply = _present(session, options, reply)
    elif at_terminal:
        reply.add(*_welcome(session, options))
    reply.cmd = "start"
    return session, reply


def _choose_game(session: Session, options: Namespace) -> list[str]:
    if options.board is not None:
        from engine.console.loading import load

        return load(session, options.board)
    if options.resume:
        from engine.console.handlers.files import resume_latest

        return resume_latest(session)
    return []


def _present(session: Session, options: Namespace, reply: Reply) -> Reply:
    from engine.console.classroom.presenting import begin
    from engine.console.classroom.script import Presentation, read_lesson, read_script

    text = read_lesson(options.lesson) if options.lesson else read_script(options.demo)
    session.presentation = Presentation(text, options.delay, bool(options.lesson))
    return begin(session, reply)


def _welcome(session: Session, options: Namespace) -> list[str]:
    from engine.storage import unfinished

    if options.resume:
        return []
    cell = example_cell(session.game.grid)
    row, col = cell.split()
    lines = [f"r {cell} reveals row {row}, column {col}.  f {cell} flags it.  help lists the rest."]
    if session.game.win != "open":
        lines.append(GOALS[session.game.win])
    if unfinished.slots():
        lines.append("You have an unfinished game: type resume, or start with mines --resume.")
    return lines


def _lesson_list() -> Reply:
    from engine.console.classroom.script import lesson_titles

    titles = lesson_titles()
    reply = Reply("Start one with mines lesson NAME, or its number.", data={"lessons": titles})
    reply.table = [(str(n), *lesson) for n, lesson in enumerate(titles.items(), 1)]
    reply.cmd = "lesson"
    return reply
