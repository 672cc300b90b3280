"""`mines check`, from the command line to the exit status.

The marking may take minutes, so bad options and places that cannot be written to are refused first.
Two things are refused only afterwards. One is an output file that exists already: it may be written
again with the very same bytes, and those are not known until then. The other is a mistyped file or
command, which shows when no student's work could be started.
"""

import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..console.channels import show_report
from ..console.files import OutputFile, also_writing, real_path
from ..console.outputs import write_lines
from ..console.progress import Progress
from ..formats.spreadsheet import as_csv
from ..screen.report import Part, sentences
from ..terms import Refusal
from ..wording.phrases import listed
from ..workers.mishaps import Mishap
from ..workers.pool import WorkerPool, cores
from ..workers.submission import Submission, files_under
from . import exports, report
from .assignment import mark_file
from .calls import METHODS
from .feedback import FeedbackFiles
from .gradebook import Filling, check_belongs, fill_in, read_gradebook
from .hand_ins import ASSIGNMENT, PROGRAM, Finder, HandIn
from .named_files import equipped, files_named_in
from .options import files_of_the_run, read_options
from .platforms import Author
from .programs import RUN_SECONDS, Recipe, mark_program
from .results import CANNOT_START, Result, unfit
from .tasks import TASKS

# Exit statuses
ALL_PASS = 0
SOME_FAIL = 1

MOST_PROGRAMS = 20  # that are marked for one student


def main(argv: list[str]) -> int:
    """Run with the words that follow `check`, and return the exit status."""
    options = read_options(argv)
    csv_file = None
    if options.csv is not None:
        csv_file = OutputFile(options.csv, options.force)
    book = None
    if options.gradebook is not None:
        book = read_gradebook(options.gradebook, options.column)
        book_file = OutputFile(options.marked_book, options.force)

    with TemporaryDirectory(prefix="mines-", ignore_cleanup_errors=True) as temp:
        hand_ins = _find_hand_ins(options, Path(temp))
        authors = [hand_in.author for hand_in in hand_ins]
        if book:
            check_belongs(book, options.gradebook, authors)
        feedback = None
        if options.feedback is not None:
            feedback = FeedbackFiles(options.feedback, authors, options.force)
        results = _mark_all(hand_ins, options)
    # Each student's work was either typed on the command line, or found in a folder or a zip.
    were_typed = all(hand_in.was_typed for hand_in in hand_ins)
    _refuse_if_mistyped(results, options, were_typed)

    to_write = []  # for each option, its files with their contents
    filling = None
    if csv_file:
        rows = [exports.csv_row(result) for result in results]
        to_write.append({csv_file: as_csv(rows)})
    if feedback:
        reports = [report.as_feedback(result) for result in results]
        to_write.append(feedback.contents(reports))
    if book:
        filling = fill_in(book, results)
        to_write.append({book_file: filling.data})
    with also_writing(*to_write):
        if options.json:
            write_lines([json.dumps(_json_fields(results, filling, options))])
        else:
            show_report(_for_people(results, filling, options, were_typed))
    all_pass = all(check.ok for result in results for check in result.checks)
    return ALL_PASS if all_pass else SOME_FAIL


# ---- Finding the work


def _find_hand_ins(options: Namespace, temp: Path) -> list[HandIn]:
    """Each program comes with all the files for its private copy."""
    commands = f"{options.build} {options.run}"
    if not options.files:  # a student tries their own program, which is in the current folder
        program = Submission(name=options.run)  # it has no main file, so reports show the command
        program = program.with_files(files_named_in(commands, classmates=[]))
        program = program.with_files(files_under(Path.cwd()))
        return [HandIn(Author(Path.cwd().name), options.run, [program], was_typed=True)]

    wanted = PROGRAM if options.task else ASSIGNMENT
    our_files = {real_path(name) for name in files_of_the_run(options)}
    finder = Finder(wanted, temp, our_files, options.takes_folders)
    hand_ins = finder.hand_ins(options.files)
    if not options.task:
        return hand_ins

    # The commands may name files of the teacher's, which every program then needs beside it.
    teachers_files = files_named_in(commands, finder.classmates)
    ready = []
    for hand_in in hand_ins:
        programs = [equipped(program, teachers_files) for program in hand_in.programs]
        ready.append(hand_in._replace(programs=programs))
    return ready


# ---- Marking it


def _mark_all(hand_ins: list[HandIn], options: Namespace) -> list[Result]:
    results: list[Result] = []
    progress = Progress()
    with progress.shown(not options.json), WorkerPool(cores()) as pool:
        progress.how_far = lambda: f"Checked {len(results)} of {len(hand_ins)}"
        if options.task:
            parts = TASKS[options.task]()
            methods = [part.name for part in parts]
            recipe = Recipe(options.run, options.build, options.time_limit or RUN_SECONDS)
            mark_one_file = partial(mark_program, pool, parts, recipe)
        else:
            methods = list(METHODS)
            mark_one_file = partial(mark_file, pool)
        mark_one_student = partial(_mark_hand_in, mark_one_file, methods)
        for result in pool.each(mark_one_student, hand_ins):
            results.append(result)  # one at a time, so that the progress line can count them
    return results


def _mark_hand_in(
    mark: Callable[[Submission], Result], methods: Sequence[str], hand_in: HandIn
) -> Result:
    """Of several programs, the best counts."""
    if not hand_in.programs:
        result = unfit(hand_in.name, methods, Mishap("missing", hand_in.problem))
        return result._replace(author=hand_in.author)
    results = [mark(program) for program in hand_in.programs[:MOST_PROGRAMS]]
    # Work that cannot be run wins a tie at 0, so that an untouched starter cannot hide it.
    best = max(results, key=lambda result: (result.passed(), result.needs_look()))

    others = [_in_a_remark(result, hand_in) for result in results if result is not best]
    if len(hand_in.programs) > MOST_PROGRAMS:
        others.append(f"{len(hand_in.programs) - MOST_PROGRAMS} more that were not marked")
    if others:
        words = f"this is the best of several files; there is also {listed(others, len(others))}"
        best = best._replace(remarks=[Mishap("several", words), *best.remarks])
    return best._replace(author=hand_in.author)


def _in_a_remark(result: Result, hand_in: HandIn) -> str:
    """Such as "old/game.py (3 of 5)"."""
    name = Path(result.name)
    if name != Path(hand_in.name) and name.is_relative_to(hand_in.name):
        shown = name.relative_to(hand_in.name).as_posix()
    else:
        shown = name.name
    if result.needs_look():
        return f"{shown} (it could not be run)"
    return f"{shown} ({result.passed()} of {len(result.checks)})"


def _refuse_if_mistyped(results: list[Result], options: Namespace, were_typed: bool) -> None:
    """If no file can be read, or no command started, then the fault is not the students'."""
    causes = [result.unfit for result in results if result.unfit]
    never_started = [cause for cause in causes if cause.kind == CANNOT_START]
    if len(never_started) < len(results):
        return
    if options.task:
        raise Refusal("cannot_run", causes[0].message)
    if were_typed:
        raise Refusal("file_error", f"cannot read the file {results[0].name}: {causes[0].message}")


# ---- Showing the marks


def _json_fields(
    results: list[Result], filling: Filling | None, options: Namespace
) -> exports.Fields:
    fields: exports.Fields = {"files": [exports.json_fields(result) for result in results]}
    if filling:
        fields["gradebook"] = exports.gradebook_fields(filling, options.marked_book)
    return fields


def _for_people(
    results: list[Result], filling: Filling | None, options: Namespace, were_typed: bool
) -> list[Part]:
    gradebook = report.of_gradebook(filling, options.marked_book) if filling else []
    if len(results) == 1:
        return [*report.in_full(results[0]), *gradebook]
    page = report.of_class(results, _command_for_one_file(options) if were_typed else [])
    if not were_typed and options.feedback is None:
        page += sentences("--feedback DIR writes each one's smallest wrong boards and remarks.")
    return [*page, *gradebook, *report.commonest_slips(results)]


def _command_for_one_file(options: Namespace) -> list[str]:
    """This command, without its files."""
    words = ["mines", "check"]
    if options.task:
        words += ["--task", options.task, "--run", options.run]
    if options.build:
        words += ["--build", options.build]
    if options.time_limit:
        words += ["--time-limit", f"{options.time_limit:g}"]
    return words
