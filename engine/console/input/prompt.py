"""The "read" of the read-eval-print loop at a terminal, with editing, history and completion."""

import os
import sys
import time
from collections.abc import Iterator
from glob import escape, glob
from itertools import count

from engine.console.commands import BY_NAME, COMMANDS
from engine.console.session import Session


def typed_lines(session: Session) -> Iterator[tuple[int, str]]:
    """Numbered lines until Ctrl-D. In a demo, Enter and the passing of time also give one."""
    _set_up_readline()
    for number in count(1):
        try:
            yield number, _next_line(session)
        except EOFError:
            print()
            return


def _next_line(session: Session) -> str:
    show = session.presentation
    if session.question:
        return input("your move> ").strip() or f"ask {session.question}"
    if show is None or show.is_over():
        return input("mines> ")
    if show.delay is not None:
        if not _enter_within(show.delay):
            return "next"
        if line := input().strip():
            return line
        print("Paused.")
    return input(f"[Enter: {show.upcoming()}] ").strip() or "next"


def _enter_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], seconds)[0])


def completions(before: str, word: str) -> list[str]:
    """The ways to finish a word, given the line before it."""
    name, _, started = before.lstrip().partition(" ")
    command = BY_NAME.get(name.lower())
    if command and command.arguments.names_file:
        return _file_endings(started.lstrip() + word, len(word))
    if not name or (command and command.name == "help"):
        choices = [command.name for command in COMMANDS]
    else:
        choices = list(command.arguments.choices) if command else []
    return [choice + " " for choice in choices if choice.startswith(word.lower())]


def _file_endings(typed: str, word_length: int) -> list[str]:
    """A name may hold spaces, but readline replaces only its last word."""
    start = os.path.expanduser(typed)
    word = typed[len(typed) - word_length :]
    names = sorted(name for name in glob(escape(start) + "*") if name.isprintable())
    return [word + name[len(start) :] + os.sep * os.path.isdir(name) for name in names]


def _set_up_readline() -> None:
    try:
        import readline
    except ImportError:  # Windows has none, and its console edits lines by itself
        return

    def complete(word: str, state: int) -> str | None:
        found = completions(readline.get_line_buffer()[: readline.get_begidx()], word)
        return found[state] if state < len(found) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" \t")
    is_libedit = (
        "libedit" in (readline.__doc__ or "") or getattr(readline, "backend", "") == "editline"
    )
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
