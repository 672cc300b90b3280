"""What `mines simulate` shows: a table for people, and fields for programs and spreadsheets."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..check.class_files import short_names
from ..console.channels import can_draw
from ..console.hosts import screen_size
from ..screen.figure import Table
from ..screen.report import Part, ReportLine, sentences
from ..screen.wrapping import width
from ..terms import LEVELS, level_name
from ..wording.phrases import command_line, counted, percent
from .contest import BuiltIn, Contest, Entrant, Fault, Tally
from .schedule import Standings

# ---- What came of a contest, and the commands that bring one of its games back

MOVE_SECONDS = 2.0  # unless --move-time says otherwise


class Report(NamedTuple):
    contest: Contest
    entrants: list[Entrant]
    standings: Standings
    games: range  # the numbers of those that were asked for
    seconds: float

    def played(self) -> int:
        return self.standings[0].games

    def interrupted(self) -> bool:
        return self.played() < len(self.games)

    def results(self) -> list[tuple[Entrant, Tally]]:
        return list(zip(self.entrants, self.standings, strict=True))


def source_of(entrant: Entrant, fault: Fault) -> str:
    place = f"{entrant.name}, line {fault.line}" if fault.line else entrant.name
    return f"{place}: {fault.message}"


def replay_command(contest: Contest, fault: Fault) -> str:
    command = command_line(["mines", *_board(contest, contest.board_seed(fault.game))])
    if fault.opening is None:
        return command
    row, col = divmod(fault.opening, contest.size.cols)
    return f'echo "r {row + 1} {col + 1}" | {command}'  # unquoted, PowerShell sends three lines


def rerun_command(contest: Contest, entrant: Entrant, game: int) -> str:
    return _simulate(contest, entrant, "--skip", str(game - 1), "--games", "1")


def watch_command(contest: Contest, entrant: Entrant, game: int) -> str:
    return _simulate(contest, entrant, "--watch", str(game))


def _simulate(contest: Contest, entrant: Entrant, *which: str) -> str:
    words = ["mines", "simulate", *_board(contest, contest.seed), *which]
    name = f"./{entrant.name}" if entrant.name.startswith("-") else entrant.name
    words += ["--strategy" if isinstance(entrant, BuiltIn) else "--bot", name]
    if contest.move_seconds != MOVE_SECONDS:
        words += ["--move-time", f"{contest.move_seconds:g}"]
    return command_line(words)


def _board(contest: Contest, seed: int) -> list[str]:
    level = level_name(contest.size)
    rule = ["--no-guess"] * contest.no_guess
    size = [level] if level in LEVELS else map(str, contest.size)
    return [*size, "--seed", str(seed), "--first", contest.first.value, *rule]


# ---- The table of a contest, and what each bot's author should look at

SPEED, SLOWEST = "Games\na second", "Slowest\nmove"


def gist(standings: Standings, games: int) -> str:
    """How far the run has got."""
    first, faults = standings[0], sum(tally.faults for tally in standings)
    parts = [f"Played {first.games} of {games}"]
    parts += [f"won {percent(first.rate(), 1)}"] if len(standings) == 1 else []
    parts += [counted(faults, "error")] if faults else []
    return ", ".join(parts)


def for_people(report: Report, times: bool) -> list[Part]:
    """The table comes last, so that a whole class's notes do not push it off the screen."""
    page: list[Part] = []
    for entrant, tally in report.results():
        if notes := _notes(report.contest, entrant, tally):
            page += [*notes, ReportLine("")]
    page += [ReportLine(line, "bold") for line in _title(report)]
    pace = f"The run took {report.seconds:.1f} s."
    if report.played():
        page.append(table := _table(report, times))
        pace = f"Games a second are for one core. {pace}" if SPEED in table.headings else pace
    return [*page, ReportLine(pace)]


def _title(report: Report) -> list[str]:
    contest, (rows, cols, mines) = report.contest, report.contest.size
    skipped = f", from game {report.games.start}" if report.games.start > 1 else ""
    rule = "no-guess" if contest.no_guess else f"first {contest.first}"
    title = (
        f"{counted(report.played(), 'game')} of {rows}x{cols} with {counted(mines, 'mine')}, "
        f"{rule}, seed {contest.seed}{skipped}"
    )
    return ["Interrupted: these are the games so far.", title] if report.interrupted() else [title]


def _table(report: Report, times: bool) -> Table:
    """On a screen that is too narrow the times give way, unless they were asked for."""
    names = short_names([entrant.name for entrant in report.entrants])
    rows = list(map(_row, names, report.standings))
    headings = list(rows[0])
    if all(
        isinstance(entrant, BuiltIn) and not tally.faults for entrant, tally in report.results()
    ):
        headings.remove("Errors")
    widths = [max(map(width, [*h.split("\n"), *(row[h] for row in rows)])) + 2 for h in headings]
    if can_draw() and not times and sum(widths) - 2 > screen_size()[0]:
        headings = [heading for heading in headings if heading not in (SPEED, SLOWEST)]
    cells = [[row[heading] for heading in headings] for row in rows]
    return Table(cells, headings, "<" + ">" * len(headings))


def _row(name: str, tally: Tally) -> dict[str, str]:
    low, high = tally.interval()
    speed, slowest = tally.games_a_second(), tally.slowest_move
    return {
        "Player": name,
        "Wins": str(tally.wins),
        "Rate": percent(tally.rate(), 2),
        "95%\ninterval": f"{100 * low:.2f}-{high:.2%}",
        "Guesses\na game": f"{tally.guesses_a_game():.2f}",
        "Mistakes": str(tally.mistakes),
        "Errors": str(tally.faults),
        SPEED: f"{speed:.0f}" if speed >= 100 else f"{speed:.1f}",
        SLOWEST: f"{slowest:.2f} s" if slowest >= 1 else f"{1000 * slowest:.1f} ms",
    }


def _notes(contest: Contest, entrant: Entrant, tally: Tally) -> list[ReportLine]:
    name, fault, lines = entrant.name, tally.first_fault, []

    def watch(words: str, game: int) -> list[ReportLine]:
        if isinstance(entrant, BuiltIn):
            return []
        return [*sentences(words), ReportLine(f"  {watch_command(contest, entrant, game)}")]

    if fault and not tally.played():
        lines += sentences(f"{name} could not be loaded, and lost every game:")
        return [*lines, ReportLine(f"  {source_of(entrant, fault)}")]
    if fault:
        lost = counted(tally.faults, "game")
        lines += sentences(f"{name} lost {lost} to errors, first game {fault.game}:")
        lines.append(ReportLine(f"  {source_of(entrant, fault)}"))
        if tally.unplayed:
            played = counted(tally.played(), "game")
            lines += sentences(f"It kept timing out, and was dropped after {played}.")
        lines += [
            ReportLine("Replay that board:"),
            ReportLine(f"  {replay_command(contest, fault)}"),
        ]
        lines += watch("Watch that game:", fault.game)
    if tally.first_mistake:
        lost = counted(tally.mistakes, "game")
        lines += watch(f"{name} lost {lost} to mistakes. Watch the first:", tally.first_mistake)
    elif tally.first_loss and not fault:
        lines += watch(f"{name} made no fatal mistake. Watch its first loss:", tally.first_loss)
    return lines


# ---- A contest as JSON, and as the rows of a spreadsheet


def json_fields(report: Report, times: bool) -> dict[str, Any]:
    contest = report.contest
    players = [_player(contest, entrant, tally, times) for entrant, tally in report.results()]
    fields = players[0] | contest.size._asdict()
    fields |= {"first": contest.first, "seed": contest.seed, "interrupted": report.interrupted()}
    fields["no_guess"] = contest.no_guess
    if times:
        fields["seconds"] = report.seconds
    return fields | {"players": players}


def csv_columns(contest: Contest) -> set[str]:
    nobody = Report(contest, [BuiltIn("")], [Tally()], range(0), 0.0)
    return set(csv_rows(nobody, times=True)[0])


def csv_rows(report: Report, times: bool) -> list[dict[str, Any]]:
    rows = []
    for entrant, tally in report.results():
        row = _player(report.contest, entrant, tally, times)
        row["first_error"] = tally.first_fault.mishap().in_words() if tally.first_fault else ""
        row["interval_low"], row["interval_high"] = row.pop("interval")
        rows.append(row)
    return rows


def _player(contest: Contest, entrant: Entrant, tally: Tally, times: bool) -> dict[str, Any]:
    fault = tally.first_fault
    lost = tally.first_mistake or (fault and fault.game) or tally.first_loss
    can_be_watched = tally.played() and not isinstance(entrant, BuiltIn)
    fields = {
        "name": entrant.name,
        "games": tally.games,
        "wins": tally.wins,
        "rate": tally.rate(),
        "interval": tally.interval(),
        "guesses_per_game": tally.guesses_a_game(),
        "mistakes": tally.mistakes,
        "errors": tally.faults,
        "unplayed": tally.unplayed,
        "first_error": fault and _error(contest, entrant, fault),
        "watch": watch_command(contest, entrant, lost) if lost and can_be_watched else None,
    }
    if times:
        fields |= {"games_per_second": tally.games_a_second(), "slowest_move": tally.slowest_move}
    return fields


def _error(contest: Contest, entrant: Entrant, fault: Fault) -> dict[str, Any]:
    cell = None if fault.opening is None else divmod(fault.opening, contest.size.cols)
    return {
        "game": fault.game,
        "kind": fault.kind,
        "message": fault.message,
        "line": fault.line,
        "seed": contest.board_seed(fault.game),
        "first_cell": cell and [cell[0] + 1, cell[1] + 1],
        "replay": replay_command(contest, fault),
        "rerun": rerun_command(contest, entrant, fault.game),
    }


def log_lines(report: Report) -> Iterator[str]:
    """A game that took the bot's process with it, or was not played, has no score."""
    unscored = dict.fromkeys(
        ["state", "moves", "bbbv", "solved", "efficiency", "assisted", "guesses", "loss", "cleared"]
    )
    scores = [{score["game"]: score for score in tally.scores} for tally in report.standings]
    for game in report.games[: report.played()]:
        for entrant, own in zip(report.entrants, scores, strict=True):
            line = {"game": game, "player": entrant.name, "seed": report.contest.board_seed(game)}
            yield json.dumps(line | own.get(game, unscored)) + "\n"


def is_log(start: bytes) -> bool:
    return bool(re.match(rb'{"game": \d+, "player": ".*?", "seed": \d+, "state": ', start))
