"""`mines check`: its arguments, and the run from start to exit status."""

import json
import os
import re
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..console.channels import show_report
from ..console.files import OutputFile, also_writing, path_of
from ..console.options import Parser, add_force, time_limit
from ..console.outputs import write_lines
from ..console.progress import Progress
from ..formats.spreadsheet import as_csv
from ..screen.report import sentences
from ..storage.disk import reason
from ..terms import Refusal
from ..workers.pool import WorkerPool, cores
from ..workers.results import Mishap, Result, unfit
from . import class_files
from . import report as check_report
from .assignment import mark_file
from .cases import METHODS
from .class_files import WARNING, Finder, HandIn
from .programs import TASKS, Program, folder_of_their_own, mark_program

USAGE = """mines check FILE... [options]
       mines check --task NAME [--build COMMAND] --run COMMAND [FILE...] [options]"""
RUN_SECONDS = 5.0
NAMES_A_FOLDER = re.compile(r"""\{\}["']?[/\\]|(cd|-C|-cp|-classpath) +["']?\{\}""")


def main(argv: list[str]) -> int:
    """Run with the words that follow `check`, and return the exit status."""
    options = _read_options(argv)
    marks = None if options.csv is None else OutputFile(options.csv, options.force)
    with TemporaryDirectory(prefix="mines-", ignore_cleanup_errors=True) as temp:
        hand_ins = _hand_ins(options, Path(temp))
        letters = class_files.feedback_files(options, [hand_in.student for hand_in in hand_ins])
        results = _mark_all(hand_ins, options, Path(temp))
    sheet = {marks: as_csv(list(map(check_report.csv_row, results)))} if marks else {}
    with also_writing(sheet, dict(zip(letters, map(check_report.feedback, results), strict=False))):
        _show(results, options, are_named=all(hand_in.is_named for hand_in in hand_ins))
    return 0 if all(check.ok for result in results for check in result.checks) else 1


def _hand_ins(options: Namespace, temp: Path) -> list[HandIn]:
    if not options.files:  # one program, which the command names
        return [HandIn(Path.cwd().name, options.run, "", is_named=True)]
    output = [path_of(name).resolve() for name in (options.csv, options.feedback) if name]
    wants_folders = bool(NAMES_A_FOLDER.search(f"{options.build} {options.run}"))
    return list(Finder(options.task, temp, output).hand_ins(options.files, wants_folders))


def _mark_all(hand_ins: list[HandIn], options: Namespace, temp: Path) -> list[Result]:
    parts = TASKS[options.task]() if options.task else []
    methods = [part.name for part in parts] or METHODS
    files = {Path(hand_in.path).absolute() for hand_in in hand_ins}

    def mark(hand_in: HandIn) -> Result:
        if hand_in.problem:
            return unfit(hand_in.name, methods, Mishap("missing", hand_in.problem))
        if not options.task:
            return mark_file(pool, class_files.read_code(hand_in.path))
        try:
            return mark_program(pool, parts, _program(hand_in, options, temp, files))
        except OSError as error:
            why = f"cannot read {hand_in.name}: {reason(error)}"
            return unfit(hand_in.name, methods, Mishap("unreadable", why))

    results: list[Result] = []
    progress = Progress()
    with progress.shown(not options.json), WorkerPool(cores()) as pool:
        progress.how_far = lambda: f"Checked {len(results)} of {len(hand_ins)}"
        for hand_in, result in zip(hand_ins, pool.each(mark, hand_ins), strict=True):
            results.append(result._replace(name=hand_in.name, student=hand_in.student))
    causes = [result.unfit for result in results if result.unfit]
    if [why.kind for why in causes] == ["unreadable"] * len(results):  # the command was mistyped
        if options.task:
            raise Refusal("cannot_run", causes[0].message)
        if hand_ins[0].is_named:
            message = f"cannot read the file {results[0].name}: {causes[0].message}"
            raise Refusal("file_error", message)
    return results


def _program(hand_in: HandIn, options: Namespace, temp: Path, files: set[Path]) -> Program:
    commands, path, folder = f"{options.build} {options.run}", hand_in.path, None
    if path:
        may_stay = hand_in.is_named and not options.build
        folder, path = folder_of_their_own(temp, commands, path, files, may_stay)
    run, build = (c.replace("{}", os.path.join(".", path)) for c in (options.run, options.build))
    return Program(hand_in.name, run, options.time_limit or RUN_SECONDS, build, folder)


def _show(results: list[Result], options: Namespace, are_named: bool) -> None:
    if options.json:
        write_lines([json.dumps({"files": list(map(check_report.json_fields, results))})])
    elif len(results) == 1:
        show_report(check_report.in_full(results[0]))
    else:
        table = check_report.of_class(results, _command(options) if are_named else [])
        hint = "--feedback DIR writes each one's smallest wrong boards."
        show_report([*table, *sentences(hint) * (not (are_named or options.feedback))])


def _command(options: Namespace) -> list[str]:
    """This command, without its files."""
    task = ["--task", options.task, "--run", options.run] if options.task else []
    task += ["--build", options.build] if options.build else []
    limit = ["--time-limit", f"{options.time_limit:g}"] if options.time_limit else []
    return ["mines", "check", *task, *limit]


def _make_parser() -> Parser:
    summary = "Test students' own Minesweepers, and show each the smallest board that goes wrong."
    parser = Parser("mines check", USAGE, summary, WARNING, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="FILE", help="a student's file, or a folder or zip of them")
    add("--json", action="store_true", help="print one JSON object in place of the report")
    add("--csv", metavar="FILE", help="also write a row of marks for each student")
    add("--feedback", metavar="DIR", help="also write a report for each student")
    add_force(parser)

    add = parser.add_argument_group("programs in any language").add_argument
    add("--task", choices=TASKS, help="as set by mines starter --task")
    add("--build", default="", metavar="COMMAND", help="what compiles it, once for each student")
    add("--run", metavar="COMMAND", help="what runs the program; {} stands for each FILE")
    limit = f"for one run; {RUN_SECONDS:g} by default"
    add("--time-limit", type=time_limit, metavar="SECONDS", help=limit)
    return parser


def _read_options(argv: list[str]) -> Namespace:
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    options.files = [path for word in options.words for path in class_files.paths_for(word)]
    if bool(options.task) != bool(options.run and options.run.strip()):
        parser.error("--task and --run go together, as in --task numbers --run ./numbers")
    has_place = "{}" in f"{options.build} {options.run}"
    if options.task and bool(options.files) != has_place and not (options.files and options.build):
        parser.error('files and {} go together, as in --run "java {}" a.java b.java')
    if (options.time_limit or options.build) and not options.task:
        parser.error(f"{'--build' if options.build else '--time-limit'} goes with --task and --run")
    if not (options.task or options.files):
        parser.error("name the file to check. To begin one: mines starter")
    return options
