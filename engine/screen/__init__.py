"""Boards as pictures: what to draw, where it fits, and in which colours."""
