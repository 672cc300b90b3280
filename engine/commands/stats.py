"""`stats`: the records, summed up."""

import re
import time
from collections import Counter
from textwrap import wrap
from typing import Any

from ..console.arguments import Arguments, parse_size
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..screen.figure import Table
from ..storage import records
from ..storage.standings import Record, Standing, games_among, standings, why_apart
from ..terms import BAD_LUCK, LEVELS, MISTAKE, RESIGNED, level_name
from ..wording.phrases import counted, listed, percent
from ..wording.text import visible

ALL = "all"
COLUMNS = ("Level", "games", "won", "rate", "streak", "longest", "best time", "3BV/s")
RECENT_COLUMNS = ("Recent games", "result", "time", "3BV/s", "finished")
LOSSES: dict[str | None, str] = {MISTAKE: "mistake", BAD_LUCK: "bad luck", RESIGNED: "resigned"}
STYLES = {"won": "green", "mistake": "red"}
RECENT = 5  # games
LEVEL_ROOM = 22  # letters, which leaves the figures their part of 80 columns


def read_level(typed: Typed, grid: Grid) -> str:
    """A size as `new` takes it, or as the records show it: 10x12/20."""
    text = " ".join(typed.words)
    if text in ("", ALL, "daily", "puzzle"):
        return text
    words = re.sub(r"(?<=\d)[x/]", " ", text).split()  # an x or a slash after a digit is a space
    try:
        return level_name(parse_size(words))
    except ValueError as error:
        raise bad_arguments(str(error)) from None


def stats(session: Session, level: str) -> Reply:
    """With a level or "all" it shows every row, and the recent games.

    Alone, it shows only clean games: those that nothing, such as help or a chosen seed, sets apart.
    """
    endings: list[Record] = []
    said = []
    try:
        for ending in records.read():  # one at a time, to keep those that come before an error
            endings.append(ending)
    except records.RecordsError as error:
        said.append(f"Not all of the records could be read: {visible(str(error))}.")
    games = games_among(endings)
    if level not in ("", ALL):
        # A record's level may have several parts, as in "hard, no-guess". Any of them will do.
        games = [game for game in games if level in game.level.split(", ")]
    rows = standings(games)
    recent = games[::-1][:RECENT]
    data = {
        "stats": [row._asdict() for row in rows],
        "recent": [_without_id(game) for game in recent],
    }
    if not games:
        which = "" if level in ("", ALL) else f" for {level}"
        nothing = f"No records{which} yet. Games that you finish at the prompt are recorded."
        return Reply(said or [nothing], data=data)

    clean_rows = [row for row in rows if not why_apart(row)]
    if level:
        tables = [_standings_table(rows), _recent_table(recent)]
    elif clean_rows:
        tables = [_standings_table(clean_rows)]
        said += _counted_apart(games)
    else:  # no game was clean, and the other rows are better than an empty table
        tables = [_standings_table(rows)]
    return Reply([*said, *_losses(games)], tables=tables, data=data)


def _without_id(game: Record) -> dict[str, Any]:
    fields = game._asdict()
    del fields["id"]
    return fields


def _standings_table(levels: list[Standing]) -> Table:
    rows = []
    for standing in levels:
        figures = [
            str(standing.games),
            str(standing.wins),
            percent(standing.wins / standing.games),
            str(standing.streak),
            str(standing.best_streak),
            _seconds(standing.best_time),
            _speed(standing.best_speed),
        ]
        name = f"{standing.level}, helped" if standing.assisted else standing.level
        rows += _rows(name, figures)
    return Table(rows, COLUMNS, align="<>>>>>>>")


def _recent_table(games: list[Record]) -> Table:
    rows = []
    for game in games:
        result = "won" if game.won else LOSSES.get(game.loss, "lost")
        speed = game.speed
        helper = "helped" if game.assisted else ""
        if game.by_solver:
            speed = None
            helper = "solver"
        cells = [result, _seconds(game.seconds), _speed(speed), _date(game.finished), helper]
        rows += _rows(game.level, cells)
    return Table(rows, RECENT_COLUMNS, align="<<>><", styles=STYLES)


def _rows(level: str, cells: list[str]) -> list[list[str]]:
    """A row for this level. A long name goes on in the rows below."""
    lines = wrap(level, LEVEL_ROOM, subsequent_indent="  ", break_on_hyphens=False)
    first_line = lines[0] if lines else ""
    rows = [[first_line, *cells]]
    for line in lines[1:]:
        rows.append([line])
    return rows


def _counted_apart(games: list[Record]) -> list[str]:
    causes = Counter(why_apart(game) for game in games if why_apart(game))
    if not causes:
        return []
    parts = [f"{count} {cause}" for cause, count in causes.most_common()]
    return [f"Counted apart: {listed(parts)}. stats all shows their rows."]


def _losses(games: list[Record]) -> list[str]:
    causes = Counter(game.loss for game in games if not game.won)
    if not causes:
        return []
    parts = [f"{causes[MISTAKE]} by mistake", f"{causes[BAD_LUCK]} by bad luck"]
    if causes[RESIGNED]:
        parts.append(f"{causes[RESIGNED]} resigned")
    if causes[None]:
        parts.append(f"{causes[None]} not judged")
    return [f"You have lost {counted(causes.total(), 'game')}: {listed(parts)}."]


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.1f} s"


def _speed(speed: float | None) -> str:
    if speed is None:
        return "-"
    return f"{speed:.2f}" if speed < 100 else f"{speed:.0f}"


def _date(when: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(when))
    except (OSError, OverflowError, ValueError):  # the computer's clock was far out
        return "-"


COMMANDS = [
    Command(
        name="stats",
        arguments=Arguments("[LEVEL|all]", read_level, choices=[*LEVELS, "daily", "puzzle", ALL]),
        handler=stats,
        group=Group.GAMES,
        summary="your records",
        example="stats hard",
        details="Shows all your games on hard, with the last five. Alone, it shows your clean "
        "games on every level: those with no help, on a board that was drawn for you. 3BV/s is "
        "your speed, where a board's 3BV is the fewest reveals that clear it.",
    ),
]
