"""Starting the tool that the command line names, and turning its end into an exit status."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from engine.console.channels import Loop
from engine.console.hosts import borrowed_streams, give_up_output, leaving_on_signals, own_arguments
from engine.console.interpreter import BAD_START, OK
from engine.terms import Refusal
from engine.text import visible

# Each is a file in this folder, with a `main`. Any other command line starts game.py.
TOOLS = "solve", "simulate", "starter", "check", "worksheet"
WITH_A_PROMPT = "game", "solve", "simulate"
# Called from Python, these return a status for bad arguments and --help, where the others raise
# SystemExit. Programs rely on both.
MARKING_TOOLS = "check", "simulate", "starter"


def run(argv: Sequence[str] | None, play: Loop) -> int:
    """Do what the arguments ask, and return the exit status. `play` is the loop in mines.py."""
    words = list(own_arguments() if argv is None else argv)
    marking = bool(words) and words[0] in MARKING_TOOLS
    with borrowed_streams():
        try:
            return _start(words, play)
        except Refusal as refusal:
            speaker = f"mines {words[0]}" if marking else "mines"
            print(f"{speaker}:", "\n".join(map(visible, str(refusal).split("\n"))), file=sys.stderr)
            return BAD_START
        except SystemExit as stop:  # a signal, or argparse has shown the help or what is wrong
            if not marking:
                raise
            return int(stop.code or 0)
        except OSError as error:
            return OK if give_up_output(error) else BAD_START


def _start(words: list[str], play: Loop) -> int:
    """Each tool is imported only when it is wanted, so that a plain game starts quickly."""
    name, *rest = words if words and words[0] in TOOLS else ["game", *words]
    tool = import_module(f"engine.tools.{name}")
    with leaving_on_signals() if name in MARKING_TOOLS else nullcontext():
        status: int = tool.main(rest, play) if name in WITH_A_PROMPT else tool.main(rest)
    return status
