"""`--watch`: one game of a bot's, with a page for each move and one for how it ended.

A person gets the ordinary prompt, with the bot's game in hand, and turns the pages with `more`.
Anyone else gets all the pages at once.
"""

from copy import copy
from functools import partial

from ..commands.advice import advice_figure
from ..console.channels import output_for_person
from ..console.hosts import has_person
from ..console.lines import typed_lines
from ..console.progress import Progress
from ..console.reply import Reply
from ..console.session import Session
from ..moves import REVEAL, Move
from ..play.game import Game
from ..play.history import Help
from ..repl import OK, play
from ..screen.boards import Style, marked_figure
from ..screen.figure import Figure, Key
from ..start.table import GAME_COMMANDS
from ..terms import WON
from ..wording.advice import tell
from ..wording.phrases import counted, place
from ..wording.verdicts import last_word
from ..workers.pool import Worker, WorkerPool, result_of
from ..workers.submission import Submission
from .contest import Contest
from .entry import Recording, listen_to_game
from .playing import watched_job


def watch(contest: Contest, bot: Submission, number: int) -> int:
    """Show the bot's game with this number, and return the exit status."""
    with Progress().shown():
        recording = _record(contest, bot, number)
    game = contest.game(number)
    for cell in recording.moves:
        game.play_move(Move(REVEAL, [cell]))

    # The session is given no autosave, so nothing that happens in it is kept or recorded.
    session = Session(game, GAME_COMMANDS, Style(interactive=has_person()))
    session.note_help(Help.PLAYS)  # nor can a saved copy ever count as the person's own game
    move_pages = _move_pages(session, recording)
    ending = _ending_page(session, recording)

    if session.interactive and move_pages:
        return _page_through(session, move_pages, ending)
    with output_for_person() as output:
        for page in [*move_pages, ending]:
            output.show(page)
    return OK


def _record(contest: Contest, bot: Submission, number: int) -> Recording:
    with WorkerPool(1) as pool:
        worker = Worker(pool, partial(watched_job, contest, bot.source), bot)
        worker.send(number)
        # Another thread listens, so that this one is free to hear Ctrl-C.
        listening = pool.submit(partial(listen_to_game, worker, contest), number)
        return result_of(listening)


def _page_through(session: Session, move_pages: list[Reply], ending: Reply) -> int:
    """The last move and the ending come first, so that nobody must page through a long game."""
    for page in move_pages:
        page.notes = ["Press Enter to go on, or type show to skip to the last board."]
    ending.notes = ["Type review to go over the game, or quit."]
    last_move = move_pages[-1]
    moves = counted(len(move_pages), "move")
    first_screen = Reply(
        text=[*last_move.text, *ending.text],
        picture=ending.picture or last_move.picture,
        notes=[f"This is the end. Press Enter to watch the game's {moves}, or type quit."],
        more=[*move_pages, ending],
    )
    session.remember(first_screen)
    with output_for_person(session) as output:
        output.show(first_screen)
        return play(session, typed_lines(session), output)


# ---- The pages


def _move_pages(session: Session, recording: Recording) -> list[Reply]:
    """Each has the board after the move, what the bot printed before it, and the move itself."""
    grid = session.grid
    # The person may change the session's game, with undo or new. A copy of a Game has its own
    # matrices and history.
    twin = copy(session.game)
    pages = []
    for number, cell in enumerate(recording.moves, 1):
        printed = _printed_lines(recording.printed[number - 1])
        move = f"Move {number}: choose returned {grid.cell(cell)}, which opens {place(grid, cell)}."
        picture = partial(_board_after, twin, number, session.style)
        pages.append(Reply([*printed, move, ""], picture))
    return pages


def _board_after(game: Game, moves: int, style: Style) -> Figure:
    """The game is wound back or forward to that move, since a board for each could fill memory."""
    while len(game.history.steps) > moves:
        game.undo()
    while len(game.history.steps) < moves:
        game.redo()
    last_move = game.history.steps[-1].move
    return marked_figure(game.view(), style, Key(), last_move.cells)


def _ending_page(session: Session, recording: Recording) -> Reply:
    """How the game ended. After a mistake, it has the proof that the bot missed."""
    printed = _printed_lines(recording.printed[-1])
    fault = recording.tally.first_fault
    if fault:
        return Reply([*printed, f"The game is lost to an error: {fault.mishap.in_words()}"])
    if session.game.state() is WON:
        return Reply([*printed, "The game is won."])
    verdict = session.game.last_verdict()
    if verdict.missed is None:
        return Reply([*printed, last_word(verdict)])
    proof = tell(verdict.missed, with_command=False)
    picture = partial(advice_figure, session, verdict.missed.view, proof.marks)
    return Reply([*printed, last_word(verdict), proof.text], picture)


def _printed_lines(text: str) -> list[str]:
    return [f"print: {line.expandtabs()}" for line in text.splitlines()]
