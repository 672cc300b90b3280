"""The "read" of the loop: lines from a person at the prompt, or from a pipe."""

import codecs
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from glob import escape, glob
from importlib import import_module
from itertools import count

from engine.console.command import CommandTable
from engine.console.hosts import Borrowed, in_notebook, is_terminal
from engine.console.session import BaseSession
from engine.text import encoding_of

# ---- At the prompt, with editing, history and completion

CTRL_D = "\x04"  # Windows passes it on as a character, where other systems end the input


def prompted_lines(session: BaseSession) -> Iterable[tuple[int, str]]:
    return typed_lines(session.commands, lambda: ask(session.prompt).strip() or session.on_enter())


def typed_lines(commands: CommandTable, next_line: Callable[[], str]) -> Iterator[tuple[int, str]]:
    """Numbered lines until Ctrl-D. `next_line` shows a prompt and waits for one."""
    with _line_editing(commands):
        for number in count(1):
            try:
                yield number, next_line()
            except EOFError:
                print()
                return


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
    """Wait this long, or until a key is pressed. Only a terminal can tell us of one."""
    if _has_keyboard() and sys.platform != "win32":
        import select

        return bool(select.select([sys.stdin], [], [], seconds)[0])
    time.sleep(seconds)
    if _has_keyboard() and sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return False


def _has_keyboard() -> bool:
    """An editor's stream may call itself a terminal, but there is no device behind it."""
    return isinstance(sys.stdin, io.TextIOWrapper) and is_terminal(sys.stdin) and not in_notebook()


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


@contextmanager
def _line_editing(commands: CommandTable) -> Iterator[None]:
    """Tab completes our commands for a while, and then whatever it completed before."""
    try:
        readline = import_module("readline") if _has_keyboard() else None
    except ImportError:  # Windows has none, and its console edits lines by itself
        readline = None
    if readline is None:
        yield
        return

    def complete(word: str, state: int) -> str | None:
        found = completions(commands, readline.get_line_buffer()[: readline.get_begidx()], word)
        return found[state] if state < len(found) else None

    completer, delimiters = readline.get_completer(), readline.get_completer_delims()
    readline.set_completer(complete)
    readline.set_completer_delims(" \t")
    is_libedit = "libedit" in (readline.__doc__ or "")  # as on macOS
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
    try:
        yield
    finally:
        readline.set_completer(completer)
        readline.set_completer_delims(delimiters)


# ---- From a pipe: each line as it arrives, in whatever encoding it was saved

MAX_LINE = 64 * 1024

Read = Callable[[int], bytes]  # returns what has arrived, up to that many bytes; b"" at the end


def read_lines(read: Read) -> Iterator[str]:
    """Each line without its ending. One that is too long is cut short, but stays too long."""
    unfinished, after_return = "", False
    for text in _decode(read):
        # A carriage return ends its line at once, since waiting to see whether a line feed
        # follows would stall a program that is waiting for the reply.
        skip, after_return = after_return and text[0] == "\n", text[-1] == "\r"
        text = text[skip:].replace("\r\n", "\n").replace("\r", "\n")
        *lines, unfinished = (unfinished + text).split("\n")
        yield from lines
        unfinished = unfinished[: MAX_LINE + 1]
    if unfinished:
        yield unfinished


def too_long(line: str) -> bool:
    return 4 * len(line) > MAX_LINE and len(line.encode("utf-8", "replace")) > MAX_LINE


def _decode(read: Read) -> Iterator[str]:
    data = read(MAX_LINE)
    # It takes four bytes to name the encoding, but a shorter line must get its reply.
    while 0 < len(data) < 4 and data[-1] not in b"\r\n" and (more := read(MAX_LINE)):
        data += more
    encoding = encoding_of(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"  # as in file names
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while data:
        if text := decoder.decode(data):
            yield text
        data = read(MAX_LINE)
    if text := decoder.decode(b"", final=True):
        yield text


def piped_lines() -> Iterable[tuple[int, str]]:
    return enumerate(read_lines(read_input), 1)


def read_input(most: int) -> bytes:
    """What has arrived on standard input, up to about that many bytes; nothing at its end."""
    if in_notebook():
        with suppress(EOFError):
            return f"{ask('')}\n".encode("utf-8", "replace")
        return b""
    if isinstance(sys.stdin, Borrowed) and isinstance(sys.stdin.buffer, io.BufferedIOBase):
        return sys.stdin.buffer.read1(most)
    # An editor or a program has put a stream of its own there. Only its text is the user's.
    return sys.stdin.readline(most).encode("utf-8", "replace")
