"""The "read" of the read-eval-print loop at a terminal, with editing, history and completion."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from glob import escape, glob
from itertools import count

from engine.console.command import CommandTable

PROMPT = "mines> "


def typed_lines(commands: CommandTable, next_line: Callable[[], str]) -> Iterator[tuple[int, str]]:
    """Numbered lines until Ctrl-D. `next_line` shows a prompt and waits for one."""
    _set_up_readline(commands)
    for number in count(1):
        try:
            yield number, next_line()
        except EOFError:
            print()
            return


def ask(prompt: str) -> str:
    """Show the prompt and wait for a line. An EOFError if there will be no more."""
    return input(prompt)


def enter_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], seconds)[0])


def completions(commands: CommandTable, before: str, word: str) -> list[str]:
    """The ways to finish a word, given the line before it."""
    name, _, started = before.lstrip().partition(" ")
    command = commands.get(name.lower())
    if command and command.arguments.names_file:
        return _file_endings(started.lstrip() + word, len(word))
    if not name or (command and command.name == "help"):
        choices = [command.name for command in commands.commands]
    else:
        choices = list(command.arguments.choices) if command else []
    return [choice + " " for choice in choices if choice.startswith(word.lower())]


def _file_endings(typed: str, word_length: int) -> list[str]:
    """A name may hold spaces, but readline replaces only its last word."""
    start = os.path.expanduser(typed)
    word = typed[len(typed) - word_length :]
    names = sorted(name for name in glob(escape(start) + "*") if name.isprintable())
    return [word + name[len(start) :] + os.sep * os.path.isdir(name) for name in names]


def _set_up_readline(commands: CommandTable) -> None:
    try:
        import readline
    except ImportError:  # Windows has none, and its console edits lines by itself
        return

    def complete(word: str, state: int) -> str | None:
        found = completions(commands, readline.get_line_buffer()[: readline.get_begidx()], word)
        return found[state] if state < len(found) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" \t")
    is_libedit = (
        "libedit" in (readline.__doc__ or "") or getattr(readline, "backend", "") == "editline"
    )
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
