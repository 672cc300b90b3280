"""Real games in mixed styles, damaged as copying does, are read rightly or refused."""

import random
import re
from collections import Counter

import pytest

from mines.formats.results import Flawed, FormatError, Unclear
from tests.formats import dressing
from tests.formats.printers import PRINTERS
from tests.formats.reading import position, readings_of, refusal, rows_in, rows_seen

GAMES = 150  # for each seed


def some_position(dice):
    rows = dressing.played(dice).view().to_rows()
    if dice.random() < 0.25:
        rows = dressing.corner_of(rows, dice)
    return rows, pasted(rows, dressing.signs_for_a_position(dice), dice)


def some_layout(dice):
    game = dressing.played(dice)
    signs = dressing.signs_for_a_layout(dice)
    is_solved = signs["*"] != "1" and dice.random() < 0.3
    shown = dressing.solution_of(game) if is_solved else dressing.layout_of(game)
    return dressing.layout_of(game), pasted(shown, signs, dice)


def pasted(rows, signs, dice):
    lines = dressing.printed(rows, signs, dressing.some_look(dice, rows, signs))
    return dressing.copied(dressing.with_words(lines, dice), dice)


def outcome(text, rows, read):
    """What a user gets, who takes up an offer if there is one."""
    try:
        return "read" if read(text) == rows else "misread"
    except Unclear as error:
        if rows in readings_of(text, read):
            return "offered"
        if "--size ROWSxCOLS" in str(error):
            if rows in readings_of(text, read, size=f"{len(rows)}x{len(rows[0])}"):
                return "offered"
    except FormatError:
        pass
    return "refused"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make, read", [(some_position, rows_seen), (some_layout, rows_in)])
def test_nothing_is_misread_and_most_refusals_offer_the_right_grid(make, read, seed):
    dice = random.Random(seed)
    outcomes = Counter()
    for _ in range(GAMES):
        rows, text = make(dice)
        result = outcome(text, rows, read)
        assert result != "misread", text
        outcomes[result] += 1
    assert outcomes["read"] >= 0.88 * GAMES
    assert outcomes["refused"] <= 0.02 * GAMES


def test_labels_are_kept_as_they_were_printed():
    dice = random.Random(0)
    kept = 0
    for _ in range(40):
        rows = dressing.played(dice).view().to_rows()
        look = dressing.some_look(dice, rows, {})._replace(labelled=("top", "left"), corner="")
        if look.sides != ("[", "]"):
            text = "\n".join(dressing.printed(rows, {}, look))
            labels = position(text, labels="top,left").labels
            assert labels.rows == tuple(look.row_labels), text
            assert labels.cols == tuple(look.col_labels), text
            kept += 1
    assert kept > 30


SIGN_PAIRS = ".0", "-0", "# ", "X.", " 0", "?0", "■□"  # hidden, and an open 0


@pytest.mark.parametrize("printer", PRINTERS, ids=lambda printer: printer.__name__)
def test_boards_as_homemade_games_print_them(printer):
    dice = random.Random(0)
    outcomes = Counter()
    for hidden, zero in SIGN_PAIRS * 2:
        if hidden == "#" and "hashes" in printer.__name__:
            continue  # such a frame is no different from hidden cells
        rows = dressing.played(dice).view().to_rows()
        text = printer([[{".": hidden, "0": zero}.get(x, x) for x in row] for row in rows])
        result = outcome(text, rows, rows_seen)
        assert result != "misread", text
        outcomes[result] += 1
    assert outcomes["read"] >= 9


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_one_slip_in_typed_rows_is_named_and_the_rest_is_kept(gap):
    dice = random.Random(1)
    for _ in range(40):
        rows = dressing.played(dice).view().to_rows()
        i = dice.randrange(len(rows))
        j = dice.randrange(len(rows[i]))
        slip = dice.choice(["", rows[i][j] * 2, "l", "9", "q"])
        typed = [*rows[:i], rows[i][:j] + slip + rows[i][j + 1 :], *rows[i + 1 :]]
        text = "\n".join(gap.join(row) for row in typed)
        with pytest.raises(Flawed, match=f"^line {i + 1}:") as caught:
            position(text)
        kept = caught.value.position
        assert kept.spoiled_rows() == [i], text
        assert [row for at, row in enumerate(kept.view.to_rows()) if at != i] == rows[:i] + rows[
            i + 1 :
        ]


@pytest.mark.parametrize("safe", ". ")
def test_a_layout_with_a_broken_border_is_refused(safe):
    dice = random.Random(2)
    for _ in range(30):
        rows = dressing.layout_of(dressing.played(dice))
        lines = [f"|{row.replace('.', safe)}|" for row in rows]
        i = dice.randrange(len(lines))
        lines[i] = dice.choice([lines[i][1:], lines[i][:-1], lines[i][:-1] + " "])
        rule = "+" + "-" * len(rows[0]) + "+"
        text = "\n".join([rule, *lines, rule])
        assert refusal(text).startswith(f"line {i + 2}: the border"), text


@pytest.mark.parametrize("separator", ",;|\t")
@pytest.mark.parametrize("safe", [".", ""])
def test_a_stray_separator_never_changes_the_size_of_a_layout(separator, safe):
    dice = random.Random(3)
    for _ in range(15):
        rows = dressing.layout_of(dressing.played(dice))
        lines = [separator.join(row).replace(".", safe) for row in rows]
        lines[dice.randrange(len(lines))] += separator
        assert outcome("\n".join(lines), rows, rows_in) != "misread"


@pytest.mark.parametrize(
    "header, labels",
    [
        ("  I V X L C D", "αβγδεζ"),
        ("  1 3 5 7 9 B", "acegik"),
        ("  v v v v v v", "=~=~=~"),
        ("  1 2 3 4 5 6", "ivxlcd"),
    ],
)
def test_labels_that_are_not_understood_are_blamed_and_can_be_left_out(header, labels):
    rows = ["......", "..F311", "..F200", ".21100", ".10000", ".10000"]
    lines = [f"{label} {' '.join(row)}" for label, row in zip(labels, rows, strict=True)]
    text = "\n".join([header, *lines])
    message = refusal(text, position)
    assert "labels" in message
    assert not re.search("sign|second board|--part", message)
    assert readings_of(text) == [rows]
