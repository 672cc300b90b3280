"""What is recorded of a game's ending, and how the endings add up."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

MISTAKE, BAD_LUCK = "mistake", "bad_luck"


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
    them, or else the first loss.
    """
    games: dict[tuple[str, bool], Record] = {}
    for ending in endings:
        assisted = ending.assisted or (ending.id, False) in games or (ending.id, True) in games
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
