"""The checker's findings in words. A tip says where to look, and never gives the code."""

from engine.marking.results import Check, Result, Slip
from engine.marking.workers.submission import Mishap

PASSED, FAILED, TO_DO = "ok", "FAIL", "to do"

TIPS = {
    Slip.SHARED_ROWS: "Multiplying, assigning or copying a list of lists does not copy the rows in "
    "it, so a change to one row shows in the other.",
    Slip.FEWER_MINES: "Count the mines that really get laid. What happens, for one thing, when "
    "the same cell is drawn twice?",
    Slip.SWAPPED: "The first index is the row, and the second is the column. On a board that is "
    "not square, each has a limit of its own.",
    Slip.WRAP: "In Python an index of -1 is no error: it means the last item, so the top and left "
    "edges reach round to the far side.",
    Slip.EDGE_MISSED: "Some cells are never reached. The first row and column are 0, the last are "
    "one less than their count, and a range stops before its end.",
    Slip.PAST_THE_END: "A cell in the last row or column has no neighbour beyond it.",
    Slip.NO_DIAGONALS: "Cells that touch by a corner are neighbours too.",
    Slip.COUNTS_ITSELF: "Of the nine cells in a block, only eight are neighbours.",
    Slip.FOUR_WAY_FLOOD: "A 0 opens all eight of its neighbours, and four of them are diagonal.",
    Slip.THROUGH_FLAGS: "A flag is neither open nor hidden, and the flood must stop there.",
    Slip.ENDLESS_FLOOD: "Two 0s side by side are each other's neighbours. What keeps the flood "
    "from going back to a cell where it has been?",
    Slip.FLOOD_FROM_MINE: "A mine may have no mine beside it, but only a safe cell starts a flood.",
    Slip.HIDDEN_STATE: "It works in your own game, but the checker puts its boards into mine and "
    "mask alone. Work the answer out from those two, at each call.",
    Slip.EMPTY_LINES: "An empty line goes between two fields, and nowhere else.",
    Slip.LEFT_OVER: "Each of these fields comes out right alone. What is still in your arrays when "
    "the next one is read?",
}


def status(check: Check) -> str:
    return PASSED if check.ok else TO_DO if check.to_do else FAILED


def first_problem(result: Result) -> str:
    """As much as a row of the class's table has room for."""
    if result.unfit:
        return result.unfit.in_words()
    failure = next((check.failure for check in result.checks if check.failure), None)
    if failure and failure.slip:
        return failure.slip.value
    if failure and isinstance(failure.got, Mishap):
        return failure.got.in_words()
    if failure:
        return "wrong output" if failure.subject == "output" else f"{failure.call} is wrong"
    return result.remarks[0].in_words() if result.remarks else ""
