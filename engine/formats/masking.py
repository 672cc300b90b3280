"""A layout as hex digits, plain or masked, in the way of Simon Tatham's Mines.

There is a bit for each cell, row after row, and so a hex digit for every four cells:

    * . . .   . . . .   . . * .
    1 0 0 0   0 0 0 0   0 0 1 0
       8         0         2          "802" is plain, and "fa3" is the same layout masked

Masking keeps a glance from giving the mines away, in a game ID or in one of our saves. The bytes
are cut into two halves. The front is scrambled with a hash of the back, and then the back with a
hash of the new front. Scrambling twice changes nothing, so the same steps in reverse unmask it.
"""

from ..planes import BYTE, FROM_BINARY, TO_BINARY
from ..terms import Layout
from ..wording.phrases import counted
from ..wording.text import quote
from .results import FormatError

HEX_DIGITS = "0123456789abcdefABCDEF"
CELLS_PER_DIGIT = 4


def digits_for(size: int) -> int:
    """How many hex digits a layout of `size` cells takes. The last may be partly unused."""
    return (size + CELLS_PER_DIGIT - 1) // CELLS_PER_DIGIT


def read_plain(digits: str, size: int) -> Layout:
    """The layout of `size` cells in these unmasked digits, or a FormatError if they hold none."""
    rest = digits.lstrip(HEX_DIGITS)
    if rest:
        raise FormatError(f"{quote(rest[0])} in the layout is not a hex digit")
    if len(digits) != digits_for(size):
        needed = counted(digits_for(size), "hex digit")
        raise FormatError(f"a layout of {counted(size, 'cell')} has {needed}, not {len(digits)}")
    cells = _cells_in(digits)
    if 1 in cells[size:]:
        raise FormatError("the layout's last digit is wrong: it marks a cell beyond the board")
    return cells[:size]


def obscure(layout: Layout) -> str:
    """The layout as masked hex digits."""
    size = len(layout)
    front, back = _halves(layout)
    front = _scrambled(front, key=back)
    back = _scrambled(back, key=front)
    back = _with_padding_cleared(back, size)
    digits = (front + back).hex()
    return digits[: digits_for(size)]


def unobscure(digits: str, size: int) -> Layout:
    """The layout of `size` cells that `obscure` hid, or a FormatError if the digits hold none."""
    front, back = _halves(read_plain(digits, size))
    back = _scrambled(back, key=front)
    back = _with_padding_cleared(back, size)
    front = _scrambled(front, key=back)
    cells = _cells_in((front + back).hex())
    return cells[:size]


def _cells_in(digits: str) -> bytes:
    """Four cells for each hex digit: "8" gives 1, 0, 0, 0."""
    binary = format(int(digits, 16), "b").zfill(CELLS_PER_DIGIT * len(digits))
    return binary.encode().translate(FROM_BINARY)


def _halves(layout: Layout) -> tuple[bytes, bytes]:
    """The layout packed eight cells to a byte, and cut in two. The back gets any odd byte."""
    binary = layout.translate(TO_BINARY) + b"0" * _padding(len(layout))
    packed = int(binary, 2).to_bytes(len(binary) // BYTE, "big")
    middle = len(packed) // 2
    return packed[:middle], packed[middle:]


def _padding(size: int) -> int:
    """How many bits of the last byte stand for no cell: 4 when there are 12 cells."""
    return -size % BYTE


def _with_padding_cleared(back: bytes, size: int) -> bytes:
    """The digits do not keep all of the padding, so it must be 0 whenever it is hashed."""
    padding = _padding(size)
    last_byte = (back[-1] >> padding) << padding
    return back[:-1] + bytes([last_byte])


def _scrambled(half: bytes, key: bytes) -> bytes:
    """XOR each byte with the next byte of SHA1(key + "0"), SHA1(key + "1") and so on."""
    from hashlib import sha1  # it is slow to load, and the first prompt would wait for it

    # Every hash starts with the key, which may be long. So that part is done once, and copied.
    hashed_key = sha1(key, usedforsecurity=False)
    noise = bytearray()
    counter = 0
    while len(noise) < len(half):
        block = hashed_key.copy()
        block.update(str(counter).encode())
        noise += block.digest()
        counter += 1
    return bytes(byte ^ other for byte, other in zip(half, noise, strict=False))
