"""A two-dimensional array of small numbers."""

from engine.grid import check_size, check_whole, grid_of


class Matrix:
    """Rows and columns of values from 0 to 255, kept in one flat `bytearray`."""

    def __init__(self, rows: int, cols: int, value: int = 0) -> None:
        self.reset(rows, cols, value)

    def reset(self, rows: int, cols: int, value: int = 0) -> None:
        """Take this shape, with the same value in every cell."""
        check_size(rows, cols)
        check_whole("a value", value, 0, 255)
        self.rows, self.cols = rows, cols
        self.cells = bytearray([value]) * (rows * cols)

    def get(self, i: int, j: int) -> int:
        return self.cells[grid_of(self.rows, self.cols).index(i, j)]

    def set(self, i: int, j: int, value: int) -> None:
        check_whole("a value", value, 0, 255)
        self.cells[grid_of(self.rows, self.cols).index(i, j)] = value

    def to_lists(self) -> list[list[int]]:
        starts = range(0, len(self.cells), self.cols)
        return [list(self.cells[start : start + self.cols]) for start in starts]
