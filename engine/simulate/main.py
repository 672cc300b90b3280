"""`mines simulate`, from the command line to the exit status."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from time import perf_counter

from ..console.channels import show_report
from ..console.files import OutputFile, also_writing
from ..console.outputs import write_lines
from ..console.progress import Progress
from ..formats.spreadsheet import as_csv
from ..placement import fresh_seed
from ..terms import First
from ..wording.text import visible
from . import exports, scoreboard
from .contest import Contest
from .options import read_options
from .report import Report, fault_in_words
from .schedule import run_contest
from .tally import Tally

# Exit statuses
OK = 0  # even if a bot made errors
CANNOT_LOAD = 2
INTERRUPTED = 130


def main(argv: list[str]) -> int:
    """Run with the words that follow `simulate`, and return the exit status."""
    options = read_options(argv)
    contest = _contest_for(options)
    if options.watch:
        # This loads all the commands of a game, and a short contest would feel that wait.
        from .watch import watch

        return watch(contest, options.entrants[0], options.watch)

    sheet = _output_file(options.csv, options)
    log = _output_file(options.log, options)
    report = _run(contest, options)
    _publish(report, options, sheet, log)
    return _exit_status(report)


def _output_file(name: str | None, options: Namespace) -> OutputFile | None:
    """It is checked before the games, so that a long run is not lost to a bad name."""
    if name is None:
        return None
    file = OutputFile(name, options.force)  # this refuses a place that cannot be written to
    # An existing file is refused unless the new content is identical. Only a run with a seed can
    # give identical content, so any other run is refused now.
    if options.seed is None:
        file.check()
    return file


def _contest_for(options: Namespace) -> Contest:
    contest = Contest(
        size=options.size,
        first=First(options.first),
        seed=fresh_seed() if options.seed is None else options.seed,
        move_seconds=options.move_time,
        no_guess=options.no_guess,
        is_logged=options.log is not None,
    )
    if contest.no_guess:
        # Deal one board as a trial, so that a size with no such boards refuses the whole run. If
        # that came out only in a worker, it would be counted as the entrant's error.
        contest.game(1).lay_mines(contest.size.rows // 2, contest.size.cols // 2)
    return contest


def _run(contest: Contest, options: Namespace) -> Report:
    """Play the games, until they are done or Ctrl-C is pressed."""
    first_game = options.skip + 1
    games = range(first_game, first_game + options.games)
    standings = [Tally() for _ in options.entrants]
    started = perf_counter()
    progress = Progress()
    run = run_contest(contest, options.entrants, games, options.jobs)
    try:
        with progress.shown(not options.json), closing(run):
            progress.how_far = lambda: scoreboard.how_far(standings, options.games)
            for latest in run:
                standings = latest  # for the progress line now, and for the report at the end
    except KeyboardInterrupt:
        pass  # the games so far are still worth a report
    return Report(contest, options.entrants, standings, games, seconds=perf_counter() - started)


def _publish(
    report: Report, options: Namespace, sheet: OutputFile | None, log: OutputFile | None
) -> None:
    """Show the report and write the files. If one of these fails, the others are still done."""
    sheet_content = {}
    if sheet:
        sheet_content[sheet] = as_csv(exports.csv_rows(report, options.times))
    log_content = {}
    if log:
        log_content[log] = "".join(exports.log_lines(report)).encode()
    # Each file has a dict of its own, so that one failed write does not stop the other.
    with also_writing(sheet_content, log_content):
        if options.json:
            write_lines([json.dumps(exports.json_fields(report, options.times))])
        else:
            show_report(scoreboard.for_people(report, options.times))


def _exit_status(report: Report) -> int:
    """Each bot that could not be loaded is also named on standard error, for a script's sake."""
    status = OK
    for entrant, tally in report.results():
        if tally.first_fault and tally.played() == 0:
            cause = visible(fault_in_words(entrant, tally.first_fault))
            print(f"mines simulate: cannot load {cause}", file=sys.stderr)
            status = CANNOT_LOAD
    return INTERRUPTED if report.interrupted() else status
