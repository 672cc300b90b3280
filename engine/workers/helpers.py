"""Which of the files beside a loose file are its own.

A loose file may lie among a whole class's files, or in its author's Downloads. So it gets only
what it names, and what those helpers name in turn:

    a module or package   if it is imported
    another folder        if its name starts a string, as in "levels/easy.txt"
    any other file        if the words of its name are in the code, as for level1.txt or Board.java

A classmate's hand-in is known by a `sign` in its text, such as `def choose`, and is never a helper.
A hand-in without the sign is harder to tell, since `--bot *.py` names the helpers too. It is taken
for a helper only if the code asks for it outright, and not for a word that happens to be its name.
"""

import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from ..formats.lines import decode
from .submission import LARGEST_FILE, Submission, entries_of, files_under, text_of

SCRIPTS = ".py", ".ipynb", ".js", ".mjs", ".ts", ".rb"
COMPILED = ".c", ".cpp", ".cc", ".cxx", ".java", ".rs", ".go", ".cs", ".kt", ".swift", ".hs"
HEADERS = ".h", ".hpp"
# Such a file may be only a part of a program, even if it is named among the hand-ins.
PARTS = *COMPILED, *HEADERS, ".txt"
# Some hand-ins are saved as game.py.txt, or with no suffix at all.
CODE = *SCRIPTS, *PARTS, ""
LIBRARIES = sys.stdlib_module_names | {"mines"}

IMPORT = re.compile(
    r"""
      from \s+ \.* (?P<package> \w+) [\w.]* \s+ import  # from engine.board import Board
    | import [ ]+ (?P<modules> \w [\w., ]*)             # import random, helpers
      # require("./board"), #include "board.h", import_module("board"), from "./board"
    | (?: import_module | require | include | from ) [ (]* ["'] (?: \./ )? (?P<quoted> \w+)
    """,
    re.VERBOSE,
)
LETTERS = re.compile(r"[^\W\d_]+")  # "high_scores2" has the words "high" and "scores"


def with_helpers(
    submission: Submission, path: Path, sign: re.Pattern[str], classmates: Collection[Path]
) -> Submission:
    """`path` is where the file is. `classmates` are the absolute paths of this run's hand-ins."""
    path = path.absolute()
    try:
        beside = [entry for entry in entries_of(path.parent) if entry.name != path.name]
    except (OSError, ValueError):
        return submission
    code = decode(submission.source)
    while True:
        named = _named_in(code, beside, classmates)
        if not named:
            return submission
        beside = [entry for entry in beside if entry not in named]
        for entry in named:
            files = _files_of(entry)
            entry_code = "\n".join(text_of(file) for file in files.values() if _is_code(file))
            if _is_helper(entry, entry_code, code, sign, classmates):
                submission = submission.with_files(files)
                code += "\n" + entry_code


def imported_names(code: str) -> set[str]:
    """The modules and packages that this code imports, such as {"random", "engine"}."""
    names = set()
    for match in IMPORT.finditer(code):
        modules = match["package"] or match["modules"] or match["quoted"]
        for module in modules.split(","):
            names.update(re.findall(r"\w+", module)[:1])  # of "engine.board as b", only "engine"
    return names


def starts_a_string(name: str, code: str) -> bool:
    """As "levels" does in "levels/easy.txt" and in "./levels"."""
    return re.search(rf"""["'](\./)?{re.escape(name)}["'/\\]""", code) is not None


def _named_in(code: str, entries: Iterable[Path], classmates: Collection[Path]) -> set[Path]:
    imported = imported_names(code)
    words = set(LETTERS.findall(code.lower()))
    named = set()
    for entry in entries:
        stem, suffix = os.path.splitext(entry.name)
        is_a_hand_in = entry in classmates and suffix not in PARTS
        if is_a_hand_in or suffix.lower() == ".zip":
            # Mark's mark.zip must not go to everyone who has a method `mark`.
            is_named = stem in imported or starts_a_string(entry.name, code)
        elif suffix in SCRIPTS:
            is_named = stem in imported or entry.name in code
        elif os.path.isdir(entry):
            is_named = entry.name in imported or starts_a_string(entry.name, code)
        else:
            its_words = set(LETTERS.findall(stem.lower()))
            is_named = entry.name in code or (len(its_words) > 0 and its_words <= words)
        if is_named:
            named.add(entry)
    return named


def _files_of(entry: Path) -> dict[str, Path]:
    """A small file, or a folder with all that is in it, by their places in the copy."""
    files = {}
    if os.path.isdir(entry):
        files[entry.name] = entry
        for place, path in files_under(entry).items():
            files[f"{entry.name}/{place}"] = path
    elif os.path.isfile(entry) and entry.stat().st_size <= LARGEST_FILE:
        files[entry.name] = entry
    return files


def _is_code(file: Path) -> bool:
    return file.suffix.lower() in CODE


def _is_helper(
    entry: Path,
    entry_code: str,
    program_code: str,
    sign: re.Pattern[str],
    classmates: Collection[Path],
) -> bool:
    """Whether an entry that the program names is its own.

    `program_code` is that of the loose file, and of the helpers that have been found so far.
    """
    module = entry.name.removesuffix(".py")
    is_imported = module in imported_names(program_code)
    if sign.search(entry_code):
        # It looks like a hand-in. But at home, a student's main.py may well import their game.py.
        if entry in classmates or not is_imported:
            return False
        if entry.is_symlink():  # it could lead to a classmate's hand-in
            return False
        # If the program has the sign itself, its `import mines` refers to our library. This
        # mines.py is then somebody else's hand-in.
        if module in LIBRARIES and sign.search(program_code):
            return False
    if is_imported and module in LIBRARIES:
        # This file would hide a library. So it is a helper only if it defines something that the
        # program takes from that module, as `pick` in `from mines import pick`.
        wanted = _taken_from(module, program_code)
        offered = _defined_in(entry_code, module)
        return any(name in offered for name in wanted)
    return True


def _taken_from(module: str, code: str) -> set[str]:
    """The names that the code wants from this module.

    After `import *`, or an `import mines` with no `mines.a` to follow it, any word may be one.
    """
    # As in `from mines import a, b`, where a list in brackets may take several lines.
    after_import = re.findall(rf"from {module}\b[\w.]* import (\([^)]*|.*)", code)
    after_dot = re.findall(rf"\b{module}\.(\w+)", code)  # as in `mines.a`
    names = re.findall(r"\w+|\*", " ".join(after_import + after_dot))
    if not names or "*" in names:
        names = re.findall(r"\w+", code)
    return set(names)


def _defined_in(code: str, module: str) -> set[str]:
    """The names at the top level of a module's code.

    What a student's mines.py gets by `from mines import ...` is not its own, and is left out.
    """
    defined = re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE)
    assigned = re.findall(r"^(\w[\w, ]*)[=:]", code, re.MULTILINE)  # `a, b = ...` or `a: int`
    imported = re.findall(rf"^from (?!{module} )\S+ import (.*)", code, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(defined + assigned + imported)))
