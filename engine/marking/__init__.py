"""Many games, played by strategies and bots in worker processes, and the tally of them.

Start at `schedule.py`, which hands games to `remote.py`; at its far end, `worker.py` plays them.
"""
