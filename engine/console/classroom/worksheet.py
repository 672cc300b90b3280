"""`mines worksheet`: a different page of puzzles for each student, and a key for the teacher."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from engine.console.classroom.pages import KEY_MARK, SHEETS_MARK, key_html, sheets_html
from engine.console.classroom.practice import kind_named
from engine.console.files import path_of, shown
from engine.console.options import Parser, between, number
from engine.console.output.transcript import write_lines
from engine.console.progress import Progress
from engine.console.reply import Refusal
from engine.console.respond import OK
from engine.dice import Dice, fresh_seed
from engine.solver.advice import Kind
from engine.solver.puzzles import KINDS, Puzzle, puzzles
from engine.storage.disk import check_plain, reason, write_atomically
from engine.wording.phrases import counted

MOST_ON_A_PAGE, MOST_COPIES = 20, 300


def main(argv: Sequence[str]) -> int:
    options = _read_options(argv)
    kinds = [kind_named(options.kind)] if options.kind else KINDS
    seed = fresh_seed() if options.seed is None else options.seed
    stem, _, suffix = options.file.rpartition(".")
    key = f"{stem}-key.{suffix}"
    paths = _free_path(options.file, SHEETS_MARK), _free_path(key, KEY_MARK)
    with Progress().shown():
        sheets = _deal_sheets(kinds, options.count, options.copies, seed)
    for path, page in zip(paths, (sheets_html(sheets), key_html(sheets, seed)), strict=True):
        try:
            write_atomically(path, page.encode())
        except OSError as error:
            raise _cannot_write(str(path), error) from None
    what = f"{counted(options.copies, 'sheet')} of {counted(options.count, 'puzzle')}"
    write_lines(
        [
            f"Wrote {what} to {shown(options.file)}, and the answers to {shown(key)}.",
            f"Open them in a browser to print them. --seed {seed} makes the same ones again.",
        ]
    )
    return OK


def _deal_sheets(kinds: Sequence[Kind], count: int, copies: int, seed: int) -> list[list[Puzzle]]:
    """Every sheet has the same kinds in the same order, so that none is harder than another."""
    dice = Dice(seed)
    supply = {kind: puzzles(kind, dice) for kind in kinds}
    order = sorted((kinds[n % len(kinds)] for n in range(count)), key=kinds.index)
    return [[next(supply[kind]) for kind in order] for _ in range(copies)]


def _read_options(argv: Sequence[str]) -> Namespace:
    about = "Write a page of puzzles for each student. FILE-key.html gets the answers."
    parser = Parser("mines worksheet", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("file", metavar="FILE.html", help="only an earlier worksheet is ever replaced")
    add("--kind", help=f"{', '.join(KINDS)}; without it, some of each")
    add(
        "--count",
        type=between(1, MOST_ON_A_PAGE),
        default=6,
        metavar="N",
        help="puzzles on a page (default 6)",
    )
    add(
        "--copies",
        type=between(1, MOST_COPIES),
        default=30,
        metavar="N",
        help="different pages (default 30)",
    )
    add("--seed", type=number, metavar="N", help="make the same pages on every run")
    options = parser.parse_args(argv)
    if not options.file.lower().endswith((".html", ".htm")):
        parser.error("end the file's name in .html. Try mines worksheet week1.html")
    return options


def _free_path(name: str, mark: str) -> Path:
    """Both files are checked before either is written, so a key always matches its sheets."""
    path = path_of(name)
    try:
        if not path.exists():
            return path
        check_plain(path)
        with path.open("rb") as file:
            if mark.encode() in file.read(100):
                return path
    except (OSError, UnicodeError) as error:
        raise _cannot_write(name, error) from None
    cause = f"{shown(name)} already exists, and this command did not make it"
    raise Refusal("file_exists", f"{cause}. Choose another name.")


def _cannot_write(name: str, error: Exception) -> Refusal:
    return Refusal("file_error", f"cannot write {shown(name)}: {reason(error)}.")
