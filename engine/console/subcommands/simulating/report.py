"""What came of a contest, and the commands that bring one of its games back."""

from typing import NamedTuple

from engine.marking.bots.contest import BuiltIn, Contest, Entrant
from engine.marking.bots.schedule import Standings
from engine.marking.bots.tally import Fault, Tally
from engine.terms import LEVELS, level_name
from engine.wording.pasting import command_line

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
    size = [level] if level in LEVELS else map(str, contest.size)
    return [*size, "--seed", str(seed), "--first", contest.first.value]
