"""Many games, played by strategies and bots in worker processes, and the tally of them.

Start at `schedule.py`, which hands games to each `player`; in a worker, `playing.py` plays them.
"""
