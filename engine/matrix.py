"""A two-dimensional array: a list of rows, where each row is a list of numbers."""

from .checks import check_cell, check_size, check_value
from .looks.notebook import matrix_table


class Matrix(list[list[int]]):
    """`matrix[i]` is row i, and `matrix[i][j]` is the value in its column j. Both count from 0.

    A Matrix is a kind of list, so `self` can do all that a list can: `self.append`, `self[i]`.
    """

    def __init__(self, rows: int, cols: int, value: int = 0) -> None:
        self.reset(rows, cols, value)

    def reset(self, rows: int, cols: int, value: int = 0) -> None:
        """Take this shape, with the same value in every cell."""
        check_size(rows, cols)
        check_value(value)
        self.rows = rows
        self.cols = cols
        self.clear()
        for _ in range(rows):
            # Each row is a new list. [[value] * cols] * rows would be one row, many times over.
            self.append([value] * cols)

    def get(self, i: int, j: int) -> int:
        """Like `matrix[i][j]`, but -1 is an error. A list would take it to mean the last one."""
        check_cell(i, j, self.rows, self.cols)
        return self[i][j]

    def set(self, i: int, j: int, value: int) -> None:
        check_cell(i, j, self.rows, self.cols)
        check_value(value)
        self[i][j] = value

    def to_lists(self) -> list[list[int]]:
        """A copy, which later changes to the matrix leave alone."""
        return [row.copy() for row in self]

    def flat(self) -> bytes:
        """All the rows laid end to end, with a byte for each cell."""
        return b"".join(bytearray(row) for row in self)

    def __str__(self) -> str:
        """What `print(matrix)` shows."""
        lines = []
        for row in self:
            lines.append(" ".join(str(value) for value in row))
        return "\n".join(lines)

    def __repr__(self) -> str:
        """What Python's prompt shows for `matrix`."""
        return f"<Matrix rows={self.rows} cols={self.cols} {list(self)}>"

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return matrix_table(self)
