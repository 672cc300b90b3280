"""Minesweeper, typed a line at a time. Run this file to play, or import it to program.

The rules are in engine/game.py. This file holds the public names and the loop that reads a line,
carries it out and shows the reply. It imports the rest only when it is needed, so that a program
which wants just the rules loads neither the solver nor rich.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("mines needs Python 3.10 or later")

from engine import game
from engine.solver import placement_for
from engine.terms import Cell, Mask, State
from engine.view import View

if TYPE_CHECKING:
    from argparse import Namespace

    from engine.console.autosave import Keeper
    from engine.console.output.transcript import Output
    from engine.console.session import Session

__all__ = ["Mask", "Minesweeper", "State", "View", "main", "probabilities"]

OK, REFUSED, BAD_START, INTERRUPTED = 0, 1, 2, 130  # exit statuses


class Minesweeper(game.Minesweeper):
    """A game of `rows` by `cols` cells with `count` mines. Indices start at 0."""

    def __init__(
        self,
        rows: int = 8,
        cols: int = 8,
        count: int = 10,
        seed: int | None = None,
        *,
        win: str = "open",
        first: str = "opening",
        no_guess: bool = False,
    ) -> None:
        placement = placement_for(no_guess)
        super().__init__(rows, cols, count, seed, win=win, first=first, placement=placement)


def probabilities(view: View) -> dict[Cell, float]:
    """The chance of a mine in each unopened cell, by (row, column)."""
    from engine.solver.odds import chances as odds

    return odds.probabilities(view)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status."""
    argv = list(sys.argv[1:] if argv is None else argv)
    try:
        from engine.console.output.choosing import prepare_streams

        prepare_streams()
        if argv[:1] == ["simulate"]:
            from engine.console.subcommands import simulate

            return simulate.main(argv[1:])
        from engine.console.options import read_options

        return _play(read_options(argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        from engine.console.output.choosing import give_up_output

        return OK if give_up_output(error) else BAD_START


def _play(options: Namespace) -> int:
    from engine.console.output import choosing as streams
    from engine.console.reply import Refusal
    from engine.console.start import open_session

    at_terminal = streams.is_terminal(options)
    try:
        streams.check_for_rich(options, at_terminal)
        session, first_screen = open_session(options, at_terminal)
    except Refusal as refusal:
        print(f"mines: {refusal}", file=sys.stderr)
        return BAD_START
    output = streams.output_for(session, options)
    output.show(first_screen, 0, "")
    if session.finished:
        return OK
    lines = streams.lines_for(session)
    if not at_terminal:
        return _loop(session, lines, output, options.strict, None)
    from engine.console.autosave import keeping

    with keeping(session) as keeper:
        _loop(session, lines, output, False, keeper)
    return OK


def _loop(
    session: Session,
    lines: Iterable[tuple[int, str]],
    output: Output,
    strict: bool,
    keeper: Keeper | None,
) -> int:
    """Read, evaluate, print."""
    from engine.console.respond import respond

    status = OK
    for number, line in lines:
        reply = respond(session, line)
        if reply is None:
            continue
        if reply.error:
            status = REFUSED
        elif keeper:
            reply.add(*keeper.update())
        output.show(reply, number, line)
        if session.finished or (strict and reply.error):
            break
    output.finish()
    return status


if __name__ == "__main__":
    sys.exit(main())
