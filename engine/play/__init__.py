"""A game as it is played. Start at game.py.

game.py          the one class above the rules
history.py       how a game was set up, and what each move changed
sure_mines.py    the mines that one number gives away
flood.py         a fast flood for huge boards
score.py         how hard a board was, and how well it was played
review.py        what each move put at stake
autosave.py      keeping a person's game on disk, and recording its end
other_tries.py   what a player already knows of a board
library.py       the functions that `import mines` offers

To deal a board is to lay its mines. A game usually deals its own, but it can be given a board whose
mines are laid already, such as a file's or a puzzle's. These files deal special boards:

no_guess.py      boards that logic alone clears
dry_run.py       how far logic gets on a board, using bit_sets.py
puzzle.py        boards on which the player does only the thinking
"""
