"""The command line of `mines check`."""

import os
import re
from argparse import Namespace
from pathlib import Path

from ..console.files import real_path, shown
from ..console.options import Parser, add_force, time_limit
from ..workers.submission import WARNING, paths_for
from .feedback import is_feedback
from .programs import RUN_SECONDS
from .tasks import TASKS

USAGE = """mines check FILE... [options]
       mines check --task NAME [--build COMMAND] --run COMMAND [FILE...] [options]"""
SUMMARY = "Test students' own Minesweepers, and show each the smallest board that goes wrong."
TAKES_A_FOLDER = re.compile(
    r"""
      \{\} ["']? [/\\]                                  # {}/prog
    | (cd | -C | -cp | -classpath) [ ]+ ["']? \{\}      # make -C {}
    """,
    re.VERBOSE,
)


def read_options(argv: list[str]) -> Namespace:
    """The checked options. Besides those that are typed, they have these:

    files          with the wildcards expanded
    marked_book    the name for the gradebook with the marks in it, or None
    takes_folders  whether {} stands for a student's folder, and not for a file
    """
    parser = _make_parser()
    options = parser.parse_intermixed_args(argv)
    options.files = [path for word in options.words for path in paths_for(word)]
    commands = f"{options.build} {options.run}"
    options.takes_folders = TAKES_A_FOLDER.search(commands) is not None
    options.marked_book = None
    if options.gradebook is not None:
        stem, suffix = os.path.splitext(options.gradebook)
        options.marked_book = f"{stem}-marked{suffix}"

    has_command = options.run is not None and options.run.strip() != ""
    if bool(options.task) != has_command:
        parser.error("--task and --run go together, as in --task numbers --run ./numbers")
    if options.task:
        has_braces = "{}" in commands
        lacks_files = has_braces and not options.files
        # A build such as `make` finds each student's files without any {}.
        lacks_braces = options.files and not has_braces and not options.build
        if lacks_files or lacks_braces:
            parser.error('files and {} go together, as in --run "java {}" a.java b.java')
    elif options.build:
        parser.error("--build goes with --task and --run")
    elif options.time_limit:
        parser.error("--time-limit goes with --task and --run")
    elif not options.files:
        parser.error("name the file to check. To begin one: mines starter")
    if options.column is not None and options.gradebook is None:
        parser.error("--column goes with --gradebook")
    _check_outputs_apart(parser, options)
    return options


def files_of_the_run(options: Namespace) -> list[str]:
    """Those that the run reads or writes, besides the students' work."""
    names = options.gradebook, options.marked_book, options.csv, options.feedback
    return [name for name in names if name is not None]


def _check_outputs_apart(parser: Parser, options: Namespace) -> None:
    """Not even --force may write over the gradebook, the download or another of the results."""
    # A wildcard may well name the results of an earlier run. Those are no hand-ins.
    files = [name for name in options.files if os.path.isfile(name)]
    in_use = {real_path(name) for name in files if not _is_earlier_result(name)}
    for name in files_of_the_run(options):
        if real_path(name) in in_use:
            parser.error(f"{shown(name)} is named twice: each result needs a file of its own")
        in_use.add(real_path(name))


def _is_earlier_result(word: str) -> bool:
    return word.lower().endswith(".csv") or is_feedback(Path(word))


def _make_parser() -> Parser:
    parser = Parser("mines check", USAGE, SUMMARY, WARNING, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", metavar="FILE", help="a student's file, or a folder or zip of them")
    add("--json", action="store_true", help="print one JSON object in place of the report")
    add("--csv", metavar="FILE", help="also write a row of marks for each student")
    add("--feedback", metavar="DIR", help="also write a report for each student, or a .zip of them")
    add(
        "--gradebook", metavar="FILE", help="fill the marks into a copy of Moodle's or Canvas's CSV"
    )
    add("--column", metavar="NAME", help="of the gradebook, if several could take the marks")
    add_force(parser)

    add = parser.add_argument_group("programs in any language").add_argument
    add("--task", choices=TASKS, help="as set by mines starter --task")
    add("--build", default="", metavar="COMMAND", help="what compiles it, once for each student")
    add("--run", metavar="COMMAND", help="what runs the program; {} stands for each FILE")
    limit = f"for one run; {RUN_SECONDS:g} by default"
    add("--time-limit", type=time_limit, metavar="SECONDS", help=limit)
    return parser
