"""`mines simulate`: many games, to compare strategies and bots. Start reading at main.py.

options.py      the command line
contest.py      who plays, and on which boards
schedule.py     sharing the games among the cores
entry.py        one entrant's games: giving them to workers, and hearing how they went
playing.py      inside a worker: playing those games
bots.py         inside a worker: loading a bot, and asking it for a move
tally.py        what came of an entrant's games
report.py       what came of the whole contest, and the commands that bring a game back
scoreboard.py   the report for people
exports.py      the report as JSON, as CSV and as a log
watch.py        `--watch`: one game of a bot's, move by move

An entrant, which the report calls a player, is a strategy of ours or a bot from a user's file.
A worker is a process that plays one entrant's games, and a batch is some games in a row.
A bot forfeits a game if it crashes, hangs or gives a bad answer. The `Mishap` says which, and the
`Fault` adds the game that it happened in. The report calls a fault an error.
A mistake is something else: a legal move that lost, where logic offered a better one.
"""
