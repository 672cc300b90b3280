"""Lessons, demos, questions, and the commands that look inside the game."""
