"""`mines simulate`: the run from start to exit status."""

import json
import os
import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from time import perf_counter
from typing import Any

from ..check import class_files
from ..check.class_files import WARNING, also_writing
from ..commands import advice, help
from ..commands.leaving import QUIT
from ..console.arguments import NOTHING, parse_size
from ..console.channels import can_draw, output_for_person, show_report
from ..console.command import Command, CommandTable, Group
from ..console.files import OutputFile
from ..console.hosts import has_person
from ..console.lines import typed_lines
from ..console.options import Parser, add_force, between, number, time_limit
from ..console.outputs import write_lines
from ..console.progress import Progress
from ..console.reply import Reply
from ..console.session import BaseSession
from ..moves import REVEAL, Move
from ..placement import fresh_seed
from ..play.game import Game
from ..repl import OK, play
from ..screen.boards import Style, marked_figure
from ..screen.figure import Figure, Key
from ..solver.player import STRATEGIES
from ..terms import LEVELS, WON, First, Refusal
from ..view import View
from ..wording.advice import tell
from ..wording.phrases import listed, place
from ..wording.text import did_you_mean, is_number, quote, visible
from ..wording.verdicts import last_word
from ..workers.pool import cores
from ..workers.results import Submission
from . import scoreboard
from .contest import BuiltIn, Contest, Entrant, Tally
from .schedule import Recording, record, run_contest
from .scoreboard import MOVE_SECONDS, Report


def main(argv: list[str]) -> int:
    """Run with the words that follow `simulate`, and return the exit status."""
    options = _read_options(argv)
    seed = fresh_seed() if options.seed is None else options.seed
    first, is_logged = First(options.first), options.log is not None
    contest = Contest(options.size, first, seed, options.move_time, options.no_guess, is_logged)
    if contest.no_guess:  # where no board can be found, no player is to blame
        contest.game(1).lay_mines(contest.size.rows // 2, contest.size.cols // 2)
    if options.watch:
        with Progress().shown():
            recording = record(contest, options.entrants[0], options.watch)
        return watch(contest.game(options.watch), recording)
    marks = class_files.csv_file(options, scoreboard.csv_columns(contest))
    log = OutputFile(options.log, scoreboard.is_log, options.force) if is_logged else None
    report = _run(contest, options)
    sheet = {marks: class_files.as_csv(scoreboard.csv_rows(report, options.times))} if marks else {}
    with also_writing(sheet, {log: "".join(scoreboard.log_lines(report)).encode()} if log else {}):
        if options.json:
            write_lines([json.dumps(scoreboard.json_fields(report, options.times))])
        else:
            show_report(scoreboard.for_people(report, options.times))
    status = 0
    for entrant, tally in report.results():
        if tally.first_fault and not tally.played():
            cause = visible(scoreboard.source_of(entrant, tally.first_fault))
            print(f"mines simulate: cannot load {cause}", file=sys.stderr)
            status = 2
    return 130 if report.interrupted() else status


def _run(contest: Contest, options: Namespace) -> Report:
    entrants, started = options.entrants, perf_counter()
    games = range(options.skip + 1, options.skip + options.games + 1)
    standings, progress = [Tally() for _ in entrants], Progress()
    with (
        suppress(KeyboardInterrupt),  # the games so far are still worth a report
        progress.shown(not options.json),
        closing(run_contest(contest, entrants, games, options.jobs)) as run,
    ):
        progress.how_far = lambda: scoreboard.gist(standings, options.games)
        for so_far in run:
            standings = so_far
    return Report(contest, entrants, standings, games, perf_counter() - started)


# ---- The command line

USAGE = "mines simulate [LEVEL | N MINES | ROWS COLS MINES] [options]"
MOST_GAMES = 10**15
MOST_JOBS = 256
MOST_LOGGED = 500_000


class Enter(Action):
    """Keeps strategies and bots in one list, in the order given. `const` reads a word of them."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, words: Any, flag: str | None = None
    ) -> None:
        # In `--strategy simple best expert`, the size has been swept up with the names.
        names = list(words)
        while len(names) > 1 and (is_number(names[-1]) or names[-1].lower() in LEVELS):
            names.pop()
        options.size_words = [*options.size_words, *words[len(names) :]]
        try:
            for name in names:
                options.entrants = [*options.entrants, *self.const(name)]
        except ValueError as error:
            parser.error(str(error))


def _make_parser() -> Parser:
    summary = "Play many games, and compare how often strategies and bots win."
    parser = Parser("mines simulate", USAGE, summary, WARNING, allow_abbrev=False)
    parser.set_defaults(entrants=[], size_words=[], games=1000, first=First.ZERO, skip=0)
    parser.set_defaults(jobs=min(cores(), MOST_JOBS), move_time=MOVE_SECONDS)
    parser.add_argument("words", nargs="*", metavar="LEVEL", help="as for a game; easy by default")

    add = parser.add_argument_group("the players").add_argument
    several: dict[str, Any] = {"nargs": "+", "action": Enter, "dest": "entrants"}
    names = f"any of {', '.join(STRATEGIES)} (the default)"
    add("--strategy", metavar="NAME", const=_strategies, help=names, **several)
    add("--bot", metavar="FILE", const=_bots, help="Python with a choose(view)", **several)
    add("--move-time", type=time_limit, metavar="SECONDS", help="a bot's limit; 2 by default")

    add = parser.add_argument_group("the games").add_argument
    add("--games", type=between(1, MOST_GAMES), metavar="N", help="how many; 1000 by default")
    add("--seed", type=number, metavar="N", help="play the same boards on every run")
    add("--first", choices=First.words(), help="first reveal: a 0 (default), safe, or unprotected")
    add("--no-guess", action="store_true", help="deal boards that logic alone clears")
    add("--skip", type=between(0, MOST_GAMES), metavar="N", help="leave out a seed's first N games")
    add("--jobs", type=between(1, MOST_JOBS), metavar="N", help="cores to use; all by default")

    add = parser.add_argument_group("the report").add_argument
    add("--watch", type=between(1, 2 * MOST_GAMES), metavar="N", help="show a bot's game N instead")
    add("--csv", metavar="FILE", help="also write a row for each player")
    add("--log", metavar="FILE", help="also write a line of JSON for each game and player")
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add("--times", action="store_true", help="add times, which differ from run to run, to the JSON")
    add_force(parser)
    return parser


def _read_options(argv: list[str]) -> Namespace:
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    try:
        options.size = parse_size(options.words + options.size_words)
    except ValueError as error:
        parser.error(str(error))
    options.entrants = list(dict.fromkeys(options.entrants)) or [BuiltIn("best")]
    bots = [entrant for entrant in options.entrants if isinstance(entrant, Submission)]
    if bots and all(bot.unreadable for bot in bots):  # then the command was mistyped
        raise Refusal("file_error", f"cannot read the bot {bots[0].name}: {bots[0].unreadable}")
    if options.watch and not len(options.entrants) == len(bots) == 1:
        parser.error("--watch shows a game of one bot: give just that one, with --bot")
    if options.watch and (options.json or options.csv or options.log):
        parser.error("--watch is for a person: leave out --json, --csv and --log")
    if options.log and options.games * len(options.entrants) > MOST_LOGGED:
        parser.error(f"a log holds at most {MOST_LOGGED:,} lines: split the run up with --skip")
    paths = [os.path.realpath(name) for name in (options.log, options.csv) if name]
    if len(set(paths)) < len(paths):
        parser.error("--log and --csv need a file each")
    return options


def _strategies(word: str) -> Iterator[Entrant]:
    for name in word.lower().replace(",", " ").split() or [word]:
        if name not in STRATEGIES:
            hint = " A file goes after --bot." if ".py" in name else did_you_mean(name, STRATEGIES)
            known = listed(list(STRATEGIES))
            raise ValueError(f"{quote(name)} is not a strategy: they are {known}.{hint}")
        yield BuiltIn(name)


def _bots(word: str) -> Iterator[Entrant]:
    names = [word] if os.path.exists(word) else [name for name in word.split(",") if name]
    for name in names or [word]:
        yield from map(class_files.read_submission, class_files.paths_for(name))


# ---- `mines simulate --watch`: a bot's game, a page to a move, with the proof that it missed


class WatchSession(BaseSession):
    prompt = "Enter for the next move, or e for the end> "

    def __init__(self, game: Game) -> None:
        super().__init__(WATCH_COMMANDS, Style(can_draw()))
        self.game, self.grid, self.interactive = game, game.grid, True

    def view(self) -> View:
        return self.game.view()

    def board(self) -> Figure:
        cell = self.game.history.steps[-1].move.cells[0]
        return marked_figure(self.view(), self.style, Key(), [cell])

    def board_after(self, moves: int) -> Figure:
        history = self.game.history
        while len(history.steps) != moves:
            (self.game.undo if len(history.steps) > moves else self.game.redo)()
        return self.board()


def watch(game: Game, recording: Recording) -> int:
    """A person turns the pages. Anyone else gets them all."""
    session = WatchSession(game)
    pages = [_move(session, number, recording) for number in range(1, len(recording.moves) + 1)]
    ending = _ending(session, recording)
    ending.text = [*_prints(recording.printed[-1]), *ending.text]
    pages.append(ending)
    with output_for_person() as output:
        for page in pages[:1] if has_person() else pages:
            output.show(page)
        if not has_person() or len(pages) == 1:
            return OK
        session.more = pages[1:]
        return play(session, typed_lines(session), output)


def _move(session: WatchSession, number: int, recording: Recording) -> Reply:
    """Plays the move, and returns its page."""
    cell, grid = recording.moves[number - 1], session.grid
    session.game.play_move(Move(REVEAL, [cell]))
    heading = f"Move {number}: choose returned {grid.cell(cell)}, which opens {place(grid, cell)}."
    printed, board = _prints(recording.printed[number - 1]), partial(session.board_after, number)
    return Reply([*printed, heading, ""], board)


def _prints(text: str) -> list[str]:
    return [f"print: {line.expandtabs()}" for line in text.splitlines()]


def _ending(session: WatchSession, recording: Recording) -> Reply:
    if fault := recording.tally.first_fault:
        return Reply([f"The game is lost to an error: {fault.mishap().in_words()}"])
    if session.game.state() is WON:
        return Reply(["The game is won."])
    verdict = session.game.last_verdict()
    said = [last_word(verdict)]
    if not (missed := verdict.missed):
        return Reply(said)
    telling = tell(missed, command=False)
    board = partial(advice.advice_figure, session, missed.view, telling.marks)
    return Reply([*said, telling.text], board)


def turn_page(session: WatchSession, _: None) -> Reply:
    session.finished = len(session.more) == 1
    return advice.more(session, None)


def skip_to_end(session: WatchSession, _: None) -> Reply:
    session.more = session.more[-2:]  # the last move, and what came of it
    return turn_page(session, None)


WATCH_COMMANDS = CommandTable(
    [
        advice.MORE._replace(handler=turn_page, group=Group.BASICS, summary="the next move"),
        Command(
            name="end",
            other_names=["e"],
            arguments=NOTHING,
            handler=skip_to_end,
            group=Group.BASICS,
            summary="the last move",
            example="e",
            details="Skips to it.",
        ),
        *help.COMMANDS,
        QUIT._replace(details="Leaves."),
    ],
    typical="e",
)
