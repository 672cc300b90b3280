"""The command line of `mines simulate`."""

import os
import re
from argparse import Action, ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..console.arguments import parse_size
from ..console.files import real_path
from ..console.options import Parser, add_force, between, number, time_limit
from ..solver.player import STRATEGIES
from ..terms import LEVELS, First, Refusal
from ..wording.phrases import listed
from ..wording.text import did_you_mean, is_number, quote
from ..workers.helpers import with_helpers
from ..workers.pool import cores
from ..workers.submission import WARNING, Submission, paths_for, read_submission
from .contest import USUAL_MOVE_SECONDS, BuiltIn, Entrant

USAGE = "mines simulate [LEVEL | N MINES | ROWS COLS MINES] [options]"
SUMMARY = "Play many games, and compare how often strategies and bots win."

MOST_GAMES = 10**15
LAST_GAME = 2 * MOST_GAMES  # the highest number that --skip and --games can reach together
MOST_JOBS = 256
MOST_LOG_LINES = 500_000  # a log is kept in memory until the run ends

# A file with this in it is somebody's bot, so it is never copied as the helper of another bot.
SIGN_OF_A_BOT = re.compile(r"^def +choose\b", re.MULTILINE)


def read_options(argv: list[str]) -> Namespace:
    """The checked options. Besides those that are typed, they have a `size` and the `entrants`."""
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    try:
        options.size = parse_size(options.words + options.words_after_names)
    except ValueError as error:
        parser.error(str(error))

    options.entrants = list(dict.fromkeys(options.entrants))  # each only once, in the same order
    if not options.entrants:
        options.entrants = [BuiltIn("best")]
    bots = [entrant for entrant in options.entrants if isinstance(entrant, Submission)]
    # One bad file must not stop the marking of a class. If all are bad, the command was mistyped.
    if bots and all(bot.unreadable for bot in bots):
        raise Refusal("file_error", f"cannot read the bot {bots[0].name}: {bots[0].unreadable}")
    options.entrants = _with_their_helpers(options.entrants)

    if options.watch:
        if len(options.entrants) > 1 or not bots:
            parser.error("--watch shows a game of one bot: give just that one, with --bot")
        if options.json or options.csv or options.log:
            parser.error("--watch is for a person: leave out --json, --csv and --log")
    if options.log:
        if options.games * len(options.entrants) > MOST_LOG_LINES:
            fix = "split the run up with --skip"
            parser.error(f"a log holds at most {MOST_LOG_LINES:,} lines: {fix}")
        if options.csv and real_path(options.csv) == real_path(options.log):
            parser.error("--log and --csv need a file each")
    return options


def _make_parser() -> Parser:
    parser = Parser("mines simulate", USAGE, SUMMARY, epilog=WARNING, allow_abbrev=False)
    parser.set_defaults(
        entrants=[],
        words_after_names=[],
        move_time=USUAL_MOVE_SECONDS,
        games=1000,
        first=First.ZERO,
        skip=0,
        jobs=min(cores(), MOST_JOBS),
    )
    parser.add_argument("words", nargs="*", metavar="LEVEL", help="as for a game; easy by default")

    add = parser.add_argument_group("the players").add_argument
    strategies = f"any of {', '.join(STRATEGIES)}; best by default"
    add("--strategy", action=AddEntrants, nargs="+", metavar="NAME", help=strategies)
    add("--bot", action=AddEntrants, nargs="+", metavar="FILE", help="Python with a choose(view)")
    add("--move-time", type=time_limit, metavar="SECONDS", help="a bot's limit; 2 by default")

    add = parser.add_argument_group("the games").add_argument
    add("--games", type=between(1, MOST_GAMES), metavar="N", help="how many; 1000 by default")
    add("--seed", type=number, metavar="N", help="play the same boards on every run")
    add("--first", choices=First.words(), help="first reveal: a 0 (default), safe, or unprotected")
    add("--no-guess", action="store_true", help="deal boards that logic alone clears")
    add("--skip", type=between(0, MOST_GAMES), metavar="N", help="leave out a seed's first N games")
    add("--jobs", type=between(1, MOST_JOBS), metavar="N", help="cores to use; all by default")

    add = parser.add_argument_group("the report").add_argument
    add("--watch", type=between(1, LAST_GAME), metavar="N", help="show a bot's game N instead")
    add("--csv", metavar="FILE", help="also write a row for each player")
    add("--log", metavar="FILE", help="also write a line of JSON for each game and player")
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add("--times", action="store_true", help="add times, which differ from run to run, to the JSON")
    add_force(parser)
    return parser


# ---- The entrants


class AddEntrants(Action):
    """`--strategy` and `--bot` add to one list, so that the report keeps the order given."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, words: Any, flag: str | None = None
    ) -> None:
        # In `--strategy simple best expert`, argparse has taken the size for one more name.
        names = list(words)
        size_words: list[str] = []
        while len(names) > 1 and _is_part_of_a_size(names[-1]):
            size_words.insert(0, names.pop())

        entrants: list[Entrant] = []
        try:
            for name in names:
                if flag == "--bot":
                    entrants += _bots_named(name)
                else:
                    entrants += _strategies_named(name)
        except ValueError as error:
            parser.error(str(error))

        # These make new lists, since += would change the parser's own defaults.
        options.words_after_names = options.words_after_names + size_words
        options.entrants = options.entrants + entrants


def _with_their_helpers(entrants: list[Entrant]) -> list[Entrant]:
    """Each bot gains the files beside it that it uses, but never the file of a classmate."""
    bots = [entrant for entrant in entrants if isinstance(entrant, Submission)]
    classmates = {Path(bot.name).absolute() for bot in bots}
    equipped: list[Entrant] = []
    for entrant in entrants:
        if isinstance(entrant, Submission):
            entrant = with_helpers(entrant, Path(entrant.name), SIGN_OF_A_BOT, classmates)
        equipped.append(entrant)
    return equipped


def _is_part_of_a_size(word: str) -> bool:
    return is_number(word) or word.lower() in LEVELS


def _strategies_named(word: str) -> list[Entrant]:
    """The strategies in a word such as "simple,best"."""
    names = word.lower().replace(",", " ").split()
    if not names:
        raise _not_a_strategy(word)
    for name in names:
        if name not in STRATEGIES:
            raise _not_a_strategy(name)
    return [BuiltIn(name) for name in names]


def _not_a_strategy(name: str) -> ValueError:
    hint = " A file goes after --bot." if ".py" in name else did_you_mean(name, STRATEGIES)
    known = listed(list(STRATEGIES))
    return ValueError(f"{quote(name)} is not a strategy: they are {known}.{hint}")


def _bots_named(word: str) -> list[Entrant]:
    """The bots in a word such as "mine.py,class/*.py". A file's own name may hold a comma too."""
    patterns = [pattern for pattern in word.split(",") if pattern]
    if os.path.exists(word) or not patterns:
        patterns = [word]
    bots: list[Entrant] = []
    for pattern in patterns:
        for path in paths_for(pattern):
            bots.append(read_submission(path))
    return bots
