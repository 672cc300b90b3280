"""The "read" of the loop: lines from a person at the prompt, or from a pipe."""

import io
import os
import select
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from glob import escape, glob
from importlib import import_module
from itertools import count
from types import ModuleType

from .command import CommandTable
from .hosts import in_notebook, is_terminal
from .session import BaseSession
from .streams import Borrowed
from .tokens import MAX_LINE

Lines = Iterator[tuple[int, str]]  # each with its number

CTRL_D = "\x04"  # Windows passes it on as a character, where other systems end the input

# ---- At the prompt


def typed_lines(session: BaseSession) -> Lines:
    """What a person types, until Ctrl-D."""
    with _line_editing(session.commands):
        for number in count(1):
            try:
                line = _next_line(session)
            except EOFError:
                print()
                return
            yield number, line


def _next_line(session: BaseSession) -> str:
    while True:
        try:
            if session.presentation:  # a demo or a lesson has prompts of its own
                return session.presentation.next_line(session)
            return ask(session.prompt).strip() or session.on_enter()
        except KeyboardInterrupt:
            if not _is_half_typed():
                raise
            print("^C")  # as in a shell, it only clears the line


def _is_half_typed() -> bool:
    """Whether Ctrl-C has just cut a line short.

    The buffer may still hold the line before. That one was entered, so it ends in a line feed.
    """
    readline = _readline()
    typed = readline.get_line_buffer() if readline else ""
    return typed != "" and not typed.endswith("\n")


def ask(prompt: str) -> str:
    """Show the prompt and wait for a line. An EOFError if there will be no more."""
    try:
        line = input(prompt)
    except NotImplementedError:  # a notebook that is being run with nobody there
        raise EOFError from None
    if line.strip() == CTRL_D:
        raise EOFError
    return line


def enter_within(seconds: float) -> bool:
    """Wait up to this long, and say whether typed input is waiting. The input stays unread.

    Unix stops waiting at Enter. Windows waits the whole time, and then counts any key.
    """
    if not _has_keyboard():
        time.sleep(seconds)
        return False
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    else:  # noqa: RET505 (mypy needs the `else` to tell the systems apart)
        ready, _, _ = select.select([sys.stdin], [], [], seconds)
        return bool(ready)


def _has_keyboard() -> bool:
    """An editor's stream may call itself a terminal, but there is no device behind it."""
    return isinstance(sys.stdin, io.TextIOWrapper) and is_terminal(sys.stdin) and not in_notebook()


# ---- Editing a line: the arrow keys, and completion with Tab


@contextmanager
def _line_editing(commands: CommandTable) -> Iterator[None]:
    """Tab completes our commands for a while, and then whatever it completed before."""
    readline = _readline()
    if readline is None:
        yield
        return

    def complete(word: str, attempt: int) -> str | None:
        """readline calls this with 0, 1, 2 and so on, until it gets None."""
        before = readline.get_line_buffer()[: readline.get_begidx()]
        found = completions(commands, before, word)
        return found[attempt] if attempt < len(found) else None

    old_completer = readline.get_completer()
    old_delimiters = readline.get_completer_delims()
    readline.set_completer(complete)
    readline.set_completer_delims(" \t")
    if "libedit" in (readline.__doc__ or ""):  # as on macOS
        readline.parse_and_bind("bind ^I rl_complete")
    else:
        readline.parse_and_bind("tab: complete")
    try:
        yield
    finally:
        readline.set_completer(old_completer)
        readline.set_completer_delims(old_delimiters)


def _readline() -> ModuleType | None:
    """Importing it is what makes `input` edit lines, so only a keyboard gets it."""
    if not _has_keyboard():
        return None
    try:
        return import_module("readline")
    except ImportError:  # Windows has none, and its console edits lines by itself
        return None


def completions(commands: CommandTable, before: str, word: str) -> list[str]:
    """The ways to finish a word, given the line before it."""
    name, _, after_name = before.lstrip().partition(" ")
    command = commands.get(name.lower())
    if command and command.arguments.names_file:
        return _file_completions(after_name.lstrip() + word, word)
    choices: Sequence[str] = ()
    if not name or (command and command.name == "help"):
        choices = [known.name for known in commands.commands]
    elif command:
        choices = command.arguments.choices
    return [choice + " " for choice in choices if choice.startswith(word.lower())]


def _file_completions(typed: str, last_word: str) -> list[str]:
    """A name may hold spaces, but readline replaces only its last word.

    So if "my ga" has been typed, the file "my game" is offered as "game".
    """
    start = os.path.expanduser(typed)
    endings = []
    for name in sorted(glob(escape(start) + "*")):
        if os.path.isdir(name):
            name += os.sep
        if name.isprintable():
            endings.append(last_word + name[len(start) :])
    return endings


# ---- From a pipe: each line as it arrives, in whatever encoding it was saved


def piped_lines() -> Lines:
    return enumerate(_notebook_lines() if in_notebook() else _input_lines(), 1)


def _notebook_lines() -> Iterator[str]:
    with suppress(EOFError):
        while True:
            yield ask("")


def _input_lines() -> Iterator[str]:
    """Each line without its ending.

    A huge line is cut to one character over the limit, so that the parser still refuses it.
    """
    if isinstance(sys.stdin, Borrowed):  # anything else is an editor's, and gives only text
        sys.stdin.detect_encoding()
    while True:
        line = sys.stdin.readline(MAX_LINE + 1)
        if not line:
            return
        yield line.rstrip("\r\n")
        while len(line) > MAX_LINE and not line.endswith("\n"):  # pass over the rest of it
            line = sys.stdin.readline(MAX_LINE + 1)
