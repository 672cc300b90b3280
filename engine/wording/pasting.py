"""Commands for a person to paste, written so that sh, cmd and PowerShell all read them alike."""

import os
import re
import shlex
from collections.abc import Iterable

NEEDS_NO_QUOTES = re.compile(r"[\w./:+-]+")
# Inside double quotes, one shell or another still acts on these.
NOT_EVEN_IN_QUOTES = re.compile(r'["$`%!\\]')


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    word = word.replace(os.sep, "/")  # Windows takes either slash, and sh only this one
    if NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if NOT_EVEN_IN_QUOTES.search(word) and os.name != "nt":
        return shlex.quote(word)  # no spelling suits every shell, so suit the one in use
    return f'"{word}"'
