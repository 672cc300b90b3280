"""The standard streams, made fit for the program's use and then handed back as they were."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from ..wording.text import encoding_of


class Borrowed(io.TextIOWrapper):
    """Our own settings over another stream's bytes, which stay open for their owner."""

    def close(self) -> None:
        with suppress(OSError, ValueError):
            self.flush()

    def detect_encoding(self) -> None:
        """Before anything is read: go by the first bytes, since PowerShell writes UTF-16."""
        if isinstance(self.buffer, io.BufferedReader):
            start = self.buffer.peek(4)
        elif isinstance(self.buffer, io.BytesIO):  # a program has put its own lines there
            start = self.buffer.getvalue()
        else:
            return
        encoding = encoding_of(start[:4])
        # Python can carry a stray byte in UTF-8, as it does in file names, but not in UTF-16.
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self.reconfigure(encoding=encoding, errors=errors)


@contextmanager
def borrowed_streams() -> Iterator[None]:
    """No closed stream, odd byte or narrow encoding may end in a traceback."""
    with ExitStack() as afterwards:
        for name in "stdin", "stdout", "stderr":
            theirs = getattr(sys, name)
            if theirs is None:
                ours: Any = open(os.devnull, "r" if name == "stdin" else "w")  # noqa: SIM115
            elif type(theirs) is io.TextIOWrapper and not theirs.closed:
                ours = _borrow(theirs, is_input=name == "stdin")
            else:  # a notebook's or an editor's, which takes any text
                continue
            setattr(sys, name, ours)
            afterwards.callback(setattr, sys, name, theirs)
            afterwards.callback(ours.close)
        yield


def _borrow(stream: Any, is_input: bool) -> Borrowed:
    """A pipe gets UTF-8 and plain line feeds, so that every system writes the same bytes."""
    encoding = stream.encoding if stream.isatty() else "utf-8"
    if is_input:
        return Borrowed(stream.buffer, encoding, errors="surrogateescape")
    stream.flush()
    newline = None if stream.isatty() else "\n"
    line_buffering = stream.line_buffering or stream.write_through
    return Borrowed(
        stream.buffer,
        encoding,
        errors="backslashreplace",
        newline=newline,
        line_buffering=line_buffering,
    )


def give_up_output() -> None:
    """Throw away all further output, once it can no longer be written.

    Python flushes the output once more as it exits, and would complain if that failed too.
    """
    with suppress(AttributeError, OSError, ValueError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def has_reader_gone(error: OSError) -> bool:
    """Whether this error only means that the other end of our output was closed."""
    if os.name == "nt" and error.errno == errno.EINVAL:  # what Windows calls a closed pipe
        return True
    return isinstance(error, ConnectionError)
