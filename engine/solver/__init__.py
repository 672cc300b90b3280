"""The solver: a `View` goes in, and odds, proofs and advice come out. It returns data, not words.

It sees only what a player sees, and it trusts no flag. A cell is one number, its index, as
grid.py explains. A layout is one way to place all the mines that fits what is on the screen.

The odds. Start with odds.py, which calls the next four in turn.

    odds.py            the chance of a mine in every cell
    clues.py           what single numbers decide, and the parts that the others fall into
    sweep.py           counting the layouts of one part
    layouts.py         tying the parts together by the mine total
    estimate.py        rougher odds, where counting would take too long
    budget.py          the limits on work, which decide what is too long

Playing. Start with player.py.

    player.py          the built-in players, and the order in which the best one thinks
    endgame.py         perfect play, once few layouts are left
    coin_toss.py       50/50s that cannot be avoided
    candidates.py      the cells that are worth considering as a guess
    lookahead.py       scoring each of those by where it leads
    outcomes.py        the numbers that a cell could show, and the odds after each
    following.py       keeping what is proven up to date, move by move

Explaining. Start with advice.py.

    advice.py          what `hint` and `why` answer
    prove.py           proving a cell, or that no layout fits
    deduction.py       the steps that a person would take, with one clue or two
    nearby_clues.py    which clues to reason about on a huge board
    proven_flags.py    the flags that a proof may take as known
    proof_search.py    the kinds of proof, tried from the easiest to the hardest
    count_proofs.py    proofs that need the mine total
    trimming.py        leaving out every clue that a proof can do without
    proof.py           a proof as data
    patterns.py        the names of well-known proofs, such as 1-2-1
    outline.py         a proof arranged for telling
    verdict.py         whether a move was certain, a forced guess or a mistake

Dealing. Only these two ever hold real mines.

    random_layout.py   a random layout that fits a position
    puzzles.py         positions for practice
"""
