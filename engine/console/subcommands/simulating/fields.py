"""A contest as JSON, and as the rows of a spreadsheet."""

from typing import Any

from engine.console.subcommands.simulating.report import (
    Report,
    replay_command,
    rerun_command,
    watch_command,
)
from engine.marking.bots.contest import BuiltIn, Contest, Entrant
from engine.marking.bots.tally import Fault, Tally


def json_fields(report: Report, times: bool) -> dict[str, Any]:
    contest = report.contest
    players = [_player(contest, entrant, tally, times) for entrant, tally in report.results()]
    fields = players[0] | contest.size._asdict()
    fields |= {"first": contest.first, "seed": contest.seed, "interrupted": report.interrupted()}
    if times:
        fields["seconds"] = report.seconds
    return fields | {"players": players}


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
