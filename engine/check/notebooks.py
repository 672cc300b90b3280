"""A student's file as Python code. A notebook becomes its code cells, one after another.

A cell that is Python as it stands is never touched. From any other, the lines that only Jupyter
understands are taken out. If it is still no Python, it is passed over, as Jupyter would go on to
the next cell. Every cell keeps its number of lines, so line numbers run on from cell to cell.
"""

import ast
import json
import re
import warnings
from importlib.util import decode_source
from textwrap import dedent
from threading import Lock

from ..formats.lines import decode
from ..workers.mishaps import Forfeit, Mishap
from ..workers.submission import Submission
from .results import CANNOT_START

# At the start of a line. In a notebook's JSON, a line starts after a quote or after \n.
SIGN_OF_THE_CLASS = re.compile(
    r"""(?:^|"|\\n) [ \t]* (?: class \s+ Minesweeper \b | Minesweeper [ ]* = )""",
    re.MULTILINE | re.VERBOSE,
)
JUPYTER_LINE = re.compile(
    r"""
    (?P<indent> [ \t]* )
    (?: (\w+ [ ]* = [ ]*)? [%!?] .*    # %time f(), files = !ls, ?len
      | [\w.]+ \?+ [ ]*                # random.sample?
      | (pip | conda) [ ] .*           # Jupyter takes these without a %
    )
    """,
    re.VERBOSE,
)
PYTHON_CELLS = "%%time", "%%timeit", "%%capture", "%%prun"  # what follows these is still Python
FILE_CELLS = "%%writefile", "%%file"


def python_code(submission: Submission) -> tuple[str, list[Mishap]]:
    """The code, and any remarks on it. A Forfeit if there is none."""
    if submission.unreadable:
        raise Forfeit(Mishap(CANNOT_START, submission.unreadable))
    if submission.place.lower().endswith(".ipynb"):
        return _of_notebook(decode(submission.source))
    try:
        return decode_source(submission.source), []
    except (SyntaxError, UnicodeError):
        remark = Mishap("encoding", "Python itself refuses this file: save it as UTF-8")
        return decode(submission.source), [remark]


def _of_notebook(text: str) -> tuple[str, list[Mishap]]:
    try:
        cells = json.loads(text)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Forfeit(Mishap(CANNOT_START, "it is not a Jupyter notebook")) from None

    with_the_class = [at for at, cell in enumerate(sources) if SIGN_OF_THE_CLASS.search(cell)]
    last_with_the_class = max(with_the_class, default=None)
    lines: list[str] = []
    remarks = []
    for at, source in enumerate(sources):
        cell = _as_python(source.removesuffix("\n"))
        error = _syntax_error(cell)
        # If the last version of the class is no Python, the work cannot be run. So that one stays.
        if error and at != last_with_the_class:
            line = len(lines) + (error.lineno or 1)
            remarks.append(Mishap("cell", f"a cell was passed over: {error.msg}", line))
            cell = "\n".join(f"# {each}" for each in cell.split("\n"))
        lines += cell.split("\n")
    return "\n".join(lines), remarks


def _as_python(cell: str) -> str:
    if _syntax_error(cell) is None:
        return cell
    if cell.lstrip().startswith("%%"):
        cell = _without_cell_magic(cell)
    lines = dedent(cell).split("\n")
    # Only a line that Python stumbles over goes. Another that starts with % may be part of a sum.
    for _ in range(len(lines)):  # each round replaces one line
        error = _syntax_error("\n".join(lines))
        if error is None or not error.lineno or error.lineno > len(lines):
            break
        magic = JUPYTER_LINE.fullmatch(lines[error.lineno - 1])
        if magic is None:
            break
        lines[error.lineno - 1] = magic["indent"] + "pass"
    return "\n".join(lines)


def _without_cell_magic(cell: str) -> str:
    """For a cell that starts like `%%time`, `%%writefile helpers.py` or `%%bash`."""
    lines_above = "\n" * cell[: cell.index("%%")].count("\n")  # these are empty
    first, line_end, body = cell.lstrip().partition("\n")
    magic, *arguments = first.split()
    start = ""  # one line of Python in place of the first. For %%writefile, it writes the file.
    if magic in FILE_CELLS and arguments:
        mode = "a" if "-a" in arguments else "w"
        name = arguments[-1].strip("\"'")
        start = f"with open({name!r}, {mode!r}, encoding='utf-8') as _: print({body!r}, file=_)"
    is_code = magic in PYTHON_CELLS or (magic in FILE_CELLS and SIGN_OF_THE_CLASS.search(body))
    if is_code:
        return lines_above + start + line_end + body
    empty_lines = "\n" * cell.count("\n")  # in place of the body, to keep the line numbers
    return start + empty_lines


def _syntax_error(code: str) -> SyntaxError | None:
    try:
        parsed(code)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):  # as for a null byte
        return SyntaxError("it is no Python")
    return None


_parsing = Lock()  # the setting for warnings is one for all threads


def parsed(code: str) -> ast.Module:
    """Without Python's warnings about the student's code, which the teacher did not ask for."""
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(code)
