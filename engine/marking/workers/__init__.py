"""Running other people's code in processes of its own, so that its accidents stay there.

A `crew` starts and ends the processes. `remote.py` is our end of a Python worker, and `worker.py`
is the far end.
"""
