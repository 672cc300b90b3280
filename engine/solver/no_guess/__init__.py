"""Dealing boards that logic alone clears. Start reading at `dealer.py`."""
