"""Whatever the game draws, `mines solve` reads back."""

import pytest

from mines import Minesweeper
from mines.formats.detect import read_position
from mines.formats.results import FormatError
from tests.running import run, screen

SIZES = [(8, 8, 10), (16, 16, 40), (16, 30, 99), (1, 12, 3), (12, 1, 3), (3, 24, 9)]
SCREENS = {
    "plain": {},
    "colour": {"color_system": "256"},
    "classic": {"classic": True, "width": 120},
    "large": {"width": 160, "height": 50},
}


def under_way(size, seed):
    game = Minesweeper(*size, seed)
    game.reveal(size[0] // 2, size[1] // 2)
    hidden = game.view().hidden()
    for cell in hidden[0], hidden[-1], hidden[-1]:  # a flag and a question mark
        game.mark(*cell)
    return game


def view_in(text):
    return read_position(text.encode()).view


@pytest.mark.parametrize("options", SCREENS.values(), ids=SCREENS)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_screen(size, options):
    game = under_way(size, 3)
    assert view_in(screen(game, "show 1 1", **options)) == game.view()


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_the_screen_of_a_hint(size):
    for seed in range(3):
        game = under_way(size, seed)
        assert view_in(screen(game, "hint", height=50)).hidden() == game.view().hidden()


@pytest.mark.parametrize("options", ["", "--quiet", "--json", "--theme classic", "--times"])
@pytest.mark.parametrize("level, size", [("easy", (8, 8, 10)), ("12 120 300", (12, 120, 300))])
def test_the_last_board_of_a_piped_game(level, size, options):
    game = Minesweeper(*size, 7)
    game.reveal(2, 3)
    game.mark(*game.view().hidden()[0])
    row, col = game.view().hidden()[0]
    out = run(f"{level} --seed 7 {options}", f"r 3 4\nf {row + 1} {col + 1}\nhint\nprob\n").out
    assert view_in(out) == game.view()


def test_the_answer_of_solve():
    for options in "", "--mines 2", "--mines 2 --json":
        assert view_in(run(f"solve {options}", ".100\n.211\nF...\n").out).to_rows() == [
            ".100",
            ".211",
            "F...",
        ]


def test_the_released_screen():
    text = (
        "\u256d\u2500\u2500\u2500\u2500\u2500\u2500\u2500\u2500\u2500\u2500\u2500\u256e\n"
        "\u2502   1  2  3  4 \u2502\n"
        "\u2502 1 F [1] 0  0 \u2502\n"
        "\u2502 2 .  2  1  1 \u2502\n"
        "\u2502 3 .  .  ?  . \u2502\n"
        "3x4/2 | 1 mine left | time 0:04\n"
    )
    assert repr(view_in(text)) == "View.from_rows(['F100', '.211', '..?.'], mines=2)"


def test_the_released_screen_of_a_wide_board_with_a_blank_column():
    text = (
        "     1 2 3 4 5  6 7 8  10 11  13  15\n"
        "  1  . . 1                   1 . . .   1\n"
        "  2  . . 1                   1 . . F   2\n"
        "2x15/4 | 3 mines left\n"
    )
    assert view_in(text).to_rows() == ["..1000000001...", "..1000000001..F"]


@pytest.mark.parametrize(
    "status, mines",
    [
        ("puzzle 2x2/1 | 1 mine left | stop 3 | helped", 1),
        ("2x2/1 | 14 flags too many | time 0:04", 1),
        ("2x2/1 | -1 mines left", 1),
        ("2x2 | no total, may go on", None),
    ],
)
def test_the_total_comes_only_from_the_first_part_of_the_status(status, mines):
    assert view_in(f"    1  2\n 1 [1] .\n 2  .  .\n{status}\n").mines == mines


def test_a_level_gives_its_total():
    game = under_way((16, 30, 99), 3)
    assert view_in(screen(game, "show 1 1").replace("hard |", "puzzle hard |")).mines == 99


def test_the_json_of_solve_keeps_whether_it_is_whole():
    for options, whole in ("", False), ("--whole", True):
        answer = run(f"solve --json {options}", ".100\n.211\n....\n").out
        assert read_position(answer.encode()).is_whole() is whole


def test_a_part_of_the_board_is_not_taken_for_the_whole():
    with pytest.raises(FormatError, match="not whole"):
        view_in(screen(under_way((40, 60, 400), 1), "show 1 1"))


@pytest.mark.parametrize("options", ["", "--json"])
def test_a_lost_game_is_refused(options):
    with pytest.raises(FormatError, match="lost"):
        view_in(run(options, "setup *o. .oo\nr 1 1\n").out)


def test_a_line_with_only_a_tab_is_passed_over():
    text = "\t\n    1  2\n 1 [1] .\n 2  .  .\n2x2/1 | 1 mine left\n"
    assert view_in(text).to_rows() == ["1.", ".."]
