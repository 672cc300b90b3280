"""What `mines simulate` shows: progress, then a table or JSON. Only a terminal pays for rich."""

import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, NamedTuple

from engine.console.input.words import visible
from engine.console.output.transcript import write_lines
from engine.grid import grid_of
from engine.marking.contest import Contest, Entrant
from engine.marking.schedule import Standings
from engine.marking.tally import Fault, Tally
from engine.terms import LEVELS, level_name
from engine.wording.phrases import counted

HEADINGS = ["Player", "Wins", "Rate", "95% interval", "Guesses/game", "Games/s", "Slowest move"]


class Report(NamedTuple):
    contest: Contest
    entrants: list[Entrant]
    standings: Standings
    games: range  # the numbers of those that were asked for
    seconds: float

    def played(self) -> int:
        return self.standings[0].games

    def interrupted(self) -> bool:
        return self.played() < self.games.stop - self.games.start

    def results(self) -> list[tuple[Entrant, Tally]]:
        return list(zip(self.entrants, self.standings, strict=True))


@contextmanager
def progress(games: int, wanted: bool) -> Iterator[Callable[[Standings], None]]:
    """Gives a function to call with the standings, which moves a bar if there is a terminal."""
    if not (wanted and _can_draw()):
        yield lambda standings: None
        return
    from rich import progress as bars

    columns = bars.BarColumn(30), bars.MofNCompleteColumn(), bars.TimeRemainingColumn()
    with bars.Progress(*columns, bars.TextColumn("{task.description}"), transient=True) as bar:
        task = bar.add_task("", total=games)
        yield lambda so_far: bar.update(task, completed=so_far[0].games, description=_gist(so_far))


def _can_draw() -> bool:
    return sys.stdout.isatty() and find_spec("rich") is not None


def _gist(standings: Standings) -> str:
    faults = sum(tally.faults for tally in standings)
    won = f"won {standings[0].rate():.1%} " if len(standings) == 1 else ""
    return won + (f"({counted(faults, 'error')})" if faults else "")


# ---- The table


def show_table(report: Report) -> None:
    rows = [_row(entrant, tally) for entrant, tally in report.results() if tally.games]
    notes = [line for result in report.results() for line in _fault_lines(report.contest, *result)]
    if _can_draw():
        _draw(_title(report), rows, [_pace(report), *notes])
    else:
        write_lines([*_title(report), *_aligned(rows), _pace(report), *notes])


def _title(report: Report) -> list[str]:
    contest, (rows, cols, mines) = report.contest, report.contest.size
    skipped = f", from game {report.games.start}" if report.games.start > 1 else ""
    title = (
        f"{counted(report.played(), 'game')} of {rows}x{cols} with {counted(mines, 'mine')}, "
        f"first {contest.first}, seed {contest.seed}{skipped}"
    )
    return ["Interrupted: these are the games so far.", title] if report.interrupted() else [title]


def _row(entrant: Entrant, tally: Tally) -> list[str]:
    low, high = tally.interval()
    speed, slowest = tally.games_a_second(), tally.slowest_move
    return [
        visible(entrant.name),
        str(tally.wins),
        f"{tally.rate():.2%}",
        f"{100 * low:.2f}-{high:.2%}",
        f"{tally.guesses_a_game():.2f}",
        f"{speed:.0f}" if speed >= 100 else f"{speed:.1f}",
        f"{slowest:.2f} s" if slowest >= 1 else f"{1000 * slowest:.1f} ms",
    ]


def _pace(report: Report) -> str:
    return f"Games a second are for one core. The run took {report.seconds:.1f} s."


def _fault_lines(contest: Contest, entrant: Entrant, tally: Tally) -> list[str]:
    if not (fault := tally.first_fault):
        return []
    place = f"{entrant.name}, line {fault.line}" if fault.line else entrant.name
    lines = [
        "",
        f"{entrant.name} lost {counted(tally.faults, 'game')} to errors, first game {fault.game}:",
        f"  {place}: {fault.message}",
        "Replay that board:",
        f"  {_replay(contest, fault)}",
        "Run that game alone:",
        f"  {_rerun(contest, entrant, fault)}",
    ]
    return [visible(line) for line in lines]


def _aligned(rows: list[list[str]]) -> list[str]:
    table = [HEADINGS, *([_ascii(cell) for cell in row] for row in rows)] if rows else []
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in table
    ]


def _draw(title: list[str], rows: list[list[str]], notes: list[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(HEADINGS[0], style="bold", overflow="fold")
    for heading in HEADINGS[1:]:
        stacked = heading.replace("/game", " a game").replace("/s", " a second")
        table.add_column(stacked.replace(" ", "\n", 1), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) for cell in row))
    console = Console(highlight=False)
    console.print(Text("\n".join(title), "bold"))
    if rows:
        console.print(table)
    console.print(Text("\n".join(notes)), soft_wrap=True)  # commands stay copyable


def _ascii(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode()


# ---- Commands that bring a lost game back


def _replay(contest: Contest, fault: Fault) -> str:
    command = f"mines {_board_words(contest, contest.board_seed(fault.game))}"
    if fault.opening is None:
        return command
    return f"echo r {grid_of(*contest.size[:2]).name(fault.opening)} | {command}"


def _rerun(contest: Contest, entrant: Entrant, fault: Fault) -> str:
    words = ["--strategy" if entrant.source is None else "--bot", entrant.name]
    if fault.kind == "timeout":
        words += ["--move-time", f"{contest.move_seconds:g}"]
    player = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    board = _board_words(contest, contest.seed)
    return f"mines simulate {board} --skip {fault.game - 1} --games 1 {player}"


def _board_words(contest: Contest, seed: int) -> str:
    level = level_name(contest.size)
    size = level if level in LEVELS else " ".join(map(str, contest.size))
    return f"{size} --seed {seed} --first {contest.first}"


# ---- JSON


def show_json(report: Report, times: bool) -> None:
    contest = report.contest
    players = [_player(contest, entrant, tally, times) for entrant, tally in report.results()]
    fields = players[0] | contest.size._asdict()
    fields |= {"first": contest.first, "seed": contest.seed, "interrupted": report.interrupted()}
    if times:
        fields["seconds"] = report.seconds
    write_lines([json.dumps(fields | {"players": players})])


def _player(contest: Contest, entrant: Entrant, tally: Tally, times: bool) -> dict[str, Any]:
    fields = {
        "name": entrant.name,
        "games": tally.games,
        "wins": tally.wins,
        "rate": tally.rate(),
        "interval": tally.interval(),
        "guesses_per_game": tally.guesses_a_game(),
        "errors": tally.faults,
        "first_error": tally.first_fault and _error(contest, entrant, tally.first_fault),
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
        "replay": _replay(contest, fault),
        "rerun": _rerun(contest, entrant, fault),
    }
