"""Where the program is running, and so whether a person is at the other end."""

import builtins
import sys
from contextlib import suppress
from types import BuiltinFunctionType
from typing import TextIO

EDITORS = ("idlelib", "thonny")  # their shells put streams of their own in place of ours


def has_person() -> bool:
    """True only where that is certain. Anywhere else a script may be reading what we print."""
    if in_notebook() or _is_an_editors(sys.stdin):
        return True
    return all(is_terminal(stream) or is_git_bash(stream) for stream in (sys.stdin, sys.stdout))


def _is_an_editors(stream: TextIO) -> bool:
    return type(stream).__module__.partition(".")[0] in EDITORS


def in_notebook() -> bool:
    """A kernel serves `input()` and leaves `sys.stdin` empty, unless a program has filled it."""
    serves_input = not isinstance(builtins.input, BuiltinFunctionType)
    return "IPython" in sys.modules and serves_input and _is_the_first(sys.stdin)


def _is_the_first(stdin: TextIO) -> bool:
    return getattr(stdin, "buffer", stdin) is getattr(sys.__stdin__, "buffer", None)


def own_arguments() -> list[str]:
    """Those of the command line, unless they were meant for a notebook's kernel."""
    arguments = sys.argv[1:]
    names_kernel_file = any(word == "-f" or word.startswith("--f=") for word in arguments)
    return [] if "IPython" in sys.modules and names_kernel_file else arguments


def is_terminal(stream: TextIO) -> bool:
    """Whether it is a real one, with a size and colours. IDLE's streams only claim to be."""
    if _is_an_editors(stream):
        return False
    if sys.platform == "win32":  # where `isatty` is true of NUL as well
        from ctypes import byref, c_ulong, c_void_p, windll

        handle = _handle(stream)
        return bool(handle and windll.kernel32.GetConsoleMode(c_void_p(handle), byref(c_ulong())))
    return stream.isatty()


def is_git_bash(stream: TextIO) -> bool:
    """Its window is a pair of pipes, with names such as `msys-1888ae32e00d56aa-pty0-to-master`."""
    if sys.platform == "win32":
        from ctypes import c_void_p, create_string_buffer, windll

        file_name_info, info = 2, create_string_buffer(1024)
        ask = windll.kernel32.GetFileInformationByHandleEx
        if ask(c_void_p(_handle(stream)), file_name_info, info, len(info)):
            name = info.raw[4:].decode("utf-16-le", "replace").rstrip("\0")
            return name.startswith(("\\msys-", "\\cygwin-")) and name.endswith("-master")
    return False


def _handle(stream: TextIO) -> int:
    """What Windows knows the stream by, or 0 if it is no file at all."""
    if sys.platform == "win32":
        from msvcrt import get_osfhandle

        with suppress(AttributeError, OSError, ValueError):
            return get_osfhandle(stream.fileno())
    return 0
