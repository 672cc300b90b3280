"""What came of a whole contest, and the commands that bring one of its games back."""

from typing import NamedTuple

from ..grid import shared_grid
from ..terms import LEVELS, Cell, level_name
from ..wording.phrases import command_line
from .contest import USUAL_MOVE_SECONDS, BuiltIn, Contest, Entrant
from .tally import Fault, Standings, Tally


class Report(NamedTuple):
    contest: Contest
    entrants: list[Entrant]
    standings: Standings
    games: range  # the numbers of those that were asked for
    seconds: float

    def games_done(self) -> int:
        """How many games the standings cover. It is the same for every entrant."""
        return self.standings[0].games

    def interrupted(self) -> bool:
        return self.games_done() < len(self.games)

    def results(self) -> list[tuple[Entrant, Tally]]:
        return list(zip(self.entrants, self.standings, strict=True))


def fault_in_words(entrant: Entrant, fault: Fault) -> str:
    """Such as "bot.py, line 3: ZeroDivisionError: division by zero"."""
    mishap = fault.mishap
    if mishap.line:
        return f"{entrant.name}, line {mishap.line}: {mishap.message}"
    return f"{entrant.name}: {mishap.message}"


def first_cell(contest: Contest, fault: Fault) -> Cell | None:
    """The first move of the forfeited game, if it had one, counted from 1 as a player types it."""
    if fault.opening is None:
        return None
    return shared_grid(contest.size.rows, contest.size.cols).position(fault.opening)


# ---- Commands for a person to paste


def replay_command(contest: Contest, fault: Fault) -> str:
    """It starts an ordinary game on the board that was forfeited."""
    board = _board_words(contest, contest.board_seed(fault.game))
    command = command_line(["mines", *board])
    cell = first_cell(contest, fault)
    if cell is None:
        return command
    row, col = cell
    return f'echo "r {row} {col}" | {command}'  # without the quotes, PowerShell sends three lines


def rerun_command(contest: Contest, entrant: Entrant, game: int) -> str:
    """It holds a contest of only this game."""
    return _simulate_command(contest, entrant, ["--skip", str(game - 1), "--games", "1"])


def watch_command(contest: Contest, entrant: Entrant, game: int) -> str:
    return _simulate_command(contest, entrant, ["--watch", str(game)])


def _simulate_command(contest: Contest, entrant: Entrant, which_game: list[str]) -> str:
    words = ["mines", "simulate", *_board_words(contest, contest.seed), *which_game]
    if isinstance(entrant, BuiltIn):
        words += ["--strategy", entrant.name]
    elif entrant.name.startswith("-"):
        words += ["--bot", f"./{entrant.name}"]  # or the name would be taken for an option
    else:
        words += ["--bot", entrant.name]
    if contest.move_seconds != USUAL_MOVE_SECONDS:
        words += ["--move-time", f"{contest.move_seconds:g}"]
    return command_line(words)


def _board_words(contest: Contest, seed: int) -> list[str]:
    size = contest.size
    level = level_name(size)
    if level in LEVELS:
        words = [level]
    else:
        words = [str(size.rows), str(size.cols), str(size.mines)]
    words += ["--seed", str(seed), "--first", contest.first.value]
    if contest.no_guess:
        words.append("--no-guess")
    return words
