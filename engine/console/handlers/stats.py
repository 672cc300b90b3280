"""`stats`: the records, summed up."""

from engine.console.command import Command, Group
from engine.console.input.arguments import NOTHING
from engine.console.input.words import brief, visible
from engine.console.reply import Reply
from engine.console.session import Session
from engine.storage import records
from engine.storage.records import Record, Standing

COLUMNS = ("games", "won", "rate", "streak", "longest", "best time")
HEADINGS = {False: "Clean games", True: "With undo or help"}


def stats(session: Session, _: None) -> Reply:
    games: list[Record] = []
    said = []
    try:
        games.extend(records.read())
    except records.RecordsError as error:
        said.append(f"Not all of the records could be read: {visible(str(error))}.")
    if not games and not said:
        said.append("No records yet. Games that you finish at a terminal are recorded.")
    standings = records.standings(games)
    table: list[tuple[str, ...]] = []
    for assisted, heading in HEADINGS.items():
        if rows := [_row(standing) for standing in standings if standing.assisted == assisted]:
            table += [(heading, *COLUMNS), *rows]
    return Reply(said, table=table, data={"stats": [standing._asdict() for standing in standings]})


def _row(standing: Standing) -> tuple[str, ...]:
    level, _, games, wins, streak, best_streak, best_time = standing
    best = "-" if best_time is None else f"{best_time:.1f} s"
    figures = games, wins, f"{wins / games:.0%}", streak, best_streak, best
    return f"  {brief(level, 32)}", *map(str, figures)


# fmt: off
COMMANDS = [
    Command("stats", NOTHING, stats, Group.GAMES,
            "your records", "stats",
            "Shows games, win rate, streaks and best times. Games with undo, a look at the "
            "mines or the solver's help are counted apart. The 3BV at the end of a game is the "
            "fewest reveals that clear its board."),
]
# fmt: on
