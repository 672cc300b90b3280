"""`stats`: the records, summed up."""

import re
import time
from textwrap import wrap

from ..console.arguments import Arguments, parse_size
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..screen.figure import Table
from ..storage import records
from ..storage.standings import Record, Standing, games_among, row_name, standings
from ..terms import BAD_LUCK, LEVELS, MISTAKE, level_name
from ..wording.phrases import counted, listed, percent
from ..wording.text import visible

COLUMNS = ("games", "won", "rate", "streak", "longest", "best time", "3BV/s")
RECENT_COLUMNS = ("Recent games", "result", "time", "3BV/s", "finished")
LOSSES: dict[str | None, str] = {MISTAKE: "mistake", BAD_LUCK: "bad luck"}
STYLES = {"won": "green", "mistake": "red"}
WHAT_3BV_IS = "3BV/s is your speed. A board's 3BV is the fewest reveals that clear it."
ROWS_APART = "Helped means with undo or advice, and swept means with s over a range."
RECENT = 5
LEVEL_ROOM = 22  # letters, which leaves the figures their part of 80 columns


def read_level(typed: Typed, grid: Grid) -> str:
    """A size as `new` takes it, or as the records show it: 10x12/20."""
    if typed.words == ["daily"]:
        return "daily"
    words = re.sub(r"(?<=\d)[x/]", " ", " ".join(typed.words)).split()
    try:
        return level_name(parse_size(words)) if words else ""
    except ValueError as error:
        raise bad_arguments(str(error)) from None


def stats(session: Session, level: str) -> Reply:
    endings: list[Record] = []
    said = []
    try:
        endings.extend(records.read())
    except records.RecordsError as error:
        said.append(f"Not all of the records could be read: {visible(str(error))}.")
    games = [game for game in games_among(endings) if level in ("", game.level.split(",")[0])]
    levels, recent = standings(games), games[::-1][:RECENT]
    data = {
        "stats": [standing._asdict() for standing in levels],
        "recent": [{k: v for k, v in game._asdict().items() if k != "id"} for game in recent],
    }
    if not games:
        which = f" for {level}" if level else ""
        nothing = f"No records{which} yet. Games that you finish at the prompt are recorded."
        return Reply(said or [nothing], data=data)
    tables = [_standings_table(levels)]
    if level:
        tables.append(_recent_table(recent))
    if any(one.assisted or "swept" in one.level for one in levels):
        said.append(ROWS_APART)
    return Reply([*said, *_losses(levels), WHAT_3BV_IS], tables=tables, data=data)


def _standings_table(levels: list[Standing]) -> Table:
    rows = [
        row for one in levels for row in _rows(row_name(one.level, one.assisted), _figures(one))
    ]
    return Table(rows, ("Level", *COLUMNS), "<" + ">" * len(COLUMNS))


def _figures(standing: Standing) -> list[str]:
    rate = percent(standing.wins / standing.games)
    counts = standing.games, standing.wins, rate, standing.streak, standing.best_streak
    return [*map(str, counts), _seconds(standing.best_time), _speed(standing.best_speed)]


def _recent_table(games: list[Record]) -> Table:
    rows = [row for game in games for row in _rows(game.level, _outcome(game))]
    return Table(rows, RECENT_COLUMNS, "<<>><", STYLES)


def _outcome(game: Record) -> list[str]:
    result = "won" if game.won else LOSSES.get(game.loss, "lost")
    helper = "solver" if game.by_solver else "helped" if game.assisted else ""
    speed = _speed(None if game.by_solver else game.speed)
    return [result, _seconds(game.seconds), speed, _date(game.finished), helper]


def _rows(level: str, cells: list[str]) -> list[list[str]]:
    """A row for this level. A long name goes on in the rows below."""
    first, *rest = wrap(level, LEVEL_ROOM, subsequent_indent="  ", break_on_hyphens=False) or [""]
    return [[first, *cells], *([line] for line in rest)]


def _losses(levels: list[Standing]) -> list[str]:
    lost = sum(standing.games - standing.wins for standing in levels)
    mistakes = sum(standing.mistakes for standing in levels)
    bad_luck = sum(standing.bad_luck for standing in levels)
    parts = [f"{mistakes} by mistake", f"{bad_luck} by bad luck"]
    if unknown := lost - mistakes - bad_luck:
        parts.append(f"{unknown} not judged")
    return [f"You have lost {counted(lost, 'game')}: {listed(parts)}."] if lost else []


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.1f} s"


def _speed(speed: float | None) -> str:
    return "-" if speed is None else f"{speed:.{2 if speed < 100 else 0}f}"


def _date(when: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(when))
    except (OSError, OverflowError, ValueError):  # the computer's clock was far out
        return "-"


COMMANDS = [
    Command(
        name="stats",
        arguments=Arguments("[LEVEL]", read_level, choices=[*LEVELS, "daily"]),
        handler=stats,
        group=Group.GAMES,
        summary="your records",
        example="stats hard",
        details="Shows your games on hard, with the last five; stats alone shows every level. It "
        "gives the win rate, streaks, the best time and speed, and how many losses "
        "were mistakes. Games with undo, a look at the mines or the solver's help are "
        "counted apart. A board's 3BV is the fewest reveals that clear it.",
        fair=True,
    ),
]
