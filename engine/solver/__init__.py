"""A `View` goes in and advice comes out.

Only `no_guess/` and `puzzles.py` ever see mines, since they deal boards.
"""
