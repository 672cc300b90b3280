"""Choosing moves, and above all guesses. Start reading at `strategies.py`."""
