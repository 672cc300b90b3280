"""The first half of parsing: cutting a line into tokens.

    "F (3, 4); 5 6c # note"   ->   f  3  4  ;  5  6  c  #  note

Case, commas, brackets and full-width characters make no difference. parse.py has the grammar.
"""

import re
from collections.abc import Container

MAX_LINE = 64 * 1024  # bytes

SEPARATORS = str.maketrans(",()[]\u3002", "      ")  # the last is the Chinese full stop
TOKEN = re.compile(r"[;#@?=]|[^\s;#@?=]+")  # a sign, or a word
NAME = re.compile(r"[A-Za-z]+|\?")
LETTERS_OR_NOT = re.compile(r"[a-z]+|[^a-z]+")
WRAPPED = re.compile(
    r"""
      "(?P<quoted>[^"]*)" \s*                   # cmd passes on the quotes of echo "r 3 4"
    | \s* \[ (?P<bracketed>[^\[\]]*) \] \s*     # language models like to write [reveal 3 4]
    """,
    re.VERBOSE,
)


def unwrapped(line: str) -> str:
    """The line without quotes or square brackets round all of it."""
    wrapped = WRAPPED.fullmatch(line)
    if wrapped:
        return wrapped["quoted"] or wrapped["bracketed"] or ""
    return line


def is_too_long(line: str) -> bool:
    return len(line.encode("utf-8", "replace")) > MAX_LINE


def tokens_of(text: str, names: Container[str]) -> list[str]:
    """The words and signs of a line. One of the `names` may touch a number, as in "r3" or "4f"."""
    tokens = []
    for word in TOKEN.findall(text.lower().translate(SEPARATORS)):
        if word.isdigit() or word.isalpha():
            tokens.append(word)
        else:
            tokens += _split_at_names(word, names)
    return tokens


def _split_at_names(word: str, names: Container[str]) -> list[str]:
    """Such as 2, c and 4 for "2c4". A slip such as "1o" stays whole, so that it is quoted whole."""
    pieces = LETTERS_OR_NOT.findall(word)
    if all(piece in names for piece in pieces if piece.isalpha()):
        return pieces
    return [word]


def words_of(text: str) -> list[str]:
    """The arguments of a command that is no move: all that stands before a comment."""
    before_comment = text.partition("#")[0]
    return before_comment.lower().translate(SEPARATORS).split()
