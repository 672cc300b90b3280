"""The table of subcommands: starting the one that is asked for, and giving its exit status."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from .console.hosts import leaving_on_signals, own_arguments
from .console.streams import borrowed_streams, give_up_output, has_reader_gone
from .terms import Refusal
from .wording.text import visible

# The module that each first word starts. Any other command line starts a game.
# Only the one that is wanted is imported, so that a game does not wait for the others to load.
TOOLS = {
    "solve": ".solve.main",
    "worksheet": ".classroom.worksheet",
    "starter": ".check.starter",
    "check": ".check.main",
    "simulate": ".simulate.main",
}
GAME = ".start.main"

# Exit statuses
READER_GONE = 0  # as in `mines | head`, which is no fault
BAD_START = 2
INTERRUPTED = 130  # what a shell expects after Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status: 0 if all went well."""
    words = own_arguments() if argv is None else list(argv)
    name = "mines"
    module = GAME
    if words and words[0] in TOOLS:
        tool = words.pop(0)  # the other words are the tool's own arguments
        name = f"mines {tool}"
        module = TOOLS[tool]
    with borrowed_streams():
        try:
            with leaving_on_signals():
                status: int = import_module(module, __package__).main(words)
                return status
        except Refusal as refusal:
            lines = [visible(line) for line in str(refusal).split("\n")]
            print(f"{name}:", "\n".join(lines), file=sys.stderr)
            return BAD_START
        except SystemExit as stop:  # a signal, or argparse has shown the help or what is wrong
            return int(stop.code or 0)
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            give_up_output()
            if has_reader_gone(error):
                return READER_GONE
            with suppress(OSError):
                print(f"{name}: input or output failed: {error.strerror}", file=sys.stderr)
            return BAD_START
