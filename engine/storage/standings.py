"""What is recorded of a game's ending, and how the endings add up."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from ..terms import BAD_LUCK, MISTAKE

DAILY = "da117"  # the id of a daily game is this and then its date, so that every try shares it


def daily_id(day: date) -> str:
    return f"{DAILY}{day.year:04}{day.month:02}{day.day:02}"


def day_of(game_id: str) -> str:
    """The date of a daily game, or nothing for any other. Their ids are longer."""
    day = re.fullmatch(f"{DAILY}([0-9]{{4}})([0-9]{{2}})([0-9]{{2}})", game_id)
    return "-".join(day.groups()) if day else ""


class Record(NamedTuple):
    id: str
    assisted: bool
    finished: float  # seconds since 1970
    level: str  # the size's name, then any unusual rules, such as "hard, no-guess"
    won: bool
    seconds: float
    moves: int
    bbbv: int
    speed: float | None = None  # 3BV done for each second
    by_solver: bool = False
    loss: str | None = None  # MISTAKE or BAD_LUCK, where that is known


class Standing(NamedTuple):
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


def games_among(endings: Iterable[Record]) -> list[Record]:
    """The endings that count, the oldest first. After `undo` or `load`, one game can have many.

    A clean ending stands for good. All the others count as one assisted game: the first win among
    them, or else the first loss. Of a daily game, only the first ending counts at all.
    """
    games: dict[tuple[str, bool], Record] = {}
    for ending in endings:
        has_ended = (ending.id, False) in games or (ending.id, True) in games
        if has_ended and day_of(ending.id):
            continue
        assisted = ending.assisted or has_ended
        earlier = games.get((ending.id, assisted))
        if earlier is None or (ending.won and not earlier.won):
            games.pop((ending.id, assisted), None)  # so that it takes its new place in the order
            games[ending.id, assisted] = ending._replace(assisted=assisted)
    return list(games.values())


def standings(games: list[Record]) -> list[Standing]:
    """A summary for each level, clean games first."""

    def kind(game: Record) -> tuple[bool, str]:
        return game.assisted, game.level

    return [_standing(list(alike)) for _, alike in groupby(sorted(games, key=kind), kind)]


def _standing(games: list[Record]) -> Standing:
    streak = best_streak = 0
    for game in games:
        streak = streak + 1 if game.won else 0
        best_streak = max(best_streak, streak)
    own_wins = [game for game in games if game.won and not game.by_solver]
    return Standing(
        level=games[0].level,
        assisted=games[0].assisted,
        games=len(games),
        wins=sum(game.won for game in games),
        streak=streak,
        best_streak=best_streak,
        best_time=min((game.seconds for game in own_wins), default=None),
        best_speed=max((game.speed for game in own_wins if game.speed), default=None),
        mistakes=sum(game.loss == MISTAKE for game in games),
        bad_luck=sum(game.loss == BAD_LUCK for game in games),
    )


def personal_best(endings: Iterable[Record], latest: Record) -> str:
    """What to say if this ending has set a best time."""
    games = games_among(endings)
    if not (
        latest.won and not latest.by_solver and games and games[-1].finished == latest.finished
    ):
        return ""
    *earlier, game = games
    alike = [each for each in earlier if (each.level, each.assisted) == (game.level, game.assisted)]
    best, row = _standing(alike).best_time if alike else None, row_name(game.level, game.assisted)
    if best is None:
        return f"A personal best: your first win on {row}."
    return f"A personal best on {row}! It was {best:.1f} s." if game.seconds < best else ""


def row_name(level: str, assisted: bool) -> str:
    return f"{level}, helped" if assisted else level
