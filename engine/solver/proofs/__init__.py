"""Why a cell is safe or a mine, in steps that a person can check. Start at `prove.py`."""
