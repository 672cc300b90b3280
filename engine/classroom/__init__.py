"""Lessons, demos, questions, and the commands that look inside the game.

The words of this folder:

    script     ordinary command lines, played one at a time. lessons/1-first-moves.txt is one
    demo       a script that is played as if somebody were typing it
    lesson     a script that starts each slide on a new screen, and shows how far it has got
    practice   a lesson that writes its own script as it goes
    caption    a comment in a script, which is shown to the learner
    step       playing one line of a script, or answering its question. It need not be a move
    slide      what a step shows: its reply, and the captions and any question that follow
    question   what `ask` sets. It waits for a move or for a value
    try        one attempt at a question. Its result is a word such as "right" or "lucky"
    wave       the cells that a flood opens in one round of its queue

Looking inside the game. These need no script, so start here.

    xray.py              `setup`, `xray` and `bits`
    flood.py             the order in which a flood opens cells, and pictures of it
    trace.py             `trace`, which shows that order

Scripts.

    script.py            the lines, how far they have been played, and the prompt
    slides.py            `next` and `back`, which play them
    shelf.py             finding a lesson by its name
    learning.py          `lesson` and `practice`, which start a script

Questions. Both kinds have the methods that `Question` in console/session.py explains.

    ask.py               `ask`, which sets a question
    tries.py             the results that a try can have, and the script that tallies them
    values.py            the right answer to each question that asks for a value
    value_questions.py   judging a value
    right_moves.py       the right answers to each question that asks for a move
    move_questions.py    judging a move

Puzzles.

    practice.py          a script of new puzzles, which get harder
    mistakes.py          a script of the positions in which the player lost by mistake
    worksheet.py         `mines worksheet`, which makes pages of puzzles to print
"""
