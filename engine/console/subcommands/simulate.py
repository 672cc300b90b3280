"""`mines simulate`: the run from start to exit status."""

import json
from argparse import Namespace
from contextlib import closing, suppress
from time import perf_counter

from engine.console.output.transcript import write_lines
from engine.console.progress import Progress
from engine.console.subcommands.page import show
from engine.console.subcommands.running import complain, exit_status
from engine.console.subcommands.simulating import fields
from engine.console.subcommands.simulating.options import read_options
from engine.console.subcommands.simulating.report import Report, source_of
from engine.console.subcommands.simulating.scoreboard import gist, scoreboard
from engine.console.subcommands.simulating.watch import watch
from engine.console.subcommands.spreadsheet import also_as_csv
from engine.dice import fresh_seed
from engine.marking.bots.contest import Contest
from engine.marking.bots.schedule import hold
from engine.marking.bots.tally import Tally
from engine.marking.bots.watching import record
from engine.terms import First


def main(argv: list[str]) -> int:
    """Run with the words that follow `simulate`, and return the exit status."""
    return exit_status("simulate", lambda: _simulate(read_options(argv)))


def _simulate(options: Namespace) -> int:
    seed = fresh_seed() if options.seed is None else options.seed
    contest = Contest(options.size, First(options.first), seed, options.move_time)
    if options.watch:
        with Progress().shown():
            recording = record(contest, options.entrants[0], options.watch)
        watch(contest.game(options.watch), recording)
        return 0
    report = _hold(contest, options)
    with also_as_csv(options.csv, fields.csv_rows(report, options.times)):
        if options.json:
            write_lines([json.dumps(fields.json_fields(report, options.times))])
        else:
            show(scoreboard(report, options.times))
    status = 0
    for entrant, tally in report.results():
        if tally.first_fault and not tally.played():
            complain("simulate", f"cannot load {source_of(entrant, tally.first_fault)}")
            status = 2
    return 130 if report.interrupted() else status


def _hold(contest: Contest, options: Namespace) -> Report:
    entrants, started = options.entrants, perf_counter()
    games = range(options.skip + 1, options.skip + options.games + 1)
    standings, progress = [Tally() for _ in entrants], Progress()
    with (
        suppress(KeyboardInterrupt),  # the games so far are still worth a report
        progress.shown(not options.json),
        closing(hold(contest, entrants, games, options.jobs)) as run,
    ):
        progress.how_far = lambda: gist(standings, options.games)
        for so_far in run:
            standings = so_far
    return Report(contest, entrants, standings, games, perf_counter() - started)
