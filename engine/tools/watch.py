"""`mines simulate --watch`: a bot's game, a page to a move, with the proof that it missed."""

from collections.abc import Sequence
from functools import partial

from engine.commands import advice, help
from engine.commands.moves import leave
from engine.console.arguments import NOTHING
from engine.console.channels import Loop, can_draw, output_for_person
from engine.console.command import Command, CommandTable, Group
from engine.console.hosts import has_person
from engine.console.interpreter import OK, Interpreter
from engine.console.lines import prompted_lines
from engine.console.reply import Part, Reply, Words, report_line, sentences
from engine.console.session import BaseSession
from engine.history import Game, history_of, play_move
from engine.marking.schedule import Recording
from engine.moves import REVEAL, Move
from engine.screen.boards import Style, marked_figure
from engine.screen.figure import Figure, Key
from engine.solver.review import last_verdict
from engine.terms import WON
from engine.view import View
from engine.whole_board import grid_of
from engine.wording.advice import tell
from engine.wording.phrases import place
from engine.wording.review import last_word


class WatchSession(BaseSession):
    prompt = "Enter for the next move, or e for the end> "

    def __init__(self, game: Game) -> None:
        super().__init__(WATCH_COMMANDS, Style(can_draw()))
        self.game, self.grid, self.interactive = game, grid_of(game), True

    def view(self) -> View:
        return self.game.view()

    def board(self) -> Figure:
        cell = history_of(self.game).steps[-1].move.cells[0]
        return marked_figure(self.view(), self.style, Key(), [cell])

    def board_after(self, moves: int) -> Figure:
        history = history_of(self.game)
        while len(history.steps) != moves:
            (self.game.undo if len(history.steps) > moves else self.game.redo)()
        return self.board()


def watch(game: Game, recording: Recording, loop: Loop) -> int:
    """A person turns the pages. Anyone else gets them all."""
    session = WatchSession(game)
    pages = [_move(session, number, recording) for number in range(1, len(recording.moves) + 1)]
    pages.append(Reply(*_prints(recording.printed[-1]), *_ending(session, recording)))
    with output_for_person() as output:
        for page in pages[:1] if has_person() else pages:
            output.show(page)
        if not has_person() or len(pages) == 1:
            return OK
        session.more = pages[1:]
        return loop(prompted_lines(session), Interpreter(session), output)


def _move(session: WatchSession, number: int, recording: Recording) -> Reply:
    """Plays the move, and returns its page."""
    cell, grid = recording.moves[number - 1], session.grid
    play_move(session.game, Move(REVEAL, [cell]))
    heading = f"Move {number}: choose returned {grid.cell(cell)}, which opens {place(grid, cell)}."
    printed, board = _prints(recording.printed[number - 1]), partial(session.board_after, number)
    return Reply(*printed, report_line(heading, "bold"), board, report_line(""))


def _prints(text: str) -> list[Words]:
    return [report_line(f"print: {line.expandtabs()}", "cyan") for line in text.splitlines()]


def _ending(session: WatchSession, recording: Recording) -> Sequence[Part]:
    if recording.mishap:
        return sentences(f"The game is lost to an error: {recording.mishap.in_words()}")
    if session.game.state() is WON:
        return sentences("The game is won.")
    verdict = last_verdict(session.game)
    said = sentences(last_word(verdict))
    if not (missed := verdict.missed()):
        return said
    telling = tell(missed, command=False)
    board = partial(advice.advice_figure, session, missed.view, telling.marks)
    return [*said, board, *sentences(telling.text)]


def turn_page(session: WatchSession, _: None) -> Reply:
    session.finished = len(session.more) == 1
    return advice.more(session, None)


def skip_to_end(session: WatchSession, _: None) -> Reply:
    session.more = session.more[-2:]  # the last move, and what came of it
    return turn_page(session, None)


# fmt: off
WATCH_COMMANDS = CommandTable([
    Command("more", NOTHING, turn_page, Group.BASICS, "the next move", "more", "As Enter does."),
    Command("end e", NOTHING, skip_to_end, Group.BASICS, "the last move", "e", "Skips to it."),
    Command("quit q exit", NOTHING, leave, Group.BASICS, "leave", "quit", "Leaves."),
], lambda: help.COMMANDS, typical="e")
# fmt: on
