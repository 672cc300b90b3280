"""Shorthand for marking work, and for making it up."""

import json
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from mines.check.assignment import mark_file
from mines.wording.phrases import command_line
from mines.workers.pool import WorkerPool
from tests.running import run
from tests.workers.running import bot

# These are quick to mark. The first gets one mark, the second none, and the third needs a look.
ONE_MARK = "class Minesweeper:\n    def mark(self, i, j): self.mask[i][j] = 2 - self.mask[i][j]\n"
STARTER = "class Minesweeper:\n    def mark(self, i, j): raise NotImplementedError\n"
NO_COLON = "class Minesweeper\n    pass\n"
PYTHON = command_line([sys.executable, "-S"])


def examined(source, name="student.py"):
    with WorkerPool(1) as pool:
        return mark_file(pool, bot(source, name))


def failures(result):
    return {check.method: check.failure for check in result.checks if not check.ok}


def rows(*words):
    """What `mines check --json` says of each student."""
    return json.loads(run(["check", *words, "--json"]).out)["files"]


def marks(*words):
    return [(row["student"], row["error"] or row["passed"]) for row in rows(*words)]


def zipped(files, name="class.zip"):
    with ZipFile(name, "w", ZIP_DEFLATED) as archive:
        for inner, text in files.items():
            archive.writestr(inner, text)
    return Path(name).read_bytes()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My game"}, *code]})
