"""`mines worksheet`: a different page of puzzles for each student, and a key for the teacher."""

from argparse import Namespace
from collections.abc import Sequence
from html import escape
from math import ceil

from ..console.files import OutputFile, shown, write_files
from ..console.options import Parser, add_force, between, number
from ..console.progress import Progress
from ..placement import Dice, fresh_seed
from ..repl import OK
from ..screen.boards import Style, marked_figure
from ..screen.figure import Key
from ..screen.svg import figure_svg, html_page
from ..solver.odds import analyse
from ..solver.proof import ProofKind
from ..solver.puzzles import KINDS, Puzzle, puzzles
from ..wording.advice import tell
from ..wording.phrases import counted, places_listed
from .practice import kind_named

MOST_ON_A_PAGE = 20
MOST_COPIES = 300

Sheet = Sequence[Puzzle]  # one student's page


def main(argv: Sequence[str]) -> int:
    options = _read_options(argv)
    kinds = [kind_named(options.kind)] if options.kind else KINDS
    seed = fresh_seed() if options.seed is None else options.seed
    stem, _, suffix = options.file.rpartition(".")
    key_name = f"{stem}-key.{suffix}"
    sheets_file = OutputFile(options.file, options.force)
    key_file = OutputFile(key_name, options.force)
    # Without --force, a file may be overwritten only with the same contents. A fresh seed gives
    # new contents, so a file that is in the way can be refused now, before the slow work.
    if options.seed is None:
        sheets_file.check()
        key_file.check()
    with Progress().shown():
        sheets = _deal_sheets(kinds, options.count, options.copies, seed)
    pages = sheets_html(sheets).encode()
    answers = key_html(sheets, seed).encode()
    write_files({sheets_file: pages, key_file: answers})
    what = f"{counted(options.copies, 'sheet')} of {counted(options.count, 'puzzle')}"
    print(f"Wrote {what} to {shown(options.file)}, and the answers to {shown(key_name)}.")
    print(f"Open them in a browser to print them. --seed {seed} makes the same ones again.")
    return OK


def _deal_sheets(
    kinds: Sequence[ProofKind], count: int, copies: int, seed: int
) -> list[list[Puzzle]]:
    """Every sheet has the same kinds in the same order, so that none is harder than another."""
    dice = Dice(seed)
    supply = {kind: puzzles(kind, dice) for kind in kinds}
    # The kinds take turns until the page is full: six puzzles of kinds A to D are A B C D A B.
    kinds_on_page = [kinds[n % len(kinds)] for n in range(count)]
    easiest_first = sorted(kinds_on_page, key=kinds.index)
    sheets = []
    for _ in range(copies):
        sheets.append([next(supply[kind]) for kind in easiest_first])
    return sheets


def _read_options(argv: Sequence[str]) -> Namespace:
    about = "Write a page of puzzles for each student. FILE-key.html gets the answers."
    parser = Parser("mines worksheet", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("file", metavar="FILE.html", help="the file for the pages")
    add("--kind", help=f"{', '.join(KINDS)}; without it, some of each")
    add("--count", type=between(1, MOST_ON_A_PAGE), metavar="N", help="on a page; 6 by default")
    add(
        "--copies", type=between(1, MOST_COPIES), metavar="N", help="different pages; 30 by default"
    )
    parser.set_defaults(count=6, copies=30)
    add("--seed", type=number, metavar="N", help="make the same pages on every run")
    add_force(parser)
    options = parser.parse_args(argv)
    if not options.file.lower().endswith((".html", ".htm")):
        parser.error("end the file's name in .html. Try mines worksheet week1.html")
    return options


# ---- Worksheets and their key as HTML that needs no other file, and prints on A4 or Letter

TASKS = {"safe": "Find a safe cell.", "mine": "Find a mine."}
INSTRUCTIONS = (
    "A number counts the mines in the cells that touch it, at a side or a corner. Grey cells are "
    "unopened. F is a mine that was found already, and is part of the total. In each puzzle, "
    "circle one grey cell that you can <b>prove</b> is what is asked for, and write down why. "
    "Name a cell by its row and then its column, such as (2,5). You never need to guess."
)
STYLE = """
@page { margin: 12mm }
body { font: 10.5pt/1.3 sans-serif; color: black; background: white; margin: 0 auto; width: 185mm }
section { display: flex; flex-direction: column; margin: 12mm 0 }
header { display: flex; justify-content: space-between; align-items: baseline; padding-top: 3mm }
h1 { font-size: 15pt; margin: 0 }
p { margin: 1.5mm 0 }
.sheet { height: 250mm }
.puzzles { flex: 1; min-height: 0; display: grid; gap: 3mm 6mm; margin-top: 2mm }
.puzzle { min-height: 0; display: flex; flex-direction: column }
.puzzle svg { height: 62%; max-height: 80mm; width: 100%; flex: none }
.puzzle i { flex: 1; max-height: 9mm; border-bottom: 0.2mm solid #888 }
.crowded { font-size: 8pt }
.crowded p { margin: 0 }
.answer { display: flex; gap: 4mm; align-items: center; break-inside: avoid; font-size: 10pt }
.answer svg { width: 43mm; height: 38mm; flex: none }
.key { display: block }
@media print { section { margin: 0 } section + section { break-before: page } }
"""


def sheets_html(sheets: Sequence[Sheet]) -> str:
    pages = (_sheet(n, sheet) for n, sheet in enumerate(sheets, 1))
    return html_page("Minesweeper puzzles", STYLE, "".join(pages))


def key_html(sheets: Sequence[Sheet], seed: int) -> str:
    pages = (_answers_page(n, sheet, seed) for n, sheet in enumerate(sheets, 1))
    return html_page("Minesweeper puzzles: answers", STYLE, "".join(pages))


def _sheet(sheet_number: int, sheet: Sheet) -> str:
    across = _puzzles_across(len(sheet))
    down = ceil(len(sheet) / across)
    shape = f"grid-template: repeat({down}, minmax(0, 1fr)) / repeat({across}, minmax(0, 1fr))"
    if across > 2:
        classes = "puzzles crowded"
        lines_to_write_on = 2
    else:
        classes = "puzzles"
        lines_to_write_on = 3
    ruled = "<i></i>" * lines_to_write_on  # STYLE draws each of these as a line
    boxes = ""
    for n, puzzle in enumerate(sheet, 1):
        boxes += f'<div class="puzzle"><p>{_task(n, puzzle)}</p>{_board(puzzle)}{ruled}</div>\n'
    return (
        f'<section class="sheet"><header><h1>Minesweeper, sheet {sheet_number}</h1>'
        f"<span>Name: {'_' * 40}</span></header>\n<p>{INSTRUCTIONS}</p>\n"
        f'<div class="{classes}" style="{shape}">\n{boxes}</div></section>\n'
    )


def _puzzles_across(count: int) -> int:
    if count <= 2:
        return 1
    if count <= 6:
        return 2
    if count <= 12:
        return 3
    return 4


def _task(puzzle_number: int, puzzle: Puzzle) -> str:
    task = TASKS[puzzle.answer.verdict]
    return f"<b>{puzzle_number}. {task}</b> {counted(puzzle.view.total(), 'mine')} in all."


def _board(puzzle: Puzzle) -> str:
    return figure_svg(marked_figure(puzzle.view, Style(), Key(), []))


def _answers_page(sheet_number: int, sheet: Sheet, seed: int) -> str:
    answers = "".join(_answer(n, puzzle) for n, puzzle in enumerate(sheet, 1))
    return (
        f'<section class="key"><header><h1>Answers to sheet {sheet_number}</h1>'
        f"<span>seed {seed}</span></header>\n{answers}</section>\n"
    )


def _answer(puzzle_number: int, puzzle: Puzzle) -> str:
    """The easiest proof, and every other cell that a teacher should accept."""
    view = puzzle.view
    advice = puzzle.answer
    telling = tell(advice, with_command=False)
    odds = analyse(view)
    proven = odds.safe if advice.verdict == "safe" else odds.mines
    right = [cell for cell in proven if view.cells[cell] != "F"]
    marks = telling.marks
    figure = marked_figure(view, Style(), Key(), marks.targets, marks.clues, marks.letters)
    return (
        f'<div class="answer">{figure_svg(figure)}<div><p>{_task(puzzle_number, puzzle)} '
        f"Kind: {advice.kind}.</p><p>{escape(telling.text)}</p>"
        f"<p><b>Accept {places_listed(view.grid, right, len(right), 'or')}.</b></p></div></div>\n"
    )
