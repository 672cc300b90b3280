"""`mines simulate`: its arguments, and the run from start to exit status."""

import os
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from time import perf_counter
from typing import Any

from engine.console.input.words import did_you_mean, is_number, parse_size, quote, visible
from engine.console.options import Parser, number, seconds
from engine.console.subcommands import scoreboard
from engine.console.subcommands.scoreboard import Report
from engine.dice import fresh_seed
from engine.marking.contest import ArenaError, Contest, Entrant
from engine.marking.schedule import cores, hold
from engine.marking.tally import Tally
from engine.solver.player.strategies import STRATEGIES
from engine.terms import LEVELS, First
from engine.wording.phrases import listed

USAGE = "mines simulate [LEVEL | N MINES | ROWS COLS MINES] [options]"
MOST_GAMES = 10**15
MOST_JOBS = 256
LARGEST_BOT = 16 * 2**20


def main(argv: list[str]) -> int:
    """Run with the words that follow `simulate`, and return the exit status."""
    try:
        return _simulate(_read_options(argv))
    except SystemExit as stop:  # argparse has shown the help, or what is wrong
        return int(stop.code or 0)
    except ArenaError as error:
        print(f"mines simulate: {visible(str(error))}", file=sys.stderr)
        return 2


def _simulate(options: Namespace) -> int:
    seed = fresh_seed() if options.seed is None else options.seed
    contest = Contest(options.size, options.first, seed, options.move_time)
    entrants, started = options.entrants, perf_counter()
    games = range(options.skip + 1, options.skip + options.games + 1)
    standings = [Tally() for _ in entrants]
    with (
        suppress(KeyboardInterrupt),  # the games so far are still worth a report
        scoreboard.progress(options.games, wanted=not options.json) as show,
        closing(hold(contest, entrants, games, options.jobs)) as run,
    ):
        for standings in run:
            show(standings)
    report = Report(contest, entrants, standings, games, perf_counter() - started)
    if options.json:
        scoreboard.show_json(report, options.times)
    else:
        scoreboard.show_table(report)
    return 130 if report.interrupted() else 0


# ---- The arguments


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
    parser = Parser("mines simulate", USAGE, summary, allow_abbrev=False)
    parser.set_defaults(entrants=[], size_words=[], games=1000, first="opening", skip=0)
    parser.set_defaults(jobs=min(cores(), MOST_JOBS), move_time=2.0)
    parser.add_argument("words", nargs="*", metavar="LEVEL", help="as for a game; easy by default")

    add = parser.add_argument_group("the players").add_argument
    several: dict[str, Any] = {"nargs": "+", "action": Enter, "dest": "entrants"}
    names = f"any of {', '.join(STRATEGIES)} (the default)"
    add("--strategy", metavar="NAME", const=_strategies, help=names, **several)
    add("--bot", metavar="FILE", const=_bots, help="Python with a choose(view)", **several)
    add("--move-time", type=_move_time, metavar="SECONDS", help="a bot's limit; 2 by default")

    add = parser.add_argument_group("the games").add_argument
    add("--games", type=_between(1, MOST_GAMES), metavar="N", help="how many; 1000 by default")
    add("--seed", type=number, metavar="N", help="play the same boards on every run")
    add("--first", choices=First.words(), help="first reveal: a 0 (default), safe, or unprotected")
    add(
        "--skip", type=_between(0, MOST_GAMES), metavar="N", help="leave out a seed's first N games"
    )
    add("--jobs", type=_between(1, MOST_JOBS), metavar="N", help="cores to use; all by default")

    add = parser.add_argument_group("scripts").add_argument
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add("--times", action="store_true", help="add times, which differ from run to run, to the JSON")
    return parser


def _read_options(argv: list[str]) -> Namespace:
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    try:
        options.size = parse_size(options.words + options.size_words)
    except ValueError as error:
        parser.error(str(error))
    options.entrants = list(dict.fromkeys(options.entrants)) or [Entrant("best")]
    return options


def _strategies(word: str) -> Iterator[Entrant]:
    for name in word.lower().replace(",", " ").split() or [word]:
        if name not in STRATEGIES:
            hint = " A file goes after --bot." if ".py" in name else did_you_mean(name, STRATEGIES)
            known = listed(list(STRATEGIES))
            raise ValueError(f"{quote(name)} is not a strategy: they are {known}.{hint}")
        yield Entrant(name)


def _bots(word: str) -> Iterator[Entrant]:
    names = [word] if os.path.exists(word) else [name for name in word.split(",") if name]
    for path in map(os.path.expanduser, names or [word]):
        try:
            with open(path, "rb") as file:
                source = file.read(LARGEST_BOT + 1)
        except OSError as error:
            raise ValueError(f"cannot read the bot {path}: {error.strerror}") from None
        if len(source) > LARGEST_BOT:
            raise ValueError(f"the bot {path} is over {LARGEST_BOT >> 20} MiB")
        yield Entrant(path, source)


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if not low <= number(word) <= high:
            raise ArgumentTypeError(f"{quote(word)} is not from {low} to {high:,}")
        return number(word)

    return read


def _move_time(word: str) -> float:
    if not seconds(word):
        raise ArgumentTypeError("a bot needs more than 0 seconds")
    return seconds(word)
