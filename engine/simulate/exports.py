"""The report for programs and spreadsheets: `--json`, `--csv` and `--log`.

`times` says whether to add the fields that differ from run to run.
"""

import json
from collections.abc import Iterator
from typing import Any

from .contest import BuiltIn, Contest, Entrant
from .report import Report, first_cell, replay_command, rerun_command, watch_command
from .tally import Fault, Tally

Fields = dict[str, Any]

# ---- JSON


def json_fields(report: Report, times: bool) -> Fields:
    contest = report.contest
    players = []
    for entrant, tally in report.results():
        players.append(_player_fields(contest, entrant, tally, times))
    fields = {
        **players[0],  # so that a run with one player is easy to read
        "rows": contest.size.rows,
        "cols": contest.size.cols,
        "mines": contest.size.mines,
        "first": contest.first,
        "seed": contest.seed,
        "interrupted": report.interrupted(),
        "no_guess": contest.no_guess,
    }
    if times:
        fields["seconds"] = report.seconds
    fields["players"] = players
    return fields


def _player_fields(contest: Contest, entrant: Entrant, tally: Tally, times: bool) -> Fields:
    fields: Fields = {
        "name": entrant.name,
        "games": tally.games,
        "wins": tally.wins,
        "rate": tally.rate(),
        "interval": tally.interval(),
        "guesses_per_game": tally.guesses_a_game(),
        "mistakes": tally.mistakes,
        "errors": tally.faults,
        "unplayed": tally.unplayed,
        "first_error": None,
        "watch": None,
    }
    if tally.first_fault:
        fields["first_error"] = _error_fields(contest, entrant, tally.first_fault)
    game = _game_to_watch(entrant, tally)
    if game:
        fields["watch"] = watch_command(contest, entrant, game)
    if times:
        fields["games_per_second"] = tally.games_a_second()
        fields["slowest_move"] = tally.slowest_move
    return fields


def _game_to_watch(entrant: Entrant, tally: Tally) -> int | None:
    """The game of a bot's first mistake, or else its first error, or else its first loss."""
    if isinstance(entrant, BuiltIn) or tally.played() == 0:
        return None
    if tally.first_mistake:
        return tally.first_mistake
    if tally.first_fault:
        return tally.first_fault.game
    return tally.first_loss


def _error_fields(contest: Contest, entrant: Entrant, fault: Fault) -> Fields:
    return {
        "game": fault.game,
        "kind": fault.mishap.kind,
        "message": fault.mishap.message,
        "line": fault.mishap.line,
        "seed": contest.board_seed(fault.game),
        "first_cell": first_cell(contest, fault),
        "replay": replay_command(contest, fault),
        "rerun": rerun_command(contest, entrant, fault.game),
    }


# ---- CSV: a row for each player


def csv_rows(report: Report, times: bool) -> list[Fields]:
    return [_csv_row(report.contest, entrant, tally, times) for entrant, tally in report.results()]


def _csv_row(contest: Contest, entrant: Entrant, tally: Tally, times: bool) -> Fields:
    """The fields of the JSON, with a single value for each cell."""
    row = _player_fields(contest, entrant, tally, times)
    row["first_error"] = tally.first_fault.mishap.in_words() if tally.first_fault else ""
    row["interval_low"], row["interval_high"] = row.pop("interval")
    return row


# ---- The log: a line of JSON for each game and player

# A game has no score if it was not played, or if the bot's process ended in it.
NO_SCORE = dict.fromkeys(
    ["state", "moves", "bbbv", "solved", "efficiency", "assisted", "guesses", "loss", "cleared"]
)


def log_lines(report: Report) -> Iterator[str]:
    """The lines come game by game, and within a game in the order of the entrants."""
    scores = {}  # by the entrant and the number of the game
    for entrant, tally in report.results():
        for score in tally.scores:
            scores[entrant, score["game"]] = score
    for game in report.games[: report.games_done()]:
        seed = report.contest.board_seed(game)
        for entrant in report.entrants:
            score = scores.get((entrant, game), NO_SCORE)
            line = {"game": game, "player": entrant.name, "seed": seed, **score}
            yield json.dumps(line) + "\n"
