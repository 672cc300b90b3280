"""The command table. Parsing, `help`, tab completion and "did you mean" all read it."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any

from engine.console.input import arguments as takes
from engine.console.input.arguments import Arguments
from engine.console.reply import Reply
from engine.console.session import Session

Handler = Callable[[Session, Any], Reply]


class Command:
    def __init__(
        self, names: str, arguments: Arguments, where: str, summary: str, example: str, more: str
    ) -> None:
        self.names = names.split()
        self.name = self.names[0]
        self.arguments = arguments
        self.where = where  # the handler, as "file.function" in the `handlers` folder
        self.summary, self.example, self.more = summary, example, more

    @cached_property
    def handler(self) -> Handler:
        """Imported on first use, so that a game starts without loading the solver or sqlite."""
        file, _, function = self.where.rpartition(".")
        file = file if "." in file else f"handlers.{file}"
        handler: Handler = getattr(import_module(f"engine.console.{file}"), function)
        return handler


# fmt: off
COMMANDS = [
    Command("reveal r", takes.CELLS, "moves.reveal", "open a cell", "r 3 4",
            "Opens row 3, column 4; just 3 4 does the same. A number counts the mines among the "
            "eight cells around it. A 0 opens its neighbours too, and a mine loses the game. "
            "A move can take several cells: r 3 4 3 5."),
    Command("flag f", takes.CELLS, "moves.flag", "flag on or off", "f 3 4",
            "Flags row 3, column 4 as a mine, or takes its flag off. A flagged cell cannot be "
            "opened by accident. 3 4 # only sets a flag, and 3 4 @ only clears a mark."),
    Command("chord c", takes.CELLS, "moves.chord", "open round a number", "c 3 4",
            "Say 3 4 shows a 1, and you have flagged one cell beside it. That is all its mines, "
            "so c 3 4 opens its other neighbours in one move. If the flag was wrong, you lose."),
    Command("mark m", takes.CELLS, "moves.mark", "flag, then ?, then off", "m 3 4",
            "Turns a hidden cell into a flag, a flag into a question mark, and that back again."),
    Command("question ?", takes.CELLS, "moves.question", "? on or off", "? 3 4",
            "Puts a question mark on a cell, or takes it off. It is only a reminder: the cell "
            "opens like any other."),
    Command("peek p", takes.CELL, "looking.peek", "describe a cell", "p 3 4",
            "Highlights the cell's unopened neighbours, and says in words what is around it."),
    Command("show", takes.OPTIONAL_CELL, "looking.show", "draw the board", "show 3 4",
            "Draws the board again. On one too large for the screen, shows the part round 3 4."),
    Command("undo u", takes.COUNT, "moves.undo", "take moves back", "undo 2",
            "Takes back the last two moves, even out of a loss. Alone, it takes back one."),
    Command("redo", takes.COUNT, "moves.redo", "play them again", "redo 2",
            "Plays again the last two moves that undo took back."),
    Command("hint", takes.NOTHING, "advice.hint", "a safe cell, and why", "hint",
            "Finds the safe cell that is easiest to see and proves it, or gives the best guess."),
    Command("why", takes.CELL, "advice.why", "prove one cell", "why 3 4",
            "Proves that 3 4 is safe or a mine, or gives its odds where nothing proves either."),
    Command("prob odds", takes.OPTIONAL_CELL, "advice.prob", "chances of a mine", "prob",
            "Draws each unopened cell's exact chance of being a mine. prob 3 4 gives one cell's."),
    Command("auto", takes.COUNT_OR_ALL, "auto.auto", "let the solver play", "auto 3",
            "Plays three moves, with the reason for each, guessing if it must. auto alone plays "
            "every sure move and stops; auto all plays to the end. One undo takes it all back."),
    Command("review", takes.COUNT, "review.review", "mistake or bad luck?", "review",
            "Goes over your moves: which were certain, which were forced guesses, and which "
            "were guesses while a safe cell was there. It shows the last proof that you missed; "
            "review 12 shows the one at move 12."),
    Command("new", takes.SIZE, "games.new", "start another game", "new hard",
            "Starts a game on easy, medium, hard or beginner, or a size of your own: new 10 12 "
            "is 10x10 with 12 mines, and new 8 20 30 has 8 rows of 20. Alone, it keeps the size."),
    Command("restart", takes.NOTHING, "games.restart", "same board again", "restart",
            "Starts again with the mines where they are."),
    Command("resume", takes.COUNT, "files.resume", "an unfinished game", "resume",
            "Goes back to a game that you left unfinished. If there are several it lists them, "
            "and resume 2 picks one."),
    Command("save", takes.DESTINATION, "files.save", "write the game", "save my game",
            "Writes the game, with its moves and time, to the file \"my game\". A name that ends "
            "in .txt, .mbf or .mine gets just the board, for other programs. Only an earlier "
            "save is replaced, unless you type save --force FILE."),
    Command("load", takes.FILE, "files.load", "read a game or board", "load 4x3:mfa3",
            "Starts the board that someone shared. It also takes the name of a file: a save, a "
            "grid of * and ., MBF, RAWVF or .mine."),
    Command("share", takes.NOTHING, "files.share", "the board as one line", "share",
            "Prints an ID that gives nothing away. Anyone can play the board with load ID."),
    Command("stats", takes.NOTHING, "stats.stats", "your records", "stats",
            "Shows games, win rate, streaks and best times. Games with undo, a look at the "
            "mines or the solver's help are counted apart. The 3BV at the end of a game is the "
            "fewest reveals that clear its board."),
    Command("xray", takes.one_of("on", "off", optional=True), "classroom.xray.xray",
            "see both matrices", "xray on",
            "Draws the mine matrix and the mask matrix beside the board after every move, until "
            "xray off. Alone, it draws them once."),
    Command("trace", takes.TRACED_CELL, "classroom.trace.trace", "watch a chain", "trace 3 4",
            "Shows what revealing 3 4 would open, wave by wave, with the queue. trace 3 4 depth "
            "shows the order that recursion would take. The board does not change."),
    Command("bits", takes.CELL, "classroom.xray.bits", "a cell as one byte", "bits 3 4",
            "Packs the cell into a byte, and shows the AND of a reveal and the OR of a flag."),
    Command("export", takes.DESTINATION, "files.export", "picture: .svg or .html",
            "export slide.svg",
            "Writes the last thing drawn as a picture. Only an earlier export is replaced, "
            "unless you type export --force FILE."),
    Command("setup", takes.ROWS, "games.setup", "lay out a position", "setup .*.*. ooooo",
            "Starts a position of two rows: * is a mine, F a flagged mine, . a hidden safe cell "
            "and o an open one."),
    Command("ask", takes.one_of("safe", "mine", "chord", "best"), "classroom.questions.ask",
            "set a question", "ask best",
            "Has the solver judge the next move, which should open a safe cell, flag a mine, "
            "chord, or take the best odds. Only a right answer is played."),
    Command("next skip", takes.NOTHING, "classroom.presenting.forward", "go on in a lesson", "next",
            "Plays the next step of a demo or lesson, as Enter does, or answers its question."),
    Command("back", takes.NOTHING, "classroom.presenting.back", "step back in one", "back",
            "Returns to the previous step of a demo or lesson."),
    Command("expect", takes.one_of("won", "lost", "playing"), "games.expect",
            "check the state", "expect playing",
            "Is refused unless the game is in that state, so that a script can check itself."),
    Command("help h", takes.TOPIC, "help.explain", "this, or one command", "help chord",
            "Explains one command, with an example."),
    Command("quit q exit", takes.NOTHING, "games.leave", "leave", "quit",
            "Leaves. At a terminal an unfinished game is kept: mines --resume continues it."),
]

# The C game's `3 4 #` and `3 4 @`. They have no name to type first, so `help` does not list them.
SET_FLAG = Command("flag", takes.CELLS, "moves.set_flag", "", "", "")
CLEAR_MARK = Command("mark", takes.CELLS, "moves.clear_mark", "", "", "")
# fmt: on

BY_NAME = {name: command for command in COMMANDS for name in command.names}
