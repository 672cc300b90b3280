"""The exact chance of a mine in every cell. Start reading at `chances.py`."""
