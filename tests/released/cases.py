"""Seeded random games, to be played by a released program and by today's."""

import random

from mines import Minesweeper, State
from tests.marking.corpus import program
from tests.marking.corpus.slips import SLIPS

SIZES = [(8, 8, 10), (9, 9, 10), (5, 7, 6), (1, 9, 2), (4, 4, 12), (3, 3, 0), (16, 30, 99)]
LOOKS = ["show", "xray", "share", "prob", "undo", "undo 2", "redo", "redo 3", "expect playing"]
CELL_LOOKS = ["peek", "prob", "bits", "trace"]


def draw_game(chance):
    size = chance.choice(SIZES)
    rules = {
        "seed": chance.randrange(10**6),
        "win": chance.choice(["open", "open", "flag", "both"]),
        "first": chance.choice(["opening", "safe", "any"]),
        "no_guess": size[2] == 10 and chance.random() < 0.3,
    }
    return size, rules


def draw_moves(chance, size, rules, count):
    """Mostly sensible moves, so that games last, with a blunder now and then."""
    cells = [(i, j) for i in range(size[0]) for j in range(size[1])]
    game, start = Minesweeper(*size, **rules), chance.choice(cells)
    game.reveal(*start)
    mines = [cell for cell in cells if game.mine.get(*cell)] or cells
    safe = [cell for cell in cells if not game.mine.get(*cell)]
    yield from [("f", [chance.choice(cells)])] * (chance.random() < 0.2)
    yield "r", [start]
    for name in chance.choices("rrrcccfffm?#@", k=count):
        pool = cells if chance.random() < 0.08 else safe if name in "rc" else mines
        yield name, chance.choices(pool, k=chance.choice([1, 1, 1, 2, 4]))


def spell(cells):
    return " ".join(f"{i + 1} {j + 1}" for i, j in cells)


def move_line(name, cells):
    return f"{spell(cells)} {name}" if name in "#@" else f"{name} {spell(cells)}"


def piped_start(size, rules):
    arguments = [*map(str, size), *["--no-guess"] * rules["no_guess"]]
    arguments += [f"--{name}={rules[name]}" for name in ("seed", "win", "first")]
    return {"arguments": arguments, "lines": []}


def piped_game(chance):
    size, rules = draw_game(chance)
    lines = []
    for name, cells in draw_moves(chance, size, rules, 40):
        lines.append(move_line(name, cells))
        if chance.random() < 0.2:
            lines.append(chance.choice(LOOKS))
        if chance.random() < 0.1:
            lines.append(f"{chance.choice(CELL_LOOKS)} {spell(cells[:1])}")
    lines += ["r 99 1", "nonsense", "undo 3", "save saved", "new", "r 1 1", "show"]
    return piped_start(size, rules) | {"lines": lines}


def python_game(chance):
    size, rules = draw_game(chance)
    calls = []
    for name, cells in draw_moves(chance, size, rules, 25):
        mark = {"?": [3], "#": [2], "@": [0]}.get(name, [])
        calls.append([{"r": "reveal", "c": "chord"}.get(name, "mark"), *cells[0], *mark])
    calls += [["undo"], ["redo"], ["reveal", -1, 0], ["mark", 0, 0, 1], ["reset", 0, 3, 1]]
    calls += [["reset"], ["reveal", 0, 0], ["reset", 6, 5, 4], ["reveal", 1, 1]]
    return {"size": size, "rules": rules, "calls": calls}


def games(count):
    chance = random.Random(1)
    return [kind(chance) for _ in range(count) for kind in (piped_game, python_game)]


def reopened(save):
    lines = ["xray", "redo 9", "undo 99"]
    return {"files": {"given": save}, "arguments": ["--board", "given"], "lines": lines}


# ---- What the second release added. Which cell the solver guesses is free to change.


def advised_game(chance):
    size, rules = draw_game(chance)
    case = piped_start(size, rules)
    case["arguments"] += ["--autoflag"] * (chance.random() < 0.3)
    for name, cells in draw_moves(chance, size, rules, 12):
        (i, j), shape = cells[0], chance.randrange(6)
        if name in "rcf" and shape < 3:
            span = f"{i + 1} 1-{j + 1}"
            ways = f"s {span}", f"{name} {span}", f"{name} {spell(cells)}; s {span}"
            case["lines"].append(ways[shape])
        else:
            case["lines"].append(move_line(name, cells))
        case["lines"] += chance.choices(["review", "auto", "undo", f"why {spell(cells[:1])}", ""])
    case["lines"] += ["review", "undo", "auto", "review", "save saved"]
    case["lines"] += ["new easy --no-guess", "nudge", "auto 4", "hint", "auto all", "review"]
    return case


def solved_position(chance):
    size, rules = draw_game(chance)
    game = Minesweeper(*size, **rules)
    for name, cells in draw_moves(chance, size, rules, 6):
        if not game.dealt or name in "rf":
            (game.mark if name == "f" else game.reveal)(*cells[0])
        if game.state() is State.LOST:
            game.undo()
    total = ["--mines", str(size[2])] * (chance.random() < 0.7)
    return {"arguments": ["solve", *total], "lines": game.view().to_rows()}


def marked_class():
    files = {"right.py": program("queue"), "broken.py": "def ("}
    for method, slips in SLIPS.items():
        files[f"{method}.py"] = program("recursive", slips[0][1:])
    return {"files": files, "arguments": ["check", *files], "lines": []}


def later_games(count):
    chance = random.Random(2)
    games = [kind(chance) for _ in range(count) for kind in (advised_game, solved_position)]
    contest = ["simulate", "--seed=1", "--games=30", "--strategy=random,simple,safest"]
    return [*games, marked_class(), {"arguments": contest, "lines": []}]
