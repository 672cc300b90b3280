"""The reader of text grids: positions for `mines solve`, and layouts for `load`.

Every program prints a board in its own way, so there is no rule here for any one style. The text
passes through stages. From the third on a stage never chooses: it yields every possibility. One
set of checks then drops what no game could show, and there is an answer only if all that survive
agree. A possibility that is marked as far-fetched counts only where no other survives.

    tidy.py         1. one spelling for digits, bars, brackets and arrays
    passages.py     2. which lines are words, and which may hold a board
    blocks.py       3. which of those are the grid, and not its size or a counter
    rules.py           or a rule
    labels.py       4. which edges hold labels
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
"""
