"""Seeded random games, to be played by the released program and by today's."""

import random

from mines import Minesweeper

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


def piped_game(chance):
    size, rules = draw_game(chance)
    arguments = [*map(str, size), *["--no-guess"] * rules["no_guess"]]
    arguments += [f"--{name}={rules[name]}" for name in ("seed", "win", "first")]
    lines = []
    for name, cells in draw_moves(chance, size, rules, 40):
        lines.append(f"{spell(cells)} {name}" if name in "#@" else f"{name} {spell(cells)}")
        if chance.random() < 0.2:
            lines.append(chance.choice(LOOKS))
        if chance.random() < 0.1:
            lines.append(f"{chance.choice(CELL_LOOKS)} {spell(cells[:1])}")
    lines += ["r 99 1", "nonsense", "undo 3", "save saved", "new", "r 1 1", "show"]
    return {"arguments": arguments, "lines": lines}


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
    return {"file": save, "arguments": ["--board", "given"], "lines": ["xray", "redo 9", "undo 99"]}
