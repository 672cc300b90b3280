"""Where the program is running, and so whether a person is at the other end."""

import builtins
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import BuiltinFunctionType
from typing import TextIO

EDITORS = ("idlelib", "thonny")  # their shells put streams of their own in place of ours


def has_person() -> bool:
    """True only where that is certain. Anywhere else a script may be reading what we print."""
    if in_notebook() or _belongs_to_editor(sys.stdin):
        return True
    return all(is_terminal(stream) or is_git_bash(stream) for stream in (sys.stdin, sys.stdout))


def _belongs_to_editor(stream: TextIO) -> bool:
    return type(stream).__module__.partition(".")[0] in EDITORS


def in_notebook() -> bool:
    """Whether our lines must come from a notebook's input box.

    A notebook replaces `input()` with its own, and leaves `sys.stdin` alone. If `sys.stdin` has
    been replaced too, then a program in the notebook is feeding us lines through it.
    """
    has_own_input = not isinstance(builtins.input, BuiltinFunctionType)
    # streams.py puts a wrapper of its own in `sys.stdin`, so we compare the bytes underneath.
    # A stream of text alone has no `buffer`, and then it is compared itself.
    source_now = getattr(sys.stdin, "buffer", sys.stdin)
    source_at_start = getattr(sys.__stdin__, "buffer", None)
    return "IPython" in sys.modules and has_own_input and source_now is source_at_start


def own_arguments() -> list[str]:
    """Those of the command line, unless they were meant for a notebook's kernel."""
    arguments = sys.argv[1:]
    names_kernel_file = any(word == "-f" or word.startswith("--f=") for word in arguments)
    if "IPython" in sys.modules and names_kernel_file:
        return []
    return arguments


def is_terminal(stream: TextIO) -> bool:
    """Whether it is a real one, with a size and colours. IDLE's streams only claim to be."""
    if _belongs_to_editor(stream):
        return False
    if sys.platform == "win32":  # where `isatty` is true of NUL as well
        from ctypes import byref, c_ulong, c_void_p, windll

        handle = _handle(stream)
        mode = c_ulong()
        return bool(handle and windll.kernel32.GetConsoleMode(c_void_p(handle), byref(mode)))
    return stream.isatty()


def is_git_bash(stream: TextIO) -> bool:
    """Its window is a pair of pipes, with names such as `msys-1888ae32e00d56aa-pty0-to-master`."""
    if sys.platform == "win32":
        from ctypes import c_void_p, create_string_buffer, windll

        file_name_info = 2  # what Windows calls the question "what is this file's name?"
        info = create_string_buffer(1024)  # four bytes of length, and then the name
        ask = windll.kernel32.GetFileInformationByHandleEx
        if ask(c_void_p(_handle(stream)), file_name_info, info, len(info)):
            name = info.raw[4:].decode("utf-16-le", "replace").rstrip("\0")
            return names_a_git_bash_window(name)
    return False


def names_a_git_bash_window(pipe: str) -> bool:
    """Newer ones give a program that was not built for them a pipe that ends in `-nat`."""
    return pipe.startswith(("\\msys-", "\\cygwin-")) and pipe.endswith(("-master", "-master-nat"))


def _handle(stream: TextIO) -> int:
    """What Windows knows the stream by, or 0 if it is no file at all."""
    if sys.platform == "win32":
        from msvcrt import get_osfhandle

        with suppress(AttributeError, OSError, ValueError):
            return get_osfhandle(stream.fileno())
    return 0


# ---- What the operating system has to say about the terminal

FEWEST_COLUMNS = 20
FEWEST_LINES = 8
LARGEST_SCREEN = 10_000
# Numbers that Windows defines.
STD_OUTPUT_HANDLE = -11
ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x0004


def screen_size() -> tuple[int, int]:
    """Columns and lines, within reason whatever COLUMNS and LINES say."""
    columns, lines = shutil.get_terminal_size()
    columns = min(max(columns, FEWEST_COLUMNS), LARGEST_SCREEN)
    lines = min(max(lines, FEWEST_LINES), LARGEST_SCREEN)
    return columns, lines


@contextmanager
def colours_switched_on() -> Iterator[None]:
    """The classic Windows console has 16 colours until asked for more."""
    with ExitStack() as afterwards:
        if sys.platform == "win32":
            from ctypes import WinDLL, byref, wintypes

            kernel = WinDLL("kernel32")
            kernel.GetStdHandle.restype = wintypes.HANDLE
            output = wintypes.HANDLE(kernel.GetStdHandle(STD_OUTPUT_HANDLE))
            mode = wintypes.DWORD()
            if kernel.GetConsoleMode(output, byref(mode)):
                # Before Windows 10 this fails, which does no harm.
                kernel.SetConsoleMode(output, mode.value | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
                afterwards.callback(kernel.SetConsoleMode, output, mode.value)
        yield


@contextmanager
def leaving_on_signals() -> Iterator[None]:
    """Turn a closed window or a `kill` into an orderly exit, if the signal has no handler yet."""
    with ExitStack() as afterwards:
        for name in "SIGHUP", "SIGTERM":
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                with suppress(ValueError):  # only the main thread may set a handler
                    signal.signal(number, _leave)
                    afterwards.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _leave(number: int, frame: object) -> None:
    """Exit with the status that a shell gives to a program that this signal ended."""
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the tidying up short
    raise SystemExit(128 + number)
