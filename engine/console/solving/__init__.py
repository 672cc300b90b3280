"""`mines solve`: advice on a position from any Minesweeper, with no game behind it."""
