"""Judging `reset`, which has no one right answer: any matrices will do that keep its promises."""

from ..terms import HIDDEN, Cell, Size
from ..wording.phrases import counted
from ..workers.mishaps import Mishap
from .calls import Call, Lists, Reset, Rows, Sighting, as_board
from .plain_rules import Right, grid
from .results import Check, Failure
from .slips import Slip
from .student import Student

Sightings = dict[Reset, Sighting]

SMALL_SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
LARGE_SIZES = [Size(4, 4, 15), Size(4, 7, 10), Size(7, 4, 10), Size(8, 8, 10), Size(16, 16, 99)]
TRIES = 2  # of each size, with different seeds
CROWDED = Size(1, 3, 2)
CROWDED_TRIES = 12  # so many that two mines will very likely be drawn for one cell
SECOND_GAMES = [
    Reset(Size(1, 1, 0), earlier=Size(1, 1, 0)),
    Reset(Size(2, 2, 1), earlier=Size(2, 2, 1)),
    Reset(Size(3, 3, 4), earlier=Size(3, 3, 4)),
    Reset(Size(3, 2, 2), earlier=Size(2, 3, 1)),
]
# In this many games, fair dice leave a cell without a mine once in fifty million runs.
SAMPLE = [Reset(Size(3, 3, 2), seed) for seed in range(80)]
SAMPLE_CELLS = grid(range(3), range(3))
SAMPLE_MIDDLE = (1, 1)
MINE_VALUES = -1, 9  # what stands for a mine, where a student keeps the numbers in `mine`
FIRST_REVEAL = Reset(Size(8, 8, 10), then_reveal=True)


def _resets() -> list[Reset]:
    sizes = []
    for rows, cols in SMALL_SHAPES:
        for count in range(rows * cols):
            size = Size(rows, cols, count)
            tries = CROWDED_TRIES if size == CROWDED else TRIES
            sizes += [size] * tries
    sizes += LARGE_SIZES * TRIES
    return [Reset(size, seed) for seed, size in enumerate(sizes)] + SECOND_GAMES


def check_reset(student: Student) -> Check:
    sightings = student.try_resets(_resets())
    wrong = [reset for reset, seen in sightings.items() if broken_promise(reset, seen)]
    if not wrong:
        # Each board is right by itself. It remains to see whether the mines fall at random.
        sample = student.try_resets(SAMPLE)
        return Check("reset", _failure_in_sample(student, sample))
    if sightings[wrong[0]].is_to_do():
        return Check("reset", to_do=True)

    has_died = any(seen.ended_the_process() for seen in sightings.values())
    slip = None if has_died else _slip(student, sightings, wrong)
    failure = _in_a_fresh_process(student, wrong[0], _resets())
    if failure is None:
        return Check("reset")
    # The other methods' cases must allow for what is wrong with it.
    if has_died:
        student.avoided.add("reset")
    student.lays_late = slip == Slip.LAID_LATE
    return Check("reset", failure._replace(slip=slip or failure.slip))


def _in_a_fresh_process(student: Student, example: Reset, so_far: list[Reset]) -> Failure | None:
    """Make it fail again: alone, or else after one game, or else among all the resets so far.

    If it does not fail again, the student gets only a remark.
    """
    as_a_second_game = example if example.earlier else example._replace(earlier=example.size)
    for resets in [example], [as_a_second_game], so_far:
        student.close()
        for reset, seen in student.try_resets(resets).items():
            failure = broken_promise(reset, seen)
            if failure:
                return failure
    student.remarks.append(Mishap("unsteady", "reset went wrong, but not when tried again"))
    return None


def broken_promise(reset: Reset, seen: Sighting) -> Failure | None:
    """The first one that this outcome breaks."""
    size = reset.size
    shape = _shape_in_words(size.rows, [size.cols])
    board = as_board(seen.mine) if isinstance(seen.mine, list) and seen.mine else None

    def failure(subject: str, expected: object, got: object, slip: str | None = None) -> Failure:
        return Failure(board, _calls_in_words(reset), subject, expected, got, slip=slip)

    if seen.mishap:
        return failure("matrices", f"{shape}, with {counted(size.mines, 'mine')}", seen.mishap)
    for name, matrix in {"mine": seen.mine, "mask": seen.mask}.items():
        if _shape_of(matrix) != shape:
            return failure(name, shape, _shape_of(matrix), _slip_in_shape(reset, matrix))
    if seen.shared:
        got = f"{seen.shared[0]} and {seen.shared[1]} are one and the same list"
        return failure("matrices", "each row a list of its own", got, Slip.SHARED_ROWS)

    values = _values(seen.mine)
    strange = set(values) - {0, 1}
    if strange:
        return failure("mine", "only 0 and 1", f"a cell that holds {min(strange)}")
    if sum(values) != size.mines:
        slip = Slip.FEWER_MINES if sum(values) < size.mines else None
        return failure("mine", counted(size.mines, "mine"), counted(sum(values), "mine"), slip)
    hidden = [[HIDDEN] * size.cols for _ in range(size.rows)]
    if seen.mask != hidden:
        return failure("mask", hidden, seen.mask)
    return None


def _failure_in_sample(student: Student, sample: Sightings) -> Failure | None:
    """It fails if some cell never gets a mine. A board that never changes gets only a remark."""
    for reset, seen in sample.items():
        if broken_promise(reset, seen):
            return _in_a_fresh_process(student, reset, _resets() + SAMPLE)
    boards = _boards(sample)
    if len(boards) == 1:
        student.remarks.append(Mishap("fixed", "reset lays the same mines every time"))
        return None
    bare = _bare_cells(boards)
    if not bare:
        return None
    i, j = bare[0]
    got = f"none in mine[{i}][{j}] in {len(SAMPLE)} games"
    slip = Slip.EDGE_MISSED if _misses_an_edge(sample) else None
    call = _calls_in_words(SAMPLE[0])
    return Failure(min(boards), call, "mine", "mines in any cell", got, slip=slip)


def _boards(sample: Sightings) -> set[Rows]:
    return {as_board(seen.mine) for seen in sample.values() if isinstance(seen.mine, list)}


def _bare_cells(boards: set[Rows]) -> list[Cell]:
    """Those of the sample's board that never get a mine."""
    return [(i, j) for i, j in SAMPLE_CELLS if all(board[i][j] == "." for board in boards)]


def _misses_an_edge(sample: Sightings) -> bool:
    if any(broken_promise(reset, seen) for reset, seen in sample.items()):
        return False
    boards = _boards(sample)
    bare = _bare_cells(boards)
    return len(boards) > 1 and len(bare) > 0 and SAMPLE_MIDDLE not in bare


def _calls_in_words(reset: Reset) -> str:
    call = str(Call("reset", reset.size))
    if reset.earlier:
        return f"{Call('reset', reset.earlier)}; mask[0][0] = 1; {call}"
    return call


def _shape_of(matrix: Lists | str) -> str:
    if isinstance(matrix, str):
        return matrix
    lengths = sorted({len(row) for row in matrix})
    return _shape_in_words(len(matrix), lengths or [0])


def _shape_in_words(rows: int, lengths: list[int]) -> str:
    """Such as "2 rows of 3", or "2 rows of 3 or 4"."""
    return f"{counted(rows, 'row')} of {' or '.join(map(str, lengths))}"


def _values(matrix: Lists | str) -> list[int]:
    if isinstance(matrix, str):
        return []
    return [value for row in matrix for value in row]


# ---- Naming the slip. A wrong name is worse than none, so each needs its evidence.


def _slip_in_shape(reset: Reset, matrix: Lists | str) -> str | None:
    size = reset.size
    if reset.earlier is None and _shape_of(matrix) == _shape_in_words(size.cols, [size.rows]):
        return Slip.SWAPPED
    if reset.earlier and isinstance(matrix, list) and len(matrix) == reset.earlier.rows + size.rows:
        return Slip.ROWS_ADDED
    return None


def _slip(student: Student, sightings: Sightings, wrong: list[Reset]) -> str | None:
    """A slip that can be seen only by comparing the resets."""
    if _lays_late(student, sightings):
        return Slip.LAID_LATE
    if _keeps_numbers(sightings):
        return Slip.NUMBERS_IN_MINE
    # Draws that miss an edge find no room on a crowded board, and so raise or never end.
    if all(sightings[reset].mishap for reset in wrong):
        if _misses_an_edge(student.try_resets(SAMPLE)):
            return Slip.EDGE_MISSED
    if all(sightings[reset].error == "IndexError" for reset in wrong):
        return _why_off_the_board(sightings, wrong, student.code)
    return None


def _why_off_the_board(sightings: Sightings, wrong: list[Reset], code: str) -> str | None:
    """The slip that has made a mine fall off the board, in each of the wrong resets."""
    sizes = {reset.size for reset in wrong}
    on_wide = any(size.cols > size.rows for size in sizes)
    on_tall = any(size.cols < size.rows for size in sizes)
    on_square = any(size.cols == size.rows for size in sizes)
    if on_wide and on_tall and not on_square:
        return Slip.SWAPPED

    # A draw that is too large by 1 fails on any board, but only by chance: with another seed,
    # the same size passes.
    passing_sizes = {reset.size for reset in sightings if reset not in wrong}
    is_by_chance = any(size in passing_sizes for size in sizes)
    if on_square and is_by_chance and "randint" in code:
        # A draw from 1 also falls off the board, but it never lays a mine in the first cell.
        for seen in sightings.values():
            values = _values(seen.mine)
            if values and values[0] == 1:
                return Slip.UPPER_END
    return None


def _lays_late(student: Student, sightings: Sightings) -> bool:
    if any(seen.is_hopeless() or 1 in _values(seen.mine) for seen in sightings.values()):
        return False
    seen = student.try_resets([FIRST_REVEAL])[FIRST_REVEAL]
    return _values(seen.mine).count(1) == FIRST_REVEAL.size.mines


def _keeps_numbers(sightings: Sightings) -> bool:
    """Whether `mine` is always some board's numbers, with one value, such as -1, for a mine."""
    for value in MINE_VALUES:
        if all(_holds_numbers(seen.mine, value, reset.size) for reset, seen in sightings.items()):
            return True
    return False


def _holds_numbers(matrix: Lists | str, for_a_mine: int, size: Size) -> bool:
    if isinstance(matrix, str) or _shape_of(matrix) != _shape_in_words(size.rows, [size.cols]):
        return False
    game = Right([[1 if value == for_a_mine else 0 for value in row] for row in matrix], [])
    if len(game.mines()) != size.mines:
        return False
    return all(matrix[i][j] == game.number(i, j) for i, j in game.safe())
