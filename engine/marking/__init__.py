"""Marking other people's code, which always runs in a worker process apart from ours.

Start at `assignment.py` for a class in Python, `programs.py` for a program in any language, and
`schedule.py` for bots. `pool.py` starts and ends the workers, and `worker.py` is their inside.
"""
