"""`mines starter`: the file that students fill in, or the text of a task."""

import os
from importlib.resources import files

from ..console.channels import show_report
from ..console.files import OutputFile, write_files
from ..console.options import Parser, add_force
from ..screen.report import ReportLine, sentences
from ..wording.phrases import command_line
from .tasks import TASKS

USAGE = """mines starter [FILE]
       mines starter --task NAME [FILE]"""
DEFAULT_FILE = "minesweeper.py"


def main(argv: list[str]) -> int:
    """Run with the words that follow `starter`, and return the exit status."""
    summary = "Write a Minesweeper in Python with five methods left for a student to fill in."
    parser = Parser("mines starter", USAGE, summary, allow_abbrev=False)
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=f"a new file; {DEFAULT_FILE} by default")
    add("--task", choices=TASKS, help="print a task for any language instead")
    add_force(parser)
    options = parser.parse_args(argv)
    if options.task and options.file is None:
        show_report([ReportLine(line) for line in _text(options.task).splitlines()])
    elif options.task:
        path = _write(options.file, _text(options.task), options.force)
        show_report([ReportLine(f"Wrote the task to {path}.")])
    else:
        name = DEFAULT_FILE if options.file is None else options.file
        path = _write(name, _text("starter"), options.force)
        news = sentences(f"Wrote {path}. Fill in its five methods, and test them as you go:")
        show_report([*news, ReportLine(f"  {command_line(['mines', 'check', path])}")])
    return 0


def _text(name: str) -> str:
    return files("mines.check").joinpath(f"{name}.txt").read_text("utf-8")


def _write(name: str, text: str, force: bool) -> str:
    write_files({OutputFile(name, force): text.encode()})
    return os.path.expanduser(name)
