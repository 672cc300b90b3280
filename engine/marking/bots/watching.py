"""One game of a bot's, recorded so that its author can go through it move by move."""

from functools import partial
from typing import NamedTuple

from engine.marking.bots.contest import Contest
from engine.marking.bots.playing import play_in_sight
from engine.marking.bots.tally import Tally
from engine.marking.workers.crew import Crew, result_of
from engine.marking.workers.remote import Remote
from engine.marking.workers.submission import Forfeit, Mishap, Submission


class Recording(NamedTuple):
    moves: list[int]
    printed: list[str]  # before each move, and then after the last
    mishap: Mishap | None  # the error that ended the game


def record(contest: Contest, bot: Submission, number: int) -> Recording:
    with Crew(1) as crew:
        remote = Remote(crew, partial(play_in_sight, contest, bot, number), bot.name)
        return result_of(crew.submit(partial(_listen, remote), contest.move_seconds))


def _listen(remote: Remote, limit: float) -> Recording:
    moves: list[int] = []
    printed = [""]
    try:
        while True:
            kind, value = remote.receive(limit)
            if kind == "printed":
                printed[-1] += value
            elif kind == "moved":
                moves.append(value)
                printed.append("")
            else:
                fault = Tally.from_json(value).first_fault
                return Recording(moves, printed, fault and fault.mishap())
    except Forfeit as why:
        return Recording(moves, printed, why.mishap)
