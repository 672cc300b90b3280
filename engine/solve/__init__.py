"""`mines solve`: what is certain in a position from another game.

main.py     the options, and the report to a pipe or a person
pasting.py  taking the position in, and asking a person what the text leaves open
session.py  the position as it stands, with what is proven in it
answer.py   that in words, and as JSON
prompt.py   the commands with which a player follows their game

A paste may be only a part of its board. An edge at which the board ends is a wall, and one beyond
which it goes on is open. The total is the number of mines on the whole board.
"""
