"""`mines check`: its arguments, and the run from start to exit status."""

import json
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from engine.console.channels import show_report
from engine.console.options import Parser, add_force, time_limit
from engine.console.progress import Progress
from engine.console.transcript import write_lines
from engine.marking.assignment import mark_file
from engine.marking.pool import WorkerPool, cores
from engine.marking.programs import TASKS, Program, command_for, mark_program
from engine.marking.results import Result
from engine.terms import Refusal
from engine.tools import check_report
from engine.tools.class_files import (
    WARNING,
    also_as_csv,
    check_readable,
    csv_file,
    paths_for,
    read_submission,
)

USAGE = """mines check FILE... [options]
       mines check --task NAME --run COMMAND [FILE...] [options]"""
RUN_SECONDS = 5.0


def main(argv: list[str]) -> int:
    """Run with the words that follow `check`, and return the exit status."""
    options = _read_options(argv)
    marks = csv_file(options, check_report.csv_columns())
    results: list[Result] = []
    progress, total = Progress(), len(options.files) or 1
    with progress.shown(not options.json), WorkerPool(cores()) as pool:
        progress.how_far = lambda: f"Checked {len(results)} of {total}"
        results.extend((_judge_programs if options.task else _examine_files)(pool, options))
    if options.task and all(result.unfit for result in results) and (why := results[0].unfit):
        raise Refusal("cannot_run", why.message)
    with also_as_csv(marks, [check_report.csv_row(result) for result in results]):
        if options.json:
            write_lines([json.dumps({"files": list(map(check_report.json_fields, results))})])
        elif len(results) == 1:
            show_report(check_report.in_full(results[0]))
        else:
            show_report(check_report.of_class(results, _command(options)))
    return 0 if all(check.ok for result in results for check in result.checks) else 1


def _examine_files(pool: WorkerPool, options: Namespace) -> Iterator[Result]:
    submissions = [read_submission(path) for path in options.files]
    check_readable(submissions, "the file")
    return pool.each(partial(mark_file, pool), submissions)


def _judge_programs(pool: WorkerPool, options: Namespace) -> Iterator[Result]:
    commands = [(path, command_for(options.run, path)) for path in options.files]
    seconds = options.time_limit or RUN_SECONDS
    programs = [Program(*named, seconds) for named in commands or [(options.run, options.run)]]
    return pool.each(partial(mark_program, pool, TASKS[options.task]()), programs)


def _command(options: Namespace) -> list[str]:
    """This command, without its files."""
    task = ["--task", options.task, "--run", options.run] if options.task else []
    limit = ["--time-limit", f"{options.time_limit:g}"] if options.time_limit else []
    return ["mines", "check", *task, *limit]


def _make_parser() -> Parser:
    summary = "Test students' own Minesweepers, and show each the smallest board that goes wrong."
    parser = Parser("mines check", USAGE, summary, WARNING, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="FILE", help="a file from mines starter, filled in")
    add("--json", action="store_true", help="print one JSON object in place of the report")
    add("--csv", metavar="FILE", help="also write a row of marks for each file")
    add_force(parser)

    add = parser.add_argument_group("programs in any language").add_argument
    add("--task", choices=TASKS, help="as set by mines starter --task")
    add("--run", metavar="COMMAND", help="what runs the program; {} stands for each FILE")
    limit = f"for one run; {RUN_SECONDS:g} by default"
    add("--time-limit", type=time_limit, metavar="SECONDS", help=limit)
    return parser


def _read_options(argv: list[str]) -> Namespace:
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    options.files = [path for word in options.words for path in paths_for(word)]
    if bool(options.task) != bool(options.run and options.run.strip()):
        parser.error("--task and --run go together, as in --task numbers --run ./numbers")
    if options.task and bool(options.files) != ("{}" in options.run):
        parser.error('files and {} go together, as in --run "java {}" a.java b.java')
    if options.time_limit and not options.task:
        parser.error("--time-limit is for a program given with --task and --run")
    if not (options.task or options.files):
        parser.error("name the file to check. To begin one: mines starter")
    return options
