"""Boards as pictures: what to draw, where it fits, and in which colours.

A picture is made in three steps:

    a `Figure` says what to draw           figure.py, made in boards.py and heat_map.py
    each of its panels gets a `Frame`      frame.py, chosen in layout.py
    each frame becomes a rich table        rich_tables.py, put on the screen by drawing.py

Each cell of a panel has a text, and a role such as "3", "F" or "safe", from which looks/palette.py
gives its colours. It may also have a mark, which points it out.

A transcript prints the same frames as plain text, and svg.py draws a figure for a file.
"""
