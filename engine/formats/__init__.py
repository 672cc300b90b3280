"""Text and bytes to boards and saved games, and back. Nothing here opens a file.

Start with these, which serve all the formats:

    results.py          what reading can give, and its errors
    lines.py            bytes as numbered lines, and checks on rows
    detect.py           the way in: which format a file is in
    signs.py            what stands in a cell, and how its meaning is told
    told.py             the options with which a user says how to read a grid

The others are the formats. The first is the simplest, and own_screen.py is best read after grids/:

    rawvf.py, mbf.py, dot_mine.py, dot_board.py     the files of other programs
    tatham.py, masking.py                           game IDs, and the hex digits in them
    saves.py, saved_position.py, own_screen.py      what this game wrote or printed itself
    grids/                                          any other text that shows a grid
    spreadsheet.py                                  tables of results, as CSV

These words are used throughout:

    sign        what a text has in a cell, such as # or -1
    glyph       this game's character for what a sign means, such as . for a hidden cell
    legend      the glyph of each sign
"""
