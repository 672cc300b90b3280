"""Runs cases through whichever `mines` is in the folder given: python driver.py FOLDER

The cases come in as JSON and their results go out as JSON. Only public names are used, so that
this one file can drive a released program and today's.
"""

import io
import json
import sys
from pathlib import Path
from unittest.mock import patch


def through_pipe(mines, arguments, lines):
    given = io.TextIOWrapper(io.BytesIO("\n".join(lines).encode()))
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with patch.multiple(sys, stdin=given, stdout=out, stderr=io.StringIO()):
        status = mines.main([*arguments, "--json"])
    out.flush()
    replies = [json.loads(line) for line in out.buffer.getvalue().splitlines()]
    saved = Path("saved").read_text() if "save saved" in lines else ""
    return {"status": status, "replies": replies, "save": saved}


def from_python(mines, size, rules, calls):
    game, results = mines.Minesweeper(*size, **rules), []
    for name, *arguments in calls:
        try:
            result = getattr(game, name)(*arguments)
        except ValueError:
            result = "ValueError"
        cells = [(i, j) for i in range(game.rows) for j in range(game.cols)]
        matrices = [[matrix.get(*cell) for cell in cells] for matrix in (game.mine, game.mask)]
        counts = [game.state(), game.count(), game.flags(), game.seen(), game.seed]
        result = None if name in ("undo", "redo") else result  # no promise was made of these
        results.append([result, counts, game.view().to_rows(), matrices])
    return results


def run(mines, case):
    if "calls" in case:
        return from_python(mines, **case)
    for name, text in case.get("files", {}).items():
        Path(name).write_text(text)
    return through_pipe(mines, case["arguments"], case["lines"])


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    import mines

    json.dump([run(mines, case) for case in json.load(sys.stdin)], sys.stdout)
