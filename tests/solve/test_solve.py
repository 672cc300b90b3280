"""What `mines solve` answers, against a list of every layout."""

import json
import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import mines
from tests.running import run

POSITION = ".100\n.211\n....\n"


def solve(text, *options):
    status, out, err = run(["solve", "--json", *options], text)
    assert (status, err) == (0, "")
    return json.loads(out)


def around(rows, i, j):
    block = product(range(len(rows)), range(len(rows[0])))
    return {(r, c) for r, c in block if max(abs(r - i), abs(c - j)) == 1}


def unopened(rows):
    return [(i, j) for i, row in enumerate(rows) for j, sign in enumerate(row) if sign in ".F"]


def layouts(rows, total):
    cells = unopened(rows)
    clues = [
        (int(sign), around(rows, i, j))
        for i, row in enumerate(rows)
        for j, sign in enumerate(row)
        if sign.isdigit()
    ]
    every = (
        frozenset(cell for cell, bit in zip(cells, bits, strict=True) if bit)
        for bits in product((0, 1), repeat=len(cells))
        if total in (None, sum(bits))
    )
    return [layout for layout in every if all(len(layout & near) == n for n, near in clues)]


def games_won(rows, possible):
    """How many of these layouts perfect play wins."""
    near = {cell: around(rows, *cell) for cell in unopened(rows)}

    @cache
    def won(possible, closed):
        if len(possible) == 1:
            return 1
        best = 0
        for cell in closed:
            by_number = {}
            for layout in possible:
                if cell not in layout:
                    by_number.setdefault(len(layout & near[cell]), set()).add(layout)
            wins = sum(won(frozenset(same), closed - {cell}) for same in by_number.values())
            best = max(best, wins)
        return best

    return won(frozenset(possible), frozenset(near))


def random_position(seed):
    """Nine unopened cells at most. One position in five has a number changed."""
    dice = random.Random(seed)
    blank = ["." * dice.randint(4, 5)] * dice.randint(2, 4)
    hidden = dice.sample(unopened(blank), dice.randint(3, min(9, len(unopened(blank)) - 1)))
    laid = set(hidden[: dice.randint(1, len(hidden) - 1)])
    grid = [
        [len(laid & around(blank, i, j)) for j in range(len(blank[0]))] for i in range(len(blank))
    ]
    if seed % 5 == 0:
        i, j = dice.choice(unopened(blank))
        grid[i][j] = abs(grid[i][j] - 1)
    for i, j in hidden:
        grid[i][j] = dice.choice("....F")
    return ["".join(map(str, row)) for row in grid], len(laid)


@pytest.mark.parametrize("with_total", [True, False])
def test_answers_agree_with_brute_force(with_total):
    kinds = set()
    for seed in range(120):
        rows, total = random_position(seed)
        total = total if with_total else None
        kinds.add(check(rows, total, ["--mines", str(total)] if with_total else ["--whole"]))
    assert kinds >= {"impossible", "safe", "guess" if with_total else None}


def check(rows, total, options):
    possible = layouts(rows, total)
    text = "\n".join(rows)
    options = [*options, "--labels", "none"]
    if not possible:
        status, out, err = run(["solve", *options], text)
        assert (status, out) == (2, ""), rows
        assert "impossible" in err, rows
        return "impossible"
    answer = solve(text, *options)
    chances = {
        (i + 1, j + 1): Fraction(sum((i, j) in layout for layout in possible), len(possible))
        for i, j in unopened(rows)
    }
    safe = [list(cell) for cell, chance in chances.items() if chance == 0]
    assert (answer["board"], answer["mines"], answer["safe"]) == (rows, total, safe)
    assert (answer["whole"], answer["if_whole"]) == (True, None)
    assert answer["sure_mines"] == [list(cell) for cell, chance in chances.items() if chance == 1]
    assert answer["wrong_flags"] == [[r, c] for r, c in safe if rows[r - 1][c - 1] == "F"]
    if total is None:
        assert answer["probabilities"] is answer["win_chance"] is None
    else:
        for (r, c), chance in chances.items():
            assert answer["probabilities"][r - 1][c - 1] == pytest.approx(chance)
        assert answer["win_chance"] == pytest.approx(games_won(rows, possible) / len(possible))
    advice = answer["advice"]
    assert not safe or advice["verdict"] == "safe"
    if advice:
        assert advice["chance"] == pytest.approx(chances[advice["row"], advice["col"]])
    return advice and advice["verdict"]


def test_python_gets_the_same_advice():
    advice = solve(POSITION, "--whole")["advice"]
    same = mines.hint(mines.View.from_rows(POSITION.split()))
    assert (same["row"] + 1, same["col"] + 1) == (advice["row"], advice["col"]) == (3, 2)
    assert same["steps"] == advice["steps"]


def test_the_picture_marks_every_proven_cell():
    status, out, _ = run("solve --mines 2", "H100\nH211\nFHHH\n")
    assert status == 0
    assert out.splitlines()[:7] == [
        "Taken as a whole 3x4 board with 2 mines.",
        "    1  2  3  4",
        " 1  .  1  0  0",
        " 2  .  2  1  1",
        " 3  !  o  *  o",
        "3x4/2 | 1 mine left | o = safe | * = mine | ! = wrong flag",
        'Read "H" as hidden and "F" as a flag.',
    ]
    assert "so C is safe" in out
    assert "The flag at (3,1) is provably wrong" in out


@pytest.mark.parametrize("text", [POSITION, "1.\n..\n"])
def test_without_a_total_it_says_once_that_odds_need_one(text):
    out = " ".join(run("solve", text).out.split())
    assert out.count("Odds need the total") == 1
    assert "--mines N" in out


def test_the_option_overrules_the_total_in_the_file(tmp_path):
    (tmp_path / "a.mine").write_bytes(b"4x3x2\nH100\nH211\nHHHH\n")
    assert solve("", str(tmp_path / "a.mine"))["mines"] == 2
    assert solve("", str(tmp_path / "a.mine"), "--mines", "3")["mines"] == 3


@pytest.mark.parametrize(
    "options, text, message",
    [
        ("--whole", "...\n131\n", "no layout fits the 1 at (2,1) and the 3 at (2,2)"),
        ("--whole", "3.\n1.\n", "the 3 at (1,1) touches 2 unopened cells. If it is only part"),
        ("--mines 3", "3.\n1.\n", "If it is only part of a board, add --part."),
        ("", "8.\n1.\n", "impossible: the 8 at (1,1) touches 7 unopened cells at most"),
        ("--whole --part", POSITION, "not allowed with"),
        ("--size 3", POSITION, "give ROWSxCOLS"),
        ("--size 0x4", POSITION, "rows must be from 1"),
        ("--labels middle", POSITION, "is no edge"),
        ("--mines 7", POSITION, "the total of 7 mines"),
        ("--mines 700", POSITION, "the total of 700 mines"),
        ("--mines x", POSITION, "--mines"),
        ("", ".1-\n", "(--hidden . --zero -)"),
        ("", "*...\n....\n", "To play it: mines --board -"),
        ("", "", "empty"),
        ("", b"*rmv\0\0", "binary RMV"),
        ("no-such-file", "", "cannot read"),
        ("", "Width: 2\nHeight: 1\nBoard:\n*0\n", "shows where the mines are"),
        ("3 3 9", "", "give one file, or a size"),
    ],
)
def test_what_cannot_be_read_or_cannot_be_exits_with_2(options, text, message):
    status, out, err = run(f"solve {options}", text)
    assert (status, out) == (2, "")
    assert message in err


# ---- Part of a board


def proven_with_open_edges(rows, walls):
    """By brute force over the part's hidden cells and those just beyond it."""
    top, left = ("top" not in walls, "left" not in walls)
    padded = ["." * left + row + "." * ("right" not in walls) for row in rows]
    padded = (
        ["." * len(padded[0])] * top + padded + ["." * len(padded[0])] * ("bottom" not in walls)
    )
    clues = [
        (int(s), around(padded, i, j))
        for i, r in enumerate(padded)
        for j, s in enumerate(r)
        if s.isdigit()
    ]
    hidden, fits = set(unopened(padded)), [{}]
    for number, near in clues:
        grown = []
        for layout in fits:
            free = sorted((near & hidden) - layout.keys())
            for bits in product((0, 1), repeat=len(free)):
                if sum(bits) + sum(layout.get(cell, 0) for cell in near) == number:
                    grown.append(layout | dict(zip(free, bits, strict=True)))
        fits = grown
    own = {(i + top, j + left): [i + 1, j + 1] for i, j in unopened(rows)}
    return [[own[c] for c in own if all(fit.get(c) == bit for fit in fits)] for bit in (0, 1)]


def test_a_part_is_answered_as_brute_force_does_and_as_its_game_is():
    chance = random.Random(5)
    proved = 0
    for seed in range(90):
        game = mines.Minesweeper(7, 7, 9, seed)
        game.reveal(chance.randrange(7), chance.randrange(7))
        top, left = chance.randrange(5), chance.randrange(5)
        rows = [row[left : left + 3] for row in game.view().to_rows()[top : top + 3]]
        real = {"top": top == 0, "bottom": top == 4, "left": left == 0, "right": left == 4}
        walls = [name for name in real if real[name] and chance.random() < 0.7]
        text = json.dumps({"board": rows})
        found = solve(text, *(["--walls", ",".join(walls)] if walls else ["--part"]))
        assert [found["safe"], found["sure_mines"]] == proven_with_open_edges(rows, walls)
        assert (found["board"], found["probabilities"], found["mines"]) == (rows, None, None)
        assert not any(game.mine[top + i - 1][left + j - 1] for i, j in found["safe"])
        if advice := found["advice"]:
            cells = [[advice["row"], advice["col"]], *advice["clues"], *advice["letters"].values()]
            assert cells[0] in found["safe"] + found["sure_mines"]
            assert all(1 <= side <= 3 for cell in cells for side in cell)
        assert bool(advice) == bool(found["safe"] or found["sure_mines"])
        proved += bool(advice)
    assert proved > 10


def test_with_no_option_only_what_holds_for_a_part_is_said_and_walls_are_told_apart():
    dice = random.Random(6)
    added = set()
    for seed in range(80):
        game = mines.Minesweeper(7, 7, 9, seed)
        game.reveal(dice.randrange(7), dice.randrange(7))
        top, left = dice.randrange(5), dice.randrange(4)
        rows = [row[left : left + 4] for row in game.view().to_rows()[top : top + 3]]
        text = json.dumps({"board": rows})
        plain = solve(text)
        part = solve(text, "--part")
        assert plain["whole"] is False
        assert part["if_whole"] is None
        for field in "safe", "sure_mines", "wrong_flags", "advice", "probabilities":
            assert plain[field] == part[field]

        if_whole = None
        if layouts(rows, None):
            whole = solve(text, "--whole")
            if_whole = {"safe": whole["safe"], "sure_mines": whole["sure_mines"]}
        assert plain["if_whole"] == if_whole
        adds = if_whole not in (None, {"safe": plain["safe"], "sure_mines": plain["sure_mines"]})
        assert ("--whole" in plain["message"]) == adds
        added.add("impossible" if if_whole is None else adds)
    assert added == {"impossible", True, False}


CORNER = "3F21.\n.F532\n.FFF.\n....."


def test_the_corner_of_a_game_is_not_taken_for_a_whole_board():
    out = " ".join(run("solve", CORNER).out.split())
    assert " o " not in out
    assert (
        "If this is the whole board, (3,5) is safe, and (1,5) and (2,1) are mines: add --whole."
        in out
    )
    assert [3, 5] in solve(CORNER, "--whole")["safe"]


@pytest.mark.parametrize(
    "text, options, whole",
    [
        (POSITION, [], False),
        (POSITION, ["--size", "3x4"], False),
        ("3 4\n" + POSITION, [], False),
        ("+----+\n|.100|\n|.211|\n|....|\n+----+\n", [], False),
        ("Mines: 2\n" + POSITION, [], False),
        ("3 4 2\n" + POSITION, ["--part"], False),
        (POSITION, ["--walls", "top,left"], False),
        (POSITION, ["--walls", "top,left,bottom,right"], True),
        (POSITION, ["--whole"], True),
        (POSITION, ["--mines", "2"], True),
        ("3 4 2\n" + POSITION, [], True),
        ("4x3x2\nH100\nH211\nHHHH\n", [], True),
        ("", ["beginner"], True),
        ("", ["9x9"], False),
    ],
)
def test_a_board_is_whole_only_where_that_is_stated(text, options, whole):
    assert solve(text, *options)["whole"] is whole


def test_an_answer_that_rests_on_a_total_opens_with_it():
    assert solve("3 4 2\n" + POSITION)["message"].startswith(
        "Taken as a whole 3x4 board with 2 mines."
    )


def test_a_number_in_a_title_is_only_offered():
    text = "Mines: 1\nF100\n.211\n....\n"
    offer = "Line 1 may give the total: add --mines 1, or 2 if it counts down."
    assert offer in solve(text)["message"]
    assert offer in run("solve", text).out
    assert solve(text)["mines"] is None
    assert "may give" not in run("solve --mines 2", text).out
    assert "may give" not in run("solve --part", text).out


def test_too_many_flags_are_not_a_negative_count():
    assert "3x4/2 | 1 flag too many" in run("solve --mines 2", "F100\nF211\nF...\n").out


def test_json_gives_the_labels_and_still_counts_from_1():
    found = solve("  0 1 2 3\n2 . 1 0 0\n1 . 2 1 1\n0 . . . .", "--whole")
    assert found["labels"] == {"rows": ["2", "1", "0"], "cols": ["0", "1", "2", "3"]}
    assert [3, 2] in found["safe"]
    assert found["advice"]["steps"][-1].endswith("r 0 1")
    assert solve(POSITION)["labels"] is None
