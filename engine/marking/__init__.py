"""Marking students' code, which always runs in `workers`, processes apart from ours.

`bots` play many games for `mines simulate`. For `mines check`, `assignment` tests a class in Python
and `tasks` a program in any language; they share `boards.py`, `habits.py` and `results.py`.
"""
