"""The reader of text grids: positions for `mines solve`, and layouts for `load`.

Every program prints a board in its own way, so no code here is meant for any one style. The text
passes through stages. From the third on, a stage yields every possibility that the text leaves
open. One set of checks then drops what no game could show, and there is an answer only if all that
survive agree. A possibility that is marked as far-fetched counts only where no other survives.

    tidy.py         1. one spelling for digits, bars, brackets and arrays
    passages.py     2. which lines are words, and which may hold a board
    blocks.py       3. which of those are the grid, and not its size or a counter
    rules.py           and which are only drawn, as +---+ is
    labels.py       4. which edges hold labels (the left and the right are done after stage 5)
    rows.py         5. which lines are rows, and which are gaps
    cells.py        6. where the cells of a row are, and how far blank cells may reach
    positions.py    7. what each sign means, and the checks
    layouts.py         the same, for a grid that shows its mines

Start with agreement.py. These files stand round the stages:

    drafts.py       what the stages hand to each other
    agreement.py    runs the stages on one passage, and compares the survivors
    choosing.py     picks the passage, in a text with several boards
    refusals.py     the cause and the remedy, when no reading survives or several do
    reader.py       the way in, and the way out as a position or a board

These words are used throughout, beside sign, glyph and legend, which the folder above defines:

    position    what a player sees. A layout shows where the mines are
    blank       a cell that is written as a space, or as nothing
    mark        any character, before it is known to be a sign
    separator   a bar, a comma, a semicolon or a tab
    ink         any character but a space or a separator
    rule        a line that is drawn across the grid, such as +---+
    header      a line of column labels
    margin      how many blank rows or columns may lie on one side of the ink
    exact       said of a text, with no blank lost or gained in copying
    to count    said of labels, to run in order: 1 2 3, or C B A
    counter     a number beside the grid, such as the mines that are left
    pitch       the distance from one cell to the next, in characters: 2 in "1 # #"
    sheet       rows as a spreadsheet saves them: 1,,#
    slip        a typing mistake
    world file  a layout, as some courses write it, under its size and its starting cell
"""
