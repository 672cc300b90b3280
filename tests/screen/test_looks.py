"""What the cells look like at a terminal."""

import re
from itertools import combinations, product

import pytest
from rich.color import ColorSystem
from rich.terminal_theme import TerminalTheme

from mines import Minesweeper
from mines.looks.palette import BLANK, COLOURS, Mark
from mines.screen.rich_tables import cell_style
from tests.running import last, run
from tests.screen.looking import Screen, hard

# The 16 colours of the Windows console.
NORMAL = "0c0c0c c50f1f 13a10e c19c00 0037da 881798 3a96dd cccccc"
BRIGHT = "767676 e74856 16c60c f9f1a5 3b78ff b4009e 61d6d6 f2f2f2"
SIXTEEN = [tuple(bytes.fromhex(colour)) for colour in f"{NORMAL} {BRIGHT}".split()]
WINDOWS = TerminalTheme(SIXTEEN[0], SIXTEEN[7], SIXTEEN[:8], SIXTEEN[8:])
SYSTEMS = ["truecolor", "256", "standard", "windows"]
JAMMED = re.compile(
    r"""
      [\])] [^ (\[\n]   # a closing bracket against the next cell, as in "(4)3"
    | [^ )\]\n] [(\[]   # an opening bracket against the last cell, as in "3(4)"
    | [(\[] \S [ ]      # brackets round more than one cell, as in "(1 1)"
    """,
    re.VERBOSE,
)


def rgb(colour):
    return colour.get_truecolor(WINDOWS)


def small():
    return Minesweeper.from_rows(["*....", "..*..", ".....", "....*"])


def test_a_0_is_blank_but_not_in_the_classic_theme_or_a_pipe():
    screen = Screen(hard()).type("r 8 15")
    view = screen.session.view()
    assert "".join(text or "0" for text in screen.board().values()) == view.cells
    assert "0" in view.cells
    assert "0" not in screen.board().values()
    assert Screen(hard(), classic=True).type("r 8 15").board()[8, 15] == "0"
    assert " 4 1 0 0 0 " in run("hard --seed 3", "r 8 15").out


def test_a_loss_keeps_the_correct_flags_and_a_win_flags_the_rest():
    board = Screen(small()).type("f 1 1 1 2", "r 2 3").board()
    assert [board[cell] for cell in [(1, 1), (1, 2), (2, 3), (4, 5)]] == list("F!X*")
    board = Screen(small()).type("? 1 1", "r 1 2-5 2 1-2 2 4-5 3 1-5 4 1-4").board()
    assert [cell for cell in board if board[cell] == "F"] == [(1, 1), (2, 3), (4, 5)]


def test_pipes_and_json_keep_their_glyphs_at_the_end():
    assert last("", "setup *.* ...", "f 1 1", "r 1 3", "show")["board"] == ["*.X", "..."]
    assert " 1  *  .  X" in run("", "setup *.* ...\nf 1 1\nr 1 3").out
    assert " 1  .  1" in run("", "setup *.\nr 1 2").out


def test_a_win_by_flags_puts_none_on_a_safe_cell():
    board = Screen(Minesweeper.from_rows(["*..", "..."], win="flag")).type("r 1 2", "f 1 1").board()
    assert list(board.values()).count("F") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_safe_is_green_and_a_mine_red_and_risk_grows_redder(system):
    screen = Screen(hard(), color_system=system).type("r 8 15", "auto 5", "prob")
    chances = screen.answer.data["probabilities"]
    paint = {}
    for (row, col), style in screen.styles().items():
        paint[chances[row - 1][col - 1]] = rgb(style.bgcolor)
    assert paint[0].green > 1.5 * paint[0].red
    assert paint[1].red > 3 * paint[1].green
    unsure = sorted(paint.keys() - {None, 0, 1})
    assert paint[unsure[0]].green > paint[unsure[-1]].green + 80
    assert len({paint[chance] for chance in [0, unsure[0], unsure[-1], 1]}) == 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_board_has_its_colours(system):
    screen = Screen(hard(), color_system=system).type("r 8 15", "f 1 1", "f 1 2")
    board = screen.board()
    looks = {board[cell]: style for cell, style in reversed(screen.styles().items())}
    for number, strongest in ("1", "blue"), ("2", "green"), ("3", "red"):
        ink = rgb(looks[number].color)
        assert getattr(ink, strongest) == max(ink)
        assert max(ink) > min(ink) + 80
    assert len({looks[glyph].bgcolor for glyph in "1.F"}) == 3


@pytest.mark.parametrize("options", [*({"color_system": s} for s in SYSTEMS), {"no_color": True}])
def test_a_hint_on_hard_is_marked_without_brackets(options):
    screen = Screen(hard(), **options).type("r 8 15", "hint")
    advice = screen.answer.data["advice"]
    target = (advice["row"], advice["col"])
    clues = [tuple(clue) for clue in advice["clues"]]
    styles = screen.styles()
    unmarked = Screen(hard(), **options).type("r 8 15", "show 8 15").styles()
    for cell in [target, *clues]:
        assert styles[cell] != unmarked[cell]
    assert styles[target] != styles[clues[0]]
    assert "[" not in screen.reply()
    for letter, cell in advice["letters"].items():
        assert screen.board()[tuple(cell)] == letter


@pytest.mark.parametrize("text", ["(4)3", "3(4)", " (1 1) "])
def test_the_pattern_finds_jammed_brackets(text):
    assert JAMMED.search(text)


@pytest.mark.parametrize("seed", range(4))
def test_brackets_never_jam(seed):
    text = run(f"hard --seed {seed}", "r 8 15\nhint\nauto 3\nhint\np 5 10\np 1 30\nxray").out
    rows = "\n".join(re.findall(r"(?m)^[ 1]\d .*", text))  # the lines that start with a row number
    assert "[" in rows
    assert "(" in rows
    assert not JAMMED.search(rows)


def test_marks_show_without_colour():
    game = Minesweeper.from_rows(["*...", "..*."])
    assert " 1 (.)[2](.) . " in Screen(game, color_system=None).type("r 1 2", "p 1 2").sent
    assert "[#] 2  @ " in Screen(game, color_system=None, classic=True).type("f 1 1").sent


def contrast(style, system):
    """The contrast ratio, by the formula of the web's accessibility guidelines (WCAG)."""

    def luminance(colour):
        parts = rgb(colour.downgrade(system)).normalized
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, [style.color, style.bgcolor]))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    ("system", "count", "least"),
    [
        (ColorSystem.TRUECOLOR, 256, 3.9),
        (ColorSystem.EIGHT_BIT, 256, 3.0),
        (ColorSystem.STANDARD, 16, 2.5),
    ],
)
def test_every_glyph_stands_out_from_its_background(system, count, least):
    roles = COLOURS.keys() - {"0", BLANK}
    for role, mark, shaded in product(roles, [None, *Mark], [False, True]):
        style = cell_style(role, mark, shaded, count)
        assert contrast(style, system) >= least, (role, mark)


@pytest.mark.parametrize("system", ["256", "standard"])
def test_hidden_open_flagged_and_exploded_cells_look_different(system):
    screen = Screen(hard(), color_system=system).type(
        "r 8 15", "s", "s", "f 1-16 30", "r 1-16 1-29"
    )
    board = screen.board()
    looks = {}
    for cell, style in screen.styles().items():
        looks.setdefault(board[cell], set()).add(style.bgcolor)
    for glyph, other in combinations(".3FX", 2):
        assert looks[glyph].isdisjoint(looks[other]), (glyph, other)


def test_without_colour_flags_and_the_mine_hit_stand_out_from_clues():
    looks = {cell_style(glyph, None, shaded=False, count=0) for glyph in ".3FX"}
    assert len(looks) == 4


@pytest.mark.parametrize("options", [{}, {"color_system": "standard"}, {"no_color": True}])
def test_hidden_cells_stand_in_blocks_of_five(options):
    styles = Screen(hard(), **options).type("show").styles()
    changes = [col for col in range(2, 31) if styles[1, col] != styles[1, col - 1]]
    assert changes == [6, 11, 16, 21, 26]
    assert styles[5, 1] != styles[6, 1]


def with_the_flood_marked(**options):
    """A screen on which every open cell is the last move, and its styles before that was so."""
    screen = Screen(hard(), **options).type("r 8 15")
    opened = [cell for cell, glyph in enumerate(screen.session.view().cells) if glyph != "."]
    screen.session.highlighted = []
    unmarked = screen.type("show").styles()
    screen.session.highlighted = opened
    return screen.type("show"), unmarked


@pytest.mark.parametrize("options", [{}, {"color_system": "standard"}, {"no_color": True}])
def test_a_marked_flood_shows_on_every_number_and_keeps_its_ink(options):
    screen, unmarked = with_the_flood_marked(**options)
    marked = screen.styles()
    numbers = [cell for cell, text in screen.board().items() if text.isdigit()]
    assert numbers
    for cell in numbers:
        assert marked[cell] != unmarked[cell]
        assert marked[cell].color == unmarked[cell].color


def test_the_blocks_show_through_a_marked_flood():
    screen, _ = with_the_flood_marked()
    styles = screen.styles()
    assert styles[8, 15].bgcolor != styles[8, 16].bgcolor


def test_without_colour_the_blanks_of_a_flood_are_not_underlined():
    screen, _ = with_the_flood_marked(no_color=True)
    assert not screen.styles()[8, 15].underline


def test_no_guess_boards_are_mentioned_at_the_first_unlucky_loss():
    screen = Screen(Minesweeper.from_rows(["*.", ".."]))
    first = screen.type("r 1 1").reply()
    second = screen.type("undo", "r 1 1").reply()
    assert "--no-guess" in first
    assert "--no-guess" not in second
    assert "3BV" not in first


def test_a_key_that_wraps_is_coloured_on_every_line():
    screen = Screen(hard(), width=30, height=40).type("r 8 15", "hint")
    assert "Purple marks" in screen.reply()
    assert "Purple marks" not in screen.sent  # a colour code stands between the words
