"""What is recorded of a game's ending, and how the endings add up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ..terms import BAD_LUCK, MISTAKE, RESIGNED

# A game's id is written in hexadecimal digits, and "da117" is "daily" spelled with those.
# The date follows it, as in da11720250131, so that every try at one day's game has the same id.
# That makes 13 digits. Any other game gets 16 random ones, so the two kinds never clash.
DAILY = "da117"
DAILY_ID = re.compile(DAILY + "([0-9]{4})([0-9]{2})([0-9]{2})")

# Words in a record's level that set it apart from the clean games. With the first three, the player
# may have known the board.
LOADED = "loaded"
SEEDED = "seeded"
OTHER_DAY = "other day"
SLIPPED = "slipped"  # a puzzle in which a move was tried that did not follow
SET_APART = (LOADED, SEEDED, OTHER_DAY, SLIPPED)


def daily_id(day: date) -> str:
    return f"{DAILY}{day.year:04}{day.month:02}{day.day:02}"


def day_of(game_id: str) -> str:
    """The date of a daily game, or nothing for any other."""
    match = DAILY_ID.fullmatch(game_id)
    return "-".join(match.groups()) if match else ""


class Record(NamedTuple):
    id: str
    assisted: bool
    finished: float  # seconds since 1970
    level: str  # the size's name, then anything unusual, such as "hard, no-guess, seeded"
    won: bool
    seconds: float
    moves: int
    bbbv: int  # the board's 3BV: the fewest reveals that clear it
    speed: float | None = None  # 3BV done for each second
    by_solver: bool = False
    loss: str | None = None  # MISTAKE, BAD_LUCK or RESIGNED, where that is known


class Standing(NamedTuple):
    """A row of `stats`."""

    level: str
    assisted: bool
    games: int
    wins: int
    streak: int
    best_streak: int
    best_time: float | None
    best_speed: float | None
    mistakes: int
    bad_luck: int
    resigned: int


def why_apart(game: Record | Standing) -> str:
    """The word for what keeps this game or row from the clean ones. Empty if nothing does."""
    if game.assisted:
        return "helped"
    return _set_apart_by(game.level)


def _set_apart_by(level: str) -> str:
    for word in level.split(", "):
        if word in SET_APART:
            return word
    return ""


def games_among(endings: Iterable[Record]) -> list[Record]:
    """The endings that count, the oldest first. After `undo` or `load`, one game can have many.

    A game's first ending always counts, and only that one can be clean.
    Of a daily game, no later ending counts.
    Of any other game, a later loss counts, and so does a later win if it had not been won before.
    """
    games = []
    ids_ended = set()
    ids_won = set()
    for ending in endings:
        if ending.id not in ids_ended:
            games.append(ending)
        elif not day_of(ending.id):
            is_won_again = ending.won and ending.id in ids_won
            if not is_won_again:
                # The player has seen this game end before, and that counts as help.
                games.append(ending._replace(assisted=True))
        ids_ended.add(ending.id)
        if ending.won:
            ids_won.add(ending.id)
    return games


def standings(games: list[Record]) -> list[Standing]:
    """A row for each level. Those with help come last."""
    rows: dict[tuple[bool, str], list[Record]] = defaultdict(list)
    for game in games:
        rows[game.assisted, game.level].append(game)
    return [_standing(rows[key]) for key in sorted(rows)]


def _standing(games: list[Record]) -> Standing:
    streak = 0
    best_streak = 0
    for game in games:
        if game.won:
            streak += 1
        else:
            streak = 0
        best_streak = max(best_streak, streak)
    wins = [game for game in games if game.won]
    # A row of helped games has a best time too. But a time says nothing of the player if the solver
    # made moves, or if its level is one of those that are set apart.
    timed = [game for game in wins if not game.by_solver and not _set_apart_by(game.level)]
    losses = Counter(game.loss for game in games)
    return Standing(
        level=games[0].level,
        assisted=games[0].assisted,
        games=len(games),
        wins=len(wins),
        streak=streak,
        best_streak=best_streak,
        best_time=min((game.seconds for game in timed), default=None),
        best_speed=max((game.speed for game in timed if game.speed), default=None),
        mistakes=losses[MISTAKE],
        bad_luck=losses[BAD_LUCK],
        resigned=losses[RESIGNED],
    )


def personal_best(endings: Iterable[Record], latest: Record) -> str:
    """What to say if this ending, which is among the others, has set a best time."""
    games = games_among(endings)
    clean_wins = [game for game in games if game.won and not why_apart(game)]
    if latest not in clean_wins:
        return ""
    others = [game.seconds for game in clean_wins if game.level == latest.level and game != latest]
    if not others:
        return f"A personal best: your first win on {latest.level}."
    if latest.seconds < min(others):
        return f"A personal best on {latest.level}! It was {min(others):.1f} s."
    return ""
