"""The board stays in sight, whatever is said under it."""

import random
import re
from itertools import pairwise

import pytest

from mines import Minesweeper
from mines.console.reply import Reply
from mines.console.terminal import MORE
from mines.screen.boards import Style, board_figure
from mines.screen.figure import Table
from mines.screen.layout import crop_columns, crop_rows, whole_frames
from mines.terms import PLAYING
from tests.running import run
from tests.screen.looking import Screen, hard

ALL_OF_HARD = {(row, col) for row in range(1, 17) for col in range(1, 31)}


def a_game(screen, seed):
    """Lines of a game with advice, typos and paging. An even seed loses it, and an odd one wins."""
    dice = random.Random(seed)
    game = screen.session.game

    def unopened(mine):
        return [(i, j) for i, j in game.view().hidden() if game.mine[i][j] == mine]

    def typed(cells):
        return " ".join(f"{i + 1} {j + 1}" for i, j in cells)

    def any_cell(mine):
        return typed([dice.choice(unopened(mine))])

    yield "r 8 15"
    for _ in range(2):
        lines = ["hint", "nudge", "auto 5"]
        lines += [f"{command} {any_cell(mine=True)}" for command in ("why", "p", "f")]
        lines += [f"r {any_cell(mine=False)}", "revael 3 4", "share", "undo", "r 8 15"]
        for line in dice.sample(lines, len(lines)):
            yield line
            if screen.session.more:
                yield ""
    if seed % 2 == 1:
        yield "r " + typed(unopened(mine=False))
    else:
        unmarked = [(i, j) for i, j in unopened(mine=True) if game.glyph(i, j) == "."]
        yield "r " + typed(unmarked[:1])
    assert game.state() is not PLAYING
    yield from ["review", "more"]


def widest(screen):
    """Of the lines that have somewhere to break: an ID is left whole, to be copied."""
    return max(len(line) for line in screen.reply().splitlines() if " " in line)


def assert_fits_80x24(text):
    lines = text.splitlines()
    assert len(lines) <= 23
    assert max(len(line) for line in lines) <= 80


@pytest.mark.parametrize(
    ("seed", "options"), [(0, {}), (1, {}), (2, {"no_color": True}), (4, {"color_system": None})]
)
def test_hard_keeps_every_row_and_column_at_80x24(seed, options):
    screen = Screen(hard(seed), **options)
    for line in a_game(screen, seed):
        assert screen.type(line).board().keys() == ALL_OF_HARD, line
        assert widest(screen) <= 80


@pytest.mark.parametrize(
    ("seed", "size"), [(0, (16, 30, 99)), (1, (16, 16, 40)), (2, (20, 36, 130))]
)
def test_at_60x20_the_header_stays_and_no_word_is_split(seed, size):
    screen = Screen(Minesweeper(*size, seed), 60, 20)
    for line in a_game(screen, seed):
        assert len(screen.type(line).board()) >= 8 * 16, line
        assert widest(screen) <= 60
        words = " ".join(screen.answer.text).split()
        if words:
            last_shown = screen.reply().replace(MORE, "").split()[-1]
            assert last_shown in words


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (30, 10)])
def test_paging_loses_no_word(size):
    screen = Screen(hard(), *size)
    words = [f"word{n}" for n in range(200)]
    text = [" ".join(words[start:stop]) for start, stop in pairwise([1, 3, 20, 150, 200])]
    screen.show(Reply(text, screen.session.board, notes=words[:1]))
    while screen.session.more:
        assert screen.said_last() == MORE
        screen.type("")
    assert re.findall(r"word\d+", screen.console.file.getvalue()) == words


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_help_all_is_paged_from_the_moves_on(size):
    screen = Screen(hard(), *size).type("r 8 15", "help all")
    assert screen.reply().splitlines()[2].startswith("reveal ROW COL")
    pages = [screen.reply()]
    while screen.session.more:
        assert screen.said_last() == MORE
        pages.append(screen.type("").reply())
    assert max(page.count("\n") for page in pages) < screen.console.height
    shown = re.findall(r"[\w?]+", "".join(pages).replace(MORE, ""))
    piped = run("", "help all").out.partition("> help all")[2]
    assert shown == re.findall(r"[\w?]+", piped)


def test_a_table_taller_than_the_screen_loses_no_row():
    rows = [[f"row{number}"] for number in range(60)]
    screen = Screen(hard())
    screen.show(Reply(["row60"], tables=[Table(rows)]))
    seen = []
    for _ in range(3):
        seen += [line.strip() for line in screen.in_sight() if line.startswith("row")]
        screen.type("")
    assert list(dict.fromkeys(seen)) == [f"row{number}" for number in range(61)]


def test_nothing_waits_for_enter_once_the_run_is_over():
    screen = Screen(hard())
    screen.session.finished = True
    screen.show(Reply(["said"] * 30))
    assert screen.reply().count("said") == 30


def test_a_long_word_is_counted_by_the_lines_that_it_takes():
    screen = Screen(hard())
    screen.show(Reply(["x" * 200, "first", "second"], screen.session.board))
    assert screen.board().keys() == ALL_OF_HARD
    assert screen.said_last() == MORE
    assert screen.type("").in_sight()[-2:] == ["first", "second"]


def test_a_word_longer_than_a_page_is_shown_whole():
    screen = Screen(hard())
    screen.show(Reply(["x" * 500], screen.session.board))
    assert "x" * 500 in screen.reply()
    assert screen.board()
    assert not screen.session.more


def test_a_caption_is_never_cut():
    screen = Screen(hard())
    slide = Reply(["said"] * 3, screen.session.board, captions=["    code"] * 6)
    screen.show(slide)
    assert screen.in_sight()[-6:] == ["    code"] * 6
    assert not screen.session.more
    assert screen.board()


def test_typos_do_not_push_the_board_away():
    screen = Screen(hard()).type("r 8 15")
    for _ in range(5):
        screen.type("oops")
    assert screen.board().keys() == ALL_OF_HARD


@pytest.mark.parametrize("line", ["help", "xray", "trace 5 5", "trace 5 5 depth", "bits 1 1"])
def test_lessons_on_a_small_board_fit_the_screen(line):
    text = Screen(Minesweeper(9, 9, 10, seed=1)).type(line).reply()
    assert_fits_80x24(text)
    assert "Showing" not in text


def test_a_large_board_shows_the_part_round_the_last_move():
    screen = Screen(Minesweeper(100, 200, 10)).type("f 100 150")
    assert "rows 87-100 of 100, columns 132-167 of 200" in screen.reply()
    assert screen.board()[100, 150] == "F"
    assert_fits_80x24(screen.reply())


def cropped_frame(focus, rows_of_interest, cols_of_interest):
    """What a room of 80x20 shows of a board with 100 rows and 200 columns."""
    view = Minesweeper(100, 200, 10).view()
    cells = [view.grid.index(i, j) for i in rows_of_interest for j in cols_of_interest]
    figure = board_figure(view, {}, view.grid.index(*focus), [], Style())
    figure = figure._replace(of_interest=cells)
    [frame] = whole_frames(figure, 80, border=0, needs_brackets=True)
    return crop_rows(crop_columns(frame, figure, 80), figure, 20)


def test_a_cropped_board_keeps_two_cells_round_its_focus():
    """However much else, far off on one side, would also like to be in sight."""
    pulled_up_and_left = cropped_frame((50, 100), range(20, 51), range(40, 101))
    assert pulled_up_and_left.rows[-1] == 52
    assert pulled_up_and_left.cols[-1] == 102
    pulled_down_and_right = cropped_frame((50, 100), range(50, 80), range(100, 160))
    assert pulled_down_and_right.rows[0] == 48
    assert pulled_down_and_right.cols[0] == 98


@pytest.mark.parametrize("focus", [(0, 0), (1, 198), (99, 199)])
def test_a_cropped_board_stops_at_its_edges_and_still_fills_the_room(focus):
    frame = cropped_frame(focus, range(0, 100, 3), range(0, 200, 3))
    row, col = focus
    assert row in frame.rows
    assert col in frame.cols
    assert set(frame.rows) < set(range(100))
    assert set(frame.cols) < set(range(200))
    assert frame.height() == 20
    assert 78 <= frame.width() <= 80


def test_panels_in_a_transcript_stand_level_when_one_has_a_taller_header():
    """The matrices number their columns up to 9, but the view's 10 takes two lines."""
    lines = run("10 10 10", "xray").out.split("> xray\n")[1].splitlines()
    assert lines[0].split() == ["mine", "mask", "view"]
    assert lines[1].split() == ["1"]
    assert "".join(lines[2].split()) == "0123456789" + "0123456789" + "1234567890"
    assert lines[3].endswith(" 1  . . . . . . . . . .")


def test_panels_on_a_screen_stand_level_too():
    lines = Screen(Minesweeper(10, 10, 10)).type("xray").in_sight()
    [first_row] = [line for line in lines if line.startswith("\u2502 0 ")]
    assert first_row.endswith("\u2502 1  . . . . . . . . . . \u2502")


# ---- Aiming


def test_hard_numbers_every_column_over_and_under_even_cells():
    lines = [line.rstrip() for line in Screen(hard()).type("show").in_sight()]
    tens = "     " + " ".join(str(col // 10 or " ") for col in range(1, 31))
    units = "     " + " ".join(str(col % 10) for col in range(1, 31))
    assert lines[:2] == [tens, units]
    assert {line[5:64] for line in lines[2:18]} == {" ".join("." * 30)}
    assert lines[18:20] == [tens, units]


def test_the_numbers_under_hard_stay_for_moves_typos_and_short_advice():
    screen = Screen(hard())
    for line in "r 8 15", "r 8 15", "rr", "r 99 1", "hint", "s", "prob", "f 1 1 1 2", "undo":
        assert screen.type(line).headers() == [1, 19], line


@pytest.mark.parametrize("seed", range(2))
def test_hard_stays_at_the_top_of_the_screen_whatever_is_said(seed):
    screen = Screen(hard(seed))
    for line in a_game(screen, seed):
        assert screen.type(line).headers()[0] == 1, line


@pytest.mark.parametrize(
    ("size", "window"),
    [
        ((8, 8, 10), (80, 24)),
        ((16, 16, 40), (80, 24)),
        ((16, 30, 99), (60, 20)),
        *(((16, 30, 99), (80, height)) for height in range(24, 30)),
        ((16, 30, 99), (120, 40)),
    ],
)
def test_no_board_moves_for_up_to_four_lines_of_words(size, window):
    screen = Screen(Minesweeper(*size), *window)
    places = set()
    for count in range(5):
        screen.show(Reply(["said"] * count, screen.session.board))
        lines = screen.reply().splitlines()
        rows = [y for y, line in enumerate(lines) if ". ." in line or ".  ." in line]
        places.add(tuple(len(lines) - y for y in rows))  # how far each is above the prompt
    assert len(places) == 1
